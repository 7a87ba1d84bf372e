#pragma once

#include <functional>
#include <string>

#include "base/stream.hpp"

namespace cera {

// tar, zip or 7z, or data packed with xz or bzip2.
bool is_archive(Stream& input);

// Visits each regular file in it; packed data that is no archive is one member with an empty name.
// `seekable` is the descriptor of the file that `input` reads unchanged, or -1; 7z needs one.
// Throws Error at damage, after visiting the members before it.
void for_each_member(Stream& input, int seekable,
                     const std::function<void(const std::string& name, Stream& content)>& visit);

}  // namespace cera
