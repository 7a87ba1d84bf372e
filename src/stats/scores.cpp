#include "stats/scores.hpp"

#include <algorithm>

#include "stats/comparisons.hpp"
#include "stats/distributions.hpp"
#include "stats/summary.hpp"

namespace cera {
namespace {

// Of the mean outcome if all were in one arm.
Values arm_scores(const Observations& data, const Outcomes& outcomes, const Propensity& propensity,
                  bool arm) {
  Values scores = arm ? outcomes.if_treated : outcomes.if_control;
  for (std::size_t row = 0; row < scores.size(); ++row) {
    if ((data.treated[row] == 1) != arm) continue;
    scores[row] +=
        (data.outcome[row] - scores[row]) / (arm ? propensity.chance[row] : 1 - propensity.chance[row]);
  }
  return scores;
}

}  // namespace

Estimate estimate_from(const Scores& scores, const Population& population) {
  const Values values = pick(scores.values, population.rows);
  const Values weights =
      scores.weights.empty() ? Values(values.size(), 1) : pick(scores.weights, population.rows);
  const double total = sum(weights);
  const double estimate = sum(values) / total;
  const Values excess = combine({values, weights}, Values{1, -estimate});
  if (population.cluster.empty()) return estimate_with(estimate, std::sqrt(dot(excess, excess)) / total);

  const std::size_t clusters = std::ranges::max(population.cluster) + 1;
  Values cluster_excess(clusters);
  Values others_weight(clusters, total);
  for (std::size_t row = 0; row < values.size(); ++row) {
    cluster_excess[population.cluster[row]] += excess[row];
    others_weight[population.cluster[row]] -= weights[row];
  }
  double shifts = 0;
  for (std::size_t index = 0; index < clusters; ++index)
    shifts += square(cluster_excess[index] / others_weight[index]);
  const double df = clusters - 1.0;
  return estimate_with(estimate, std::sqrt(shifts * df / clusters), df);
}

Estimate estimate_with(double estimate, double se, double df) {
  if (!std::isfinite(se)) return {{.estimate = estimate}};
  return {interval_around(estimate, critical_value(0.05, df) * se), se,
          is_known(df) ? student_p(estimate / se, df) : normal_p(estimate / se), df};
}

Estimate widened_for(const Estimate& estimate, std::size_t count) {
  const double margin = critical_value(0.05 / count, estimate.df) * estimate.se;
  return {interval_around(estimate.interval.estimate, margin), estimate.se, std::min(estimate.p * count, 1.0),
          estimate.df};
}

Scores ate_scores(const Observations& data, const Outcomes& outcomes, const Propensity& propensity) {
  return {
      combine({arm_scores(data, outcomes, propensity, true), arm_scores(data, outcomes, propensity, false)},
              Values{1, -1})};
}

Scores att_scores(const Observations& data, const Outcomes& outcomes, const Propensity& propensity) {
  Scores scores{Values(data.outcome.size()), {data.treated.begin(), data.treated.end()}};
  for (std::size_t row = 0; row < scores.values.size(); ++row) {
    const double odds = propensity.chance[row] / (1 - propensity.chance[row]);
    scores.values[row] =
        (data.treated[row] == 1 ? 1 : -odds) * (data.outcome[row] - outcomes.if_control[row]);
  }
  return scores;
}

Scores partialling_out_scores(const Observations& data, Sample expected_outcome, Sample expected_treatment) {
  Scores scores;
  for (std::size_t row = 0; row < data.outcome.size(); ++row) {
    const double surprise = data.treated[row] - expected_treatment[row];
    scores.values.push_back(surprise * (data.outcome[row] - expected_outcome[row]));
    scores.weights.push_back(square(surprise));
  }
  return scores;
}

Estimate raw_difference(const Observations& data, const Population& population) {
  const Values treated = pick(data.outcome, rows_in_arm(population.rows, data.treated, true));
  const Values control = pick(data.outcome, rows_in_arm(population.rows, data.treated, false));
  const double treated_mean = mean(treated);
  const double control_mean = mean(control);
  const double difference = treated_mean - control_mean;
  if (population.cluster.empty()) {
    const double se = std::sqrt(variance(treated) / treated.size() + variance(control) / control.size());
    return estimate_with(difference, se, welch_t(treated, control).test.df);
  }
  const double share = static_cast<double>(treated.size()) / population.rows.size();
  Scores scores{Values(data.outcome.size())};
  for (const std::size_t row : population.rows) {
    scores.values[row] =
        difference + (data.treated[row] == 1 ? (data.outcome[row] - treated_mean) / share
                                             : (control_mean - data.outcome[row]) / (1 - share));
  }
  return estimate_from(scores, population);
}

Interval risk_ratio(const Observations& data, const Outcomes& outcomes, const Propensity& propensity,
                    const Population& population) {
  const Scores scores{arm_scores(data, outcomes, propensity, true),
                      arm_scores(data, outcomes, propensity, false)};
  const Estimate ratio = estimate_from(scores, population);
  const double estimate = ratio.interval.estimate;
  if (!(estimate > 0 && sum(pick(scores.weights, population.rows)) > 0)) return {};
  // On the log scale, by the delta method.
  const double factor = std::exp((ratio.interval.upper - estimate) / estimate);
  return {estimate, estimate / factor, estimate * factor};
}

}  // namespace cera
