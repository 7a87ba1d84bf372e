#pragma once

#include <optional>

#include "base/stream.hpp"

namespace cera {

// Indented JSON that was copied from a viewer: perhaps some header lines, and then each line's number
// where its line break was, so that `"clicks": 330` before line 47 reads `"clicks": 33047`.
// Returns the JSON with its line breaks back, or nothing if `input` is not of that form.
std::optional<Stream> without_line_numbers(Stream& input);

}  // namespace cera
