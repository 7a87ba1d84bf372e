#pragma once

#include "base/stream.hpp"
#include "sources/record.hpp"

namespace cera {

bool is_stack_exchange_dump(Stream& input);
// Posts.xml. Each row is parsed alone, so a bad one costs only itself.
void read_stack_exchange_dump(Stream& input, const Emit& emit);

}  // namespace cera
