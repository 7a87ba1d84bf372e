#pragma once

#include "stats/scores.hpp"

// Nearest-neighbour matching on the propensity, with replacement, for the effect on the treated.

namespace cera {

struct MatchingRules {
  std::size_t neighbours = 1;
  // Distances are in standard deviations of the propensity. Controls whose squared distance is this close to
  // the last neighbour's are matched too.
  double tie_tolerance = 1e-20;
  // A treated row whose nearest control is farther is dropped.
  double caliper = INFINITY;
  // Whether one variance is taken for all controls, or each one's own from its nearest fellows.
  bool pools_variance = false;
};

struct Matching {
  double att = unknown;
  // Abadie and Imbens (2006).
  double se = unknown;
  std::size_t matched = 0;
  std::size_t pairs = 0;
  // 1 for a treated row that is matched, and for a control how many treated rows it stands for.
  Values weights;
};

Matching match(Sample propensity, Sample treated, Sample outcome, const MatchingRules& rules = {});

// On a logistic propensity of all rows. With clusters the error is the larger of Abadie and Imbens' and the
// jackknife's, which holds the matches fixed and needs the controls' `expected` outcomes.
Estimate estimate_by_matching(const Observations& data, const Population& population, Shrinkage shrinkage,
                              Sample expected);

}  // namespace cera
