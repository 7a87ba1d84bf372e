#pragma once

#include <map>

#include "base/progress.hpp"
#include "findings/row.hpp"
#include "store/sqlite.hpp"

namespace cera {

// How threads are read into findings.
struct Workers {
  const Catalog& catalog = builtin_catalog();
  unsigned jobs = 1;
  Progress progress = no_progress;
};

// Stores the findings of every thread that has none, or has them from other rules.
void refresh_findings(Database& store, const Workers& workers);

// Every thread's row, as it stood at `as_of` if that is given; a thread created later is then left as it is.
// It never waits for a writer: findings that it cannot store are made for this call alone.
Table load_table(Database& store, std::optional<Time> as_of, const Workers& workers);

// By source id and category id. Subcategories of different parents often share a name, so they carry their
// parent's too.
using CategoryNames = std::map<std::pair<std::int64_t, std::string>, std::string>;
CategoryNames load_category_names(Database& store);

}  // namespace cera
