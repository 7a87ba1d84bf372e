#pragma once

#include "store/sqlite.hpp"

// For a process that stays, and holds several connections to a store that others write.

namespace cera {

// It differs from that of the last call on this connection if another has written since.
std::int64_t change_mark(Database& store);

void release_cache(Database& store);

// Reads through the system's own cache, which serves all connections at once.
void share_cache(Database& store);

}  // namespace cera
