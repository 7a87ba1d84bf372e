#pragma once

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

// Reads the findings of every thread that has none, or has them from other rules.
void refresh_findings(Database& store, const Workers& workers);

// Every thread's row, as it stood at `as_of` if that is given; a thread created later is then left as it is.
Table load_table(Database& store, std::optional<Time> as_of, const Workers& workers);

}  // namespace cera
