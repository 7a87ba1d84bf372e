#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "base/stream.hpp"

namespace cera {

// Names read like paths, through archives too: "forum.tar.zst/topics/1.json".
struct InputVisitor {
  // `text` is unpacked, is no longer UTF-16, and has no byte order mark.
  std::function<void(const std::string& name, Stream& text)> on_file;
  std::function<void(const std::string& name, const std::string& cause)> on_failure;
  // Counts bytes as they lie on disk.
  std::function<void(std::size_t bytes)> on_read;
  // Optional: files on disk that must not be opened.
  std::function<bool(const std::string& path)> passes_over;
};

inline constexpr std::string_view stdin_name = "stdin";

// Visits a file, standard input ("-"), or all that a folder or an archive holds. Folders are
// read in name order.
void visit_input(const std::string& path, const InputVisitor& visitor);

// Visits an input that must be one whole file, packed or not. Throws Error otherwise, or if `read` does.
void read_one_file(const std::string& path,
                   const std::function<void(const std::string& name, Stream& text)>& read);

// Throws Error if nothing is at `path`.
void require_input(const std::string& path);

// What on_read will add up to, or 0 for a pipe. Throws Error if nothing is at `path`.
std::uint64_t input_size(const std::string& path);

}  // namespace cera
