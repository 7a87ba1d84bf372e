#include "analysis/sensitivity.hpp"

#include <set>

#include "base/random.hpp"

namespace cera {
namespace {

Interval placebo_difference(const Adjustment& adjustment, const Study& study) {
  Cohort made_up = adjustment.cohort;
  for (std::size_t index = 0; index < made_up.rows.size(); ++index) {
    const ThreadRow& row = *made_up.rows[index];
    Random random(hash_pair(hash_pair(study.seed, row.id), hash_text(row.source.name)));
    made_up.treated[index] = random.chance(adjustment.propensity.unclipped[index]);
  }
  if (!is_spread_over_folds(made_up.treated, made_up.fitting.fold)) return {};
  return Adjustment(made_up, adjustment.covariates).difference_in(made_up.done_by_horizon).interval;
}

Robustness robustness_of(const Adjustment& adjustment, Interval headline) {
  const Rows& rows = adjustment.population.rows;
  return measure_robustness({pick(adjustment.covariates.design, rows), pick(adjustment.cohort.treated, rows),
                             pick(adjustment.cohort.done_by_horizon, rows)},
                            adjustment.covariates.main, headline.upper - headline.estimate);
}

}  // namespace

Sensitivity probe_headline(const Selection& rows, const Study& study, const Adjustment& adjustment,
                           const Outcomes& outcomes, Interval headline) {
  const Interval ratio = risk_ratio(adjustment.observations(adjustment.cohort.done_by_horizon), outcomes,
                                    adjustment.propensity, adjustment.population);
  Sensitivity sensitivity{robustness_of(adjustment, headline), ratio, e_value(ratio),
                          placebo_difference(adjustment, study)};
  for (const double hours : std::set{24.0, 7 * 24.0, 30 * 24.0, study.horizon_hours}) {
    Study other = study;
    other.horizon_hours = hours;
    sensitivity.horizons.push_back(
        {hours, hours == study.horizon_hours ? headline : estimate_headline(rows, other)});
  }
  return sensitivity;
}

}  // namespace cera
