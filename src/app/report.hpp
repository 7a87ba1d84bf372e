#pragma once

#include "analysis/analysis.hpp"
#include "app/import.hpp"
#include "app/sentences.hpp"

namespace cera {

struct ReportRequest {
  Scope scope;
  // Empty for the default.
  std::string group;
  double horizon_hours = 168;
  std::uint64_t seed = 0;
  // Set for a simulated forum: the effect that was built into it.
  std::optional<double> simulated_effect;
};

// Moves, but does not copy: `rows` point into `table`.
struct Report {
  std::unique_ptr<Table> table;
  Selection rows;
  const Catalog* catalog = nullptr;
  std::string title;
  std::optional<double> simulated_effect;
  InputQuality input;
  Analysis analysis;
  std::vector<Sentence> findings;
  Notes notes;
};

Report make_report(Database& store, const ReportRequest& request, const Workers& workers);

// report.html, report.json and threads.csv. Earlier ones are replaced only when all three are written.
void write_report(const Report& report, const std::string& folder);

}  // namespace cera
