#pragma once

#include "stats/regression.hpp"

// Cross-fitted augmented inverse probability weighting: each row is predicted by models that never saw it.

namespace cera {

struct CrossFitting {
  // Each row's fold, from 0. Without any one fold, both arms must still have rows.
  std::vector<std::size_t> fold;
  Shrinkage shrinkage;
  // For how an arm's outcome differs from that of both together.
  Shrinkage arm_shrinkage;
  double clip = 0.01;
  unsigned jobs = 1;
};

struct Propensity {
  // Within [clip, 1 - clip].
  Values chance;
  std::size_t clipped = 0;
};

struct Estimate {
  Interval interval;
  double se = unknown;
  double p = unknown;
};

// `treated` holds 0 or 1. The propensity is logistic, and the outcome linear in each arm.
Propensity fit_propensity(const Design& design, Sample treated, const CrossFitting& fitting);
// The scores' mean is the average treatment effect.
Values aipw_scores(const Design& design, Sample treated, Sample outcome, const Propensity& propensity,
                   const CrossFitting& fitting);

// With `cluster` (each row's, from 0), the error is the leave-one-cluster-out jackknife's and the
// interval Student's, which hold when clusters differ much in size.
Estimate mean_of_scores(Sample scores, const std::vector<std::size_t>& cluster = {});

// 1 / chance for a treated row, and 1 / (1 - chance) for a control.
Values inverse_weights(Sample treated, const Propensity& propensity);
// Kish's, of one arm.
double effective_size(Sample treated, Sample weights, bool arm);
// The arms' difference in weighted means, in pooled unweighted standard deviations.
double standardized_difference(Sample values, Sample treated, Sample weights);

}  // namespace cera
