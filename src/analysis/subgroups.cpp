#include "analysis/subgroups.hpp"

#include <algorithm>
#include <unordered_map>

#include "stats/summary.hpp"

namespace cera {
namespace {

constexpr std::size_t max_of_a_kind = 10;

// A normal interval needs a few of each outcome in each group.
bool is_large_enough(const Cohort& cohort, const Rows& rows) {
  return std::ranges::all_of(std::array{true, false}, [&](bool arm) {
    const Values done = pick(cohort.done_by_horizon, rows_in_arm(rows, cohort.treated, arm));
    return done.size() >= min_threads_per_group &&
           2 * std::min(sum(done), done.size() - sum(done)) >= min_of_each_outcome;
  });
}

std::vector<NamedSelection> split_by_code(const Selection& rows) {
  const auto with = [&](bool has_code) {
    return select(rows, [&](const ThreadRow& row) { return row.found.has_code_block == has_code; });
  };
  return {{"with code", with(true)}, {"without code", with(false)}};
}

// The latest first, so that the limit falls on the oldest.
std::vector<NamedSelection> split_by_year(const Selection& rows) {
  std::vector<NamedSelection> years;
  for (auto& [year, part] :
       split_by(rows, [](const ThreadRow& row) { return to_civil(row.created_at).year; }))
    years.insert(years.begin(), {std::to_string(year), std::move(part)});
  return years;
}

}  // namespace

std::vector<Subgroup> estimate_subgroups(const Adjustment& adjustment, const Scores& scores) {
  const Cohort& cohort = adjustment.cohort;
  Selection threads;
  std::unordered_map<const ThreadRow*, std::size_t> places;
  for (const std::size_t row : adjustment.population.rows)
    places[threads.emplace_back(cohort.rows[row])] = row;

  std::vector<Subgroup> subgroups;
  std::vector<Estimate> estimates;
  const auto add = [&](const char* by, const std::vector<NamedSelection>& parts) {
    const std::size_t limit = subgroups.size() + max_of_a_kind;
    for (const NamedSelection& part : parts) {
      Rows rows(part.rows.size());
      std::ranges::transform(part.rows, rows.begin(), [&](const ThreadRow* row) { return places[row]; });
      if (subgroups.size() == limit || rows.size() == threads.size() || !is_large_enough(cohort, rows))
        continue;
      subgroups.push_back({by, part.name, rows.size(), rows_in_arm(rows, cohort.treated, true).size()});
      estimates.push_back(estimate_from(scores, cohort.population(rows)));
    }
  };
  add("code", split_by_code(threads));
  add("category", split_by_category(threads));
  add("year", split_by_year(threads));
  for (std::size_t index = 0; index < subgroups.size(); ++index) {
    const Estimate widened = widened_for(estimates[index], subgroups.size());
    subgroups[index].difference = widened.interval;
    subgroups[index].p = widened.p;
  }
  return subgroups;
}

}  // namespace cera
