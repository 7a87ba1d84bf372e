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

// Inside the caller's transaction. They must be those of the thread as it is stored.
void put_findings(Database& store, ThreadKey key, const Findings& findings, const Catalog& catalog);

// Stores the findings of every thread that has none, or has them from other rules.
void refresh_findings(Database& store, const Workers& workers);

// For a reader. It never waits for a writer, and leaves what it cannot store as it is. For a store that
// cannot be written at all, it makes the findings for this connection alone.
void ensure_findings(Database& store, const Workers& workers);

// With its stored findings. Empty if it has none.
std::optional<ThreadRow> load_row(Database& store, ThreadKey key);

// As much of a thread's findings as choosing fixes takes.
struct ErrorRecord {
  ThreadKey key;
  std::string signature;
  std::string message;
  bool resolved = false;
  std::optional<Outcome> outcome;
  std::optional<Remedy> remedy;
  std::int64_t certainty = 0;
  Labels versions;
};

// Those of the family whose signature `is_near`.
std::vector<ErrorRecord> load_error_records(Database& store, std::string_view family,
                                            const std::function<bool(std::string_view)>& is_near);

// Every thread's row, as it stood at `as_of` if that is given; a thread created later is then left as it is.
// It never waits for a writer: findings that it cannot store are made for this call alone.
Table load_table(Database& store, std::optional<Time> as_of, const Workers& workers);

}  // namespace cera
