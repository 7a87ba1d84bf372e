#pragma once

#include "store/sqlite.hpp"

namespace cera {

struct ThreadKey {
  std::int64_t source_id = 0;
  std::int64_t thread_id = 0;
};

std::optional<std::int64_t> find_source(Database& store, const Source& source);

// With all its posts.
std::optional<Thread> load_thread(Database& store, ThreadKey key);

// Posts whose thread has not come.
std::int64_t count_orphan_posts(Database& store);

}  // namespace cera
