#include "analysis/cohort.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/wording.hpp"
#include "stats/summary.hpp"

namespace cera {
namespace {

constexpr std::size_t min_sources_to_cluster = 20;
// Slight: it only keeps a rare flag or a small category from fitting perfectly.
constexpr Shrinkage shrinkage{.columns = 1, .levels = 0.5};
// Sources differ far more in their rates than in the gap between their groups.
constexpr Shrinkage arm_shrinkage{.columns = 10, .levels = 20};

}  // namespace

Population Cohort::population(Rows chosen) const {
  std::vector<std::string_view> sources(chosen.size());
  std::ranges::transform(chosen, sources.begin(),
                         [&](std::size_t row) -> std::string_view { return rows[row]->source.name; });
  Population result{std::move(chosen), numbered(sources)};
  if (result.cluster.empty() || std::ranges::max(result.cluster) + 1 < min_sources_to_cluster)
    result.cluster.clear();
  return result;
}

Cohort gather(const Selection& rows, Clock clock, const Study& study) {
  Cohort cohort;
  for (const ThreadRow* row : rows) {
    const auto spell = spell_of(*row, clock);
    const auto treated = study.is_treated(*row);
    if (!spell || !treated || !study.is_followed_to_horizon(*row)) continue;
    cohort.rows.push_back(row);
    cohort.treated.push_back(*treated);
    cohort.done_by_horizon.push_back(spell->event && spell->time <= study.horizon_hours);
    cohort.hours_waited.push_back(std::min(spell->time, study.horizon_hours));
  }
  cohort.fitting = fitting_for(cohort.rows, cohort.treated, study);
  return cohort;
}

CrossFitting fitting_for(const Selection& rows, Sample treated, const Study& study) {
  CrossFitting fitting{
      .shrinkage = shrinkage, .arm_shrinkage = arm_shrinkage, .seed = study.seed, .jobs = study.jobs};
  for (const ThreadRow* row : rows) fitting.fold.push_back(hash_pair(study.seed, row->id) % fold_count);
  // In a rare group, a small chance is the rule and no lack of overlap.
  const double share = mean(treated);
  fitting.clip = std::min(fitting.clip, std::min(share, 1 - share) / 4);
  return fitting;
}

std::string shortage_of(const Cohort& cohort, const Study& study) {
  const std::size_t n = cohort.rows.size();
  const auto treated = static_cast<std::size_t>(sum(cohort.treated));
  const auto done = static_cast<std::size_t>(sum(cohort.done_by_horizon));
  const std::string horizon = duration_words(study.horizon_hours);
  if (std::min(treated, n - treated) < min_threads_per_group) {
    return needs(fmt::format("{} threads in each group that were watched for {}, and has {} and {}",
                             min_threads_per_group, horizon, with_commas(treated), with_commas(n - treated)));
  }
  if (std::min(done, n - done) < min_of_each_outcome) {
    return needs(fmt::format("{} threads resolved within {} and as many not, and has {} and {}",
                             min_of_each_outcome, horizon, with_commas(done), with_commas(n - done)));
  }
  // Folds follow the id, and the issues of many small repositories can all be number 1.
  return is_spread_over_folds(cohort.treated, cohort.fitting.fold)
             ? ""
             : needs("threads with a wider range of ids in each group");
}

Adjustment::Adjustment(const Cohort& threads, Covariates chosen)
    : cohort(threads),
      covariates(std::move(chosen)),
      propensity(fit_propensity(covariates.design, cohort.treated, cohort.fitting)),
      population(cohort.population(rows_with_overlap(propensity))) {}

bool Adjustment::has_overlap() const {
  const double treated = sum(pick(cohort.treated, population.rows));
  return std::min(treated, population.rows.size() - treated) >= min_threads_per_group / 2.0;
}

Estimate Adjustment::difference_in(const Values& outcome) const {
  if (!has_overlap()) return {};
  const Observations data = observations(outcome);
  return estimate_from(ate_scores(data, fit_outcomes(data, cohort.fitting), propensity), population);
}

Interval estimate_headline(const Selection& rows, const Study& study) {
  const Cohort cohort = gather(rows, Clock::resolution, study);
  if (!shortage_of(cohort, study).empty()) return {};
  return Adjustment(cohort, build_covariates(cohort.rows, study.group, true))
      .difference_in(cohort.done_by_horizon)
      .interval;
}

}  // namespace cera
