#pragma once

#include "analysis/corpus.hpp"
#include "app/table_csv.hpp"
#include "store/table.hpp"

namespace cera {

enum class ExportFormat { csv, json, jsonl, study_csv };

// Returns how many threads it wrote.
std::size_t export_threads(Database& store, ExportFormat format, const Scope& scope, const Workers& workers,
                           const WriteText& write);

// Throws Error, saying how to fill it, if the store holds no thread.
Table load_filled_table(Database& store, std::optional<Time> as_of, const Workers& workers);
// The same, each with its observed_until.
Table load_settled_table(Database& store, const Workers& workers);

}  // namespace cera
