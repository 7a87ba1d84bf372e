#pragma once

#include "base/json.hpp"
#include "base/stream.hpp"
#include "sources/record.hpp"

namespace cera {

bool looks_like_json(Stream& input);

// Hands each record to the reader of its kind. Returns false, having emitted nothing, if it holds
// no record of a known kind.
bool read_json(Stream& input, JsonParser& parser, const Emit& emit);

}  // namespace cera
