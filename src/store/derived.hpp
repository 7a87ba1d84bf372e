#pragma once

#include <functional>

#include "store/sqlite.hpp"

namespace cera {

// Findings and models can always be made again, so their tables are no part of the store's format: one that
// is missing or of another shape is replaced. For a store that cannot be written, it is a temporary one.
void shape_derived_tables(Database& store);

// Runs `write` only if the store can be written without waiting, and returns whether it ran to its end.
// Neither another writer nor a full disk need stop a reader.
bool write_if_free(Database& store, const std::function<void()>& write);

}  // namespace cera
