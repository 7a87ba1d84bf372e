#include "base/stream.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "base/error.hpp"

namespace cera {

Stream Stream::of_text(std::string text) {
  return Stream([rest = std::move(text)](std::string& buffer) mutable {
    buffer = std::move(rest);
    return false;
  });
}

Stream Stream::of_descriptor(int descriptor) {
  return Stream([descriptor](std::string& buffer) {
    const std::size_t before = buffer.size();
    buffer.resize(before + chunk_size);
    const ssize_t count = ::read(descriptor, buffer.data() + before, chunk_size);
    buffer.resize(before + std::max<ssize_t>(count, 0));
    if (count < 0 && errno == EINTR) return true;
    if (count < 0) throw system_error("cannot read");
    return count > 0;
  });
}

bool Stream::more() {
  buffer_.erase(0, start_);
  start_ = 0;
  const std::size_t before = buffer_.size();
  while (!ended_ && buffer_.size() == before) {
    try {
      ended_ = !fill_(buffer_);
      if (watcher_) watcher_(buffer_.size() - before);
    } catch (const Error& error) {
      failure_ = error.what();
      ended_ = true;
    }
  }
  return buffer_.size() > before;
}

void Stream::fail(std::string reason) {
  failure_ = std::move(reason);
  ended_ = true;
  start_ = buffer_.size();
}

std::string_view Stream::peek(std::size_t count) {
  while (buffered().size() < count && more()) {
  }
  return buffered();
}

std::size_t Stream::find(std::string_view part, std::size_t limit) {
  for (std::size_t from = 0;;) {
    const std::string_view text = buffered();
    // The last byte is sought first: the first is mostly a line feed, which is common.
    for (std::size_t last = text.find(part.back(), from); last != std::string_view::npos;
         last = text.find(part.back(), last + 1)) {
      if (text.substr(0, last + 1).ends_with(part)) return last + 1 - part.size();
    }
    from = text.size();
    if (from >= limit || !more()) return std::string_view::npos;
  }
}

std::string_view Stream::next_line(std::size_t limit) {
  const std::size_t end = find("\n", limit);
  const std::string_view line = buffered().substr(0, end == std::string_view::npos ? end : end + 1);
  consume(line.size());
  return line;
}

}  // namespace cera
