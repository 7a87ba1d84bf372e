#pragma once

#include "stats/cross_fitting.hpp"

// Estimators that are a ratio of sums over rows, and their errors from the influence function.

namespace cera {

// The estimate is sum(values) / sum(weights). No weights means ones.
struct Scores {
  Values values;
  Values weights;
};

struct Estimate {
  Interval interval;
  double se = unknown;
  double p = unknown;
  // Unknown for a normal interval.
  double df = unknown;
};

// The rows that an estimate is about.
struct Population {
  Rows rows;
  // Optional: the cluster, from 0, of each of `rows`. The error is then the leave-one-cluster-out jackknife's
  // and the interval Student's, which hold when clusters differ much in size.
  std::vector<std::size_t> cluster;
};

Estimate estimate_from(const Scores& scores, const Population& population);
Estimate estimate_with(double estimate, double se, double df = unknown);
// Bonferroni's: `count` such intervals all hold together, 95% of the time.
Estimate widened_for(const Estimate& estimate, std::size_t count);

// Augmented inverse probability weighting: the average effect, and that on the treated.
Scores ate_scores(const Observations& data, const Outcomes& outcomes, const Propensity& propensity);
Scores att_scores(const Observations& data, const Outcomes& outcomes, const Propensity& propensity);
// Double machine learning in the partially linear model.
Scores partialling_out_scores(const Observations& data, Sample expected_outcome, Sample expected_treatment);

// Without clusters its interval is Welch's.
Estimate raw_difference(const Observations& data, const Population& population);
// The mean outcome if all were treated over that if none were. Unknown unless both are positive.
Interval risk_ratio(const Observations& data, const Outcomes& outcomes, const Propensity& propensity,
                    const Population& population);

}  // namespace cera
