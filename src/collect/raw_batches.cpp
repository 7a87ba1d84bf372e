#include "collect/raw_batches.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

#include "base/error.hpp"
#include "base/stream.hpp"
#include "base/text.hpp"

namespace cera {
namespace {

constexpr std::size_t batch_size = 100;

void write_file(const std::string& path, std::string_view text) {
  PendingFile file(path);
  file.write(text);
  file.commit();
}

}  // namespace

RawBatches::RawBatches(std::string folder)
    : folder_(std::move(folder)), waiting_path_(folder_ + "/.topics_waiting") {
  make_folder(folder_);
  const Descriptor file(::open(waiting_path_.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.get() < 0) return;
  Stream lines = Stream::of_descriptor(file.get());
  // A line without its end was cut by a crash, and its topic is still pending.
  for (std::string_view line = lines.next_line(); line.ends_with('\n'); line = lines.next_line())
    waiting_.emplace_back(trim(line));
  flush();
}

void RawBatches::write_categories(std::string_view json) const {
  write_file(folder_ + "/categories.json", json);
}

void RawBatches::add(std::string topic) {
  const Descriptor file(::open(waiting_path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (file.get() < 0 || !write_all(file.get(), topic + "\n"))
    throw system_error("cannot write to " + folder_);
  waiting_.push_back(std::move(topic));
  if (waiting_.size() == batch_size) flush();
}

void RawBatches::flush() {
  if (!waiting_.empty()) {
    const auto path_of = [&](int number) {
      return folder_ + "/topics_batch_" + std::to_string(number) + ".json";
    };
    while (std::filesystem::exists(path_of(next_number_))) ++next_number_;
    write_file(path_of(next_number_), "[\n" + join(waiting_, ",\n") + "\n]\n");
    waiting_.clear();
  }
  ::unlink(waiting_path_.c_str());
}

}  // namespace cera
