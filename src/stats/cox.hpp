#pragma once

#include "stats/regression.hpp"
#include "stats/survival.hpp"

// Cox's proportional hazards model. A design's factor gives the strata.

namespace cera {

enum class Ties { efron, breslow };

struct CoxOptions {
  Ties ties = Ties::efron;
  // On standardised columns.
  double ridge = 0;
};

struct HazardStep {
  double time = 0;
  double cumulative = 0;
};

// Reports use the slopes, the baseline and `proportionality`. The rest lets the tests hold the fit against
// R's.
struct CoxModel {
  Values slopes;
  // Makes the log risk 0 at the columns' means, to which the baseline belongs.
  double offset = 0;
  // Empty where there are strata.
  std::vector<HazardStep> baseline;
  Values errors;
  // Lin and Wei's.
  Values robust_errors;
  double log_likelihood = unknown;
  double null_log_likelihood = unknown;
  double score_test = unknown;
  double wald_test = unknown;
  // Grambsch and Therneau's score test of a slope that changes with Kaplan-Meier time: each column's, and all
  // together.
  std::vector<TestResult> column_proportionality;
  TestResult proportionality;
};

CoxModel fit_cox(const Design& design, std::span<const Spell> spells, CoxOptions options = {});

Values log_risks(const CoxModel& model, const Matrix& columns);
// The chance of no event up to and including `time`.
double survival_at(const CoxModel& model, double log_risk, double time);

}  // namespace cera
