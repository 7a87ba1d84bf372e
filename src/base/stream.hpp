#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace cera {

// Bytes read on demand, with look-ahead. A view that it returns is valid until the next
// call of more(), peek(), find() or next_line().
class Stream {
 public:
  // Appends some bytes, or returns false at the end. An Error that it throws ends the stream
  // after what it had appended, so that damaged input still yields its sound part.
  using Fill = std::function<bool(std::string& buffer)>;

  static constexpr std::size_t chunk_size = std::size_t{64} << 10U;

  explicit Stream(Fill fill) : fill_(std::move(fill)) {}
  static Stream of_text(std::string text);
  // Does not own the descriptor.
  static Stream of_descriptor(int descriptor);

  std::string_view buffered() const { return std::string_view(buffer_).substr(start_); }
  // Makes buffered() longer, unless the stream has ended.
  bool more();
  // All that is buffered, which is at least `count` bytes unless the stream ends first.
  std::string_view peek(std::size_t count);
  // Where `part` starts in buffered(), reading on until it is found or `limit` bytes are buffered.
  std::size_t find(std::string_view part, std::size_t limit);
  // Consumes a line, and gives it with its line feed. Empty at the end. A line past `limit` comes in parts.
  std::string_view next_line(std::size_t limit = SIZE_MAX);
  void consume(std::size_t count) { start_ += count; }
  // Tells `watcher` how many bytes each read adds. An Error that it throws ends the stream.
  void watch(std::function<void(std::size_t)> watcher) { watcher_ = std::move(watcher); }
  // Ends the stream here, for this reason.
  void fail(std::string reason);

  // Why the stream ended early, if it did.
  const std::string& failure() const { return failure_; }

 private:
  Fill fill_;
  std::function<void(std::size_t)> watcher_;
  std::string buffer_;
  std::size_t start_ = 0;
  bool ended_ = false;
  std::string failure_;
};

}  // namespace cera
