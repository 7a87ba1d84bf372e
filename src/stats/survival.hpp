#pragma once

#include "stats/comparisons.hpp"
#include "stats/numbers.hpp"

namespace cera {

// Watched for `time`, and then the event came or the watching ended.
struct Spell {
  double time = 0;
  bool event = false;
};

struct SurvivalStep {
  double time = 0;
  double at_risk = 0;
  double events = 0;
  double survival = 1;
  // Greenwood's sum: the variance of log(survival).
  double greenwood = 0;
};

struct SurvivalCurve {
  std::size_t n = 0;
  // Beyond this time the curve is unknown, unless it has reached 0.
  double last_time = 0;
  // Event times only.
  std::vector<SurvivalStep> steps;
};

struct RestrictedMean {
  double estimate = unknown;
  double se = unknown;
};

SurvivalCurve kaplan_meier(std::vector<Spell> spells);

// An event at `time` counts. The band is on the log-log scale, which holds for few events. Where the curve is
// at 0 or 1 and that band has no width, it is Wilson's.
Interval survival_at(const SurvivalCurve& curve, double time);
// When the share `probability` has had the event; each part is unknown if it is never reached.
// The interval comes from the band on the log scale, as in R.
Interval survival_quantile(const SurvivalCurve& curve, double probability);
// The area under the curve up to `limit`.
RestrictedMean restricted_mean(const SurvivalCurve& curve, double limit);

// Each stratum holds the same groups, of which any may be empty.
using SpellGroups = std::vector<std::vector<Spell>>;
TestResult log_rank(const std::vector<SpellGroups>& strata);

}  // namespace cera
