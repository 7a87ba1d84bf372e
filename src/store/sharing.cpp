#include "store/sharing.hpp"

namespace cera {

std::int64_t change_mark(Database& store) { return store.value<std::int64_t>("PRAGMA data_version").value(); }

void release_cache(Database& store) { store.execute("PRAGMA shrink_memory"); }

void share_cache(Database& store) {
  store.execute("PRAGMA cache_size = -2048; PRAGMA mmap_size = 2000000000; PRAGMA temp_store = MEMORY");
}

}  // namespace cera
