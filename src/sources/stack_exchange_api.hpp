#pragma once

#include "base/json.hpp"
#include "sources/record.hpp"

namespace cera {

// A question, with any answers nested in it, or an answer: an item of an API page.
bool is_stack_exchange_item(Json json);
// Throws Error at one that cannot be used.
void read_stack_exchange_item(Json item, const Emit& emit);

}  // namespace cera
