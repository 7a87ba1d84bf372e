#include "base/inputs.hpp"

#include <fcntl.h>
#include <sys/stat.h>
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

// Real input packs far less well. The first 256 MB are never questioned.
constexpr std::uint64_t max_ratio = 1000;
constexpr std::uint64_t free_bytes = std::uint64_t{256} << 20U;

constexpr const char* over_limit =
    "it unpacks to over the limit of 1,000 times its size. If it is sound, unpack it first";

// Takes the layers off one file.
struct Unwrapper {
  const InputVisitor& visitor;
  std::uint64_t packed = 0;
  std::uint64_t unpacked = 0;

  bool is_over_limit() const { return unpacked > std::max(free_bytes, max_ratio * packed); }

  void visit(const std::string& name, int descriptor) {
    Stream input = Stream::of_descriptor(descriptor);
    struct stat file{};
    // A 7z archive is read past our stream, so a file counts with its size.
    if (::fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode)) packed = file.st_size;
    input.watch([this, read = std::uint64_t{0}](std::size_t bytes) mutable {
      packed = std::max(packed, read += bytes);
      if (visitor.on_read) visitor.on_read(bytes);
    });
    unwrap(name, input, descriptor == STDIN_FILENO ? -1 : descriptor, 0);
  }

  void unwrap_inner(const std::string& name, Stream& inner, int layer) {
    inner.watch([this](std::size_t bytes) {
      unpacked += bytes;
      if (is_over_limit()) throw Error(over_limit);
    });
    unwrap(name, inner, -1, layer + 1);
  }

  void unwrap_archive(const std::string& name, Stream& input, int seekable, int layer) {
    // A failure of the visitor is not the archive's, and must pass through.
    bool in_member = false;
    try {
      for_each_member(input, seekable, [&](const std::string& member, Stream& content) {
        in_member = true;
        unwrap_inner(member.empty() ? name : name + "/" + member, content, layer);
        // The archive would skip what was not read by unpacking it, unwatched.
        while (content.failure().empty() && !content.peek(1).empty())
          content.consume(content.buffered().size());
        in_member = false;
        if (is_over_limit()) throw Error(over_limit);
      });
    } catch (const Error& error) {
      if (in_member) throw;
      if (input.failure().empty()) visitor.on_failure(name, error.what());
    }
  }

  void unwrap(const std::string& name, Stream& input, int seekable, int layer) {
    if (layer > max_layers) {
      visitor.on_failure(name, "packed in more than " + std::to_string(max_layers) + " layers");
    } else if (auto inner = decompressed(input)) {
      unwrap_inner(name, *inner, layer);
    } else if (is_archive(input)) {
      unwrap_archive(name, input, seekable, layer);
    } else if (auto utf8 = from_utf16(input)) {
      unwrap(name, *utf8, -1, layer + 1);
    } else {
      skip_utf8_mark(input);
      if (input.failure().empty() || !input.buffered().empty()) visitor.on_file(name, input);
    }
    if (!input.failure().empty()) visitor.on_failure(name, input.failure());
  }
};

void visit_file(const std::string& path, const InputVisitor& visitor) {
  if (visitor.passes_over && visitor.passes_over(path)) return;
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.get() < 0) return visitor.on_failure(path, system_error("cannot open").what());
  Unwrapper{visitor}.visit(path, file.get());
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
    std::ranges::sort(entries, {}, [](const fs::directory_entry& entry) -> const std::string& {
      return entry.path().native();
    });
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
    Unwrapper{visitor}.visit(std::string(stdin_name), STDIN_FILENO);
  } else if (fs::is_directory(path, ignored)) {
    FolderWalk{[&](const std::string& file) { visit_file(file, visitor); }, visitor.on_failure}.enter(path);
  } else {
    visit_file(path, visitor);
  }
}

void read_one_file(const std::string& path,
                   const std::function<void(const std::string& name, Stream& text)>& read) {
  require_input(path);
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

void require_input(const std::string& path) {
  if (path != "-" && ::access(path.c_str(), F_OK) != 0) throw system_error("cannot read " + path);
}

std::uint64_t input_size(const std::string& path) {
  require_input(path);
  if (path == "-") return 0;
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
