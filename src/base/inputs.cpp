#include "base/inputs.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <vector>

#include "base/archive.hpp"
#include "base/decode.hpp"
#include "base/error.hpp"
#include "base/files.hpp"

namespace cera {
namespace {

namespace fs = std::filesystem;

// An archive can hold itself.
constexpr int max_layers = 8;

void unwrap(const std::string& name, Stream& input, int seekable, int layer, const InputVisitor& visitor) {
  if (layer > max_layers) {
    visitor.on_failure(name, "packed in more than " + std::to_string(max_layers) + " layers");
  } else if (auto inner = decompressed(input)) {
    unwrap(name, *inner, -1, layer + 1, visitor);
  } else if (is_archive(input)) {
    // A failure of the visitor is not the archive's, and must pass through.
    bool in_member = false;
    try {
      for_each_member(input, seekable, [&](const std::string& member, Stream& content) {
        in_member = true;
        unwrap(member.empty() ? name : name + "/" + member, content, -1, layer + 1, visitor);
        in_member = false;
      });
    } catch (const Error& error) {
      if (in_member) throw;
      if (input.failure().empty()) visitor.on_failure(name, error.what());
    }
  } else if (auto utf8 = from_utf16(input)) {
    unwrap(name, *utf8, -1, layer + 1, visitor);
  } else {
    skip_utf8_mark(input);
    if (input.failure().empty() || !input.buffered().empty()) visitor.on_file(name, input);
  }
  if (!input.failure().empty()) visitor.on_failure(name, input.failure());
}

void visit_file(const std::string& path, const InputVisitor& visitor) {
  if (visitor.passes_over && visitor.passes_over(path)) return;
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.get() < 0) return visitor.on_failure(path, system_error("cannot open").what());
  Stream input = Stream::of_descriptor(file.get(), visitor.on_read);
  unwrap(path, input, file.get(), 0, visitor);
}

struct FolderWalk {
  std::function<void(const std::string& path)> on_file;
  std::function<void(const std::string& path, const std::string& cause)> on_failure;
  // Links are followed, but no folder is entered twice.
  std::set<fs::path> entered;

  void enter(const fs::path& folder) {
    std::error_code error;
    if (!entered.insert(fs::weakly_canonical(folder, error)).second) return;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator next(folder, error); !error && next != fs::directory_iterator();
         next.increment(error)) {
      entries.push_back(*next);
    }
    if (error) on_failure(folder, "cannot list the folder: " + error.message());
    std::ranges::sort(entries, {}, [](const fs::directory_entry& entry) { return entry.path().native(); });
    for (const fs::directory_entry& entry : entries) {
      if (entry.is_regular_file(error)) {
        on_file(entry.path());
      } else if (!entry.is_directory(error)) {
        on_failure(entry.path(), error ? "cannot open: " + error.message() : "not a regular file");
      } else if (entry.path().filename() != ".git") {
        enter(entry.path());
      }
    }
  }
};

}  // namespace

void visit_input(const std::string& path, const InputVisitor& visitor) {
  std::error_code ignored;
  if (path == "-") {
    Stream input = Stream::of_descriptor(STDIN_FILENO, visitor.on_read);
    unwrap(std::string(stdin_name), input, -1, 0, visitor);
  } else if (fs::is_directory(path, ignored)) {
    FolderWalk{[&](const std::string& file) { visit_file(file, visitor); }, visitor.on_failure}.enter(path);
  } else {
    visit_file(path, visitor);
  }
}

void read_one_file(const std::string& path,
                   const std::function<void(const std::string& name, Stream& text)>& read) {
  input_size(path);
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) throw Error(path + " is a folder; give one file");
  std::size_t files = 0;
  std::exception_ptr failure;
  const auto fail = [&](const std::string& name, const std::string& cause) {
    if (!failure) failure = std::make_exception_ptr(Error(name + ": " + cause));
  };
  const auto on_file = [&](const std::string& name, Stream& text) {
    if (++files > 1) return fail(path, "it holds several files; give one");
    try {
      read(name, text);
    } catch (const Error&) {
      failure = std::current_exception();
    }
    if (!text.failure().empty()) fail(name, text.failure());
  };
  visit_input(path, {on_file, fail, [](std::size_t /*bytes*/) {}});
  if (files == 0) fail(path, "it holds no file");
  if (failure) std::rethrow_exception(failure);
}

std::uint64_t input_size(const std::string& path) {
  if (path == "-") return 0;
  if (::access(path.c_str(), F_OK) != 0) throw system_error("cannot read " + path);
  std::uint64_t total = 0;
  std::error_code error;
  const auto add = [&](const std::string& file) {
    const auto size = fs::file_size(file, error);
    if (!error) total += size;
  };
  if (fs::is_directory(path, error)) {
    FolderWalk{add, [](const std::string&, const std::string&) {}}.enter(path);
  } else {
    add(path);
  }
  return total;
}

}  // namespace cera
