// Prints how often each kind of interval covers its estimand, as a Markdown table.
// Usage: cera_coverage [FORUMS]

#include <fmt/core.h>

#include <set>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "intervals/tally.hpp"

int main(int count, char** arguments) {
  using namespace cera;
  constexpr double promised = 0.9;
  const std::int64_t forums = count > 1 ? parse_integer(arguments[1]).value_or(0) : 200;
  if (forums < 1) {
    std::fputs("usage: cera_coverage [FORUMS]\n", stderr);
    return 2;
  }
  std::vector<Tally> tallies;
  std::set<std::string> kinds;
  std::string heading = "| interval |";
  std::string rule = "|---|";
  for (const Scenario& scenario : scenarios) {
    for (const auto& entry : tallies.emplace_back(measure_coverage(scenario, forums, 100, default_jobs())))
      kinds.insert(entry.first);
    heading += fmt::format(" {} |", scenario.name);
    rule += "---|";
  }
  fmt::print("{}\n{}\n", heading, rule);
  bool all_hold = true;
  for (const std::string& kind : kinds) {
    fmt::print("| {} |", kind);
    for (Tally& tally : tallies) {
      const double share = tally[kind].share();
      all_hold &= !(share < promised);
      fmt::print(" {} |", is_known(share) ? fmt::format("{:.1f}", 100 * share) : "");
    }
    fmt::print("\n");
  }
  return all_hold ? 0 : 1;
}
