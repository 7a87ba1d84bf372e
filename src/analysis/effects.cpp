#include "analysis/effects.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "stats/summary.hpp"

namespace cera {
namespace {

void add_first_reply(const Selection& rows, const Study& study, Effects& effects, Notes& notes) {
  const Cohort cohort = gather(rows, Clock::first_reply, study);
  if (!shortage_of(cohort, study).empty()) {
    notes.push_back(
        fmt::format("The adjusted difference in first replies: {}.",
                    needs(fmt::format("{} threads in each group, {} with a reply and {} without",
                                      min_threads_per_group, min_of_each_outcome, min_of_each_outcome))));
    return;
  }
  const Adjustment adjustment(cohort, build_covariates(cohort.rows, study.group, true));
  effects.replied_by_horizon = adjustment.difference_in(cohort.done_by_horizon).interval;
  effects.first_reply_restricted_mean_hours = adjustment.difference_in(cohort.hours_waited).interval;
}

MethodEstimate without_mediators(const Cohort& cohort, const Study& study) {
  return {"aipw_without_mediators", "Adjusted, without length, code and trace", "ATE",
          Adjustment(cohort, build_covariates(cohort.rows, study.group, false))
              .difference_in(cohort.done_by_horizon)};
}

std::vector<MethodEstimate> tree_methods(const Adjustment& adjustment) {
  CrossFitting fitting = adjustment.cohort.fitting;
  fitting.learner = Learner::trees;
  std::vector<MethodEstimate> methods =
      adjusted_methods(adjustment.observations(adjustment.cohort.done_by_horizon), adjustment.population,
                       adjustment.propensity, fitting);
  // "aipw" is the headline's name.
  std::ranges::find(methods, "aipw", &MethodEstimate::method)->method = "aipw_trees";
  return methods;
}

}  // namespace

Effects estimate_effects(const Selection& rows, const Study& study, Notes& notes) {
  const Cohort cohort = gather(rows, Clock::resolution, study);
  Effects effects{.n = cohort.rows.size(),
                  .treated = static_cast<std::size_t>(sum(cohort.treated)),
                  .shortage = shortage_of(cohort, study)};
  const auto give_up = [&] {
    notes.push_back("The adjusted difference: " + effects.shortage + ".");
    return effects;
  };
  if (!effects.shortage.empty()) return give_up();
  const Adjustment adjustment(cohort, build_covariates(cohort.rows, study.group, true));
  if (!adjustment.has_overlap()) {
    effects.shortage = needs(
        fmt::format("{} threads in each group that are like some in the other", min_threads_per_group / 2));
    return give_up();
  }
  const Population& population = adjustment.population;
  const Observations data = adjustment.observations(cohort.done_by_horizon);
  const Outcomes outcomes = fit_outcomes(data, cohort.fitting);
  const Scores scores = ate_scores(data, outcomes, adjustment.propensity);
  const Estimate headline = estimate_from(scores, population);

  effects.clusters = population.cluster.empty() ? 0 : std::ranges::max(population.cluster) + 1;
  effects.headline = headline.interval;
  effects.covariates = adjustment.covariates.names;
  effects.mediators = adjustment.covariates.mediators;
  effects.overlap = check_overlap(data, adjustment.covariates.main, adjustment.propensity,
                                  cohort.fitting.clip, population.rows);
  effects.methods = {raw_method(data, cohort.population(first_rows(effects.n))),
                     {"aipw", "Adjusted (headline)", "ATE", headline}};
  notes.insert(notes.end(), adjustment.covariates.dropped.begin(), adjustment.covariates.dropped.end());
  std::vector<MethodEstimate> with_trees;
  const std::vector<std::function<void()>> steps{
      [&] { with_trees = tree_methods(adjustment); },
      [&] { effects.sensitivity = probe_headline(rows, study, adjustment, outcomes, effects.headline); },
      [&] { add_first_reply(rows, study, effects, notes); },
      [&] {
        if (!effects.mediators.empty()) effects.methods.push_back(without_mediators(cohort, study));
      },
      [&] { effects.restricted_mean_hours = adjustment.difference_in(cohort.hours_waited).interval; },
      [&] { effects.subgroups = estimate_subgroups(adjustment, scores); }};
  parallel_for(steps.size(), study.jobs, [&](std::size_t step) { steps[step](); });
  effects.methods.insert(effects.methods.end(), with_trees.begin(), with_trees.end());
  return effects;
}

}  // namespace cera
