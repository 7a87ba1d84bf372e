#pragma once

#include <string>

#include "stats/scores.hpp"

// The estimators of an effect side by side, from one set of cross-fitted models.

namespace cera {

struct MethodEstimate {
  std::string method;
  std::string label;
  // "difference" for the raw one; "ATE"; "ATT"; or "ATO", in which a row counts by e (1 - e) for its
  // propensity e.
  std::string estimand;
  Estimate estimate;
  // A metalearner's own mean effect, before the AIPW score corrects it.
  double plug_in = unknown;
};

MethodEstimate raw_method(const Observations& data, const Population& population);

// Matching, the three metalearners, double ML, and AIPW for all and for the treated, by the learner of
// `fitting`. The metalearners are corrected with the `logistic` propensity whatever the learner.
std::vector<MethodEstimate> adjusted_methods(const Observations& data, const Population& population,
                                             const Propensity& logistic, const CrossFitting& fitting);

}  // namespace cera
