#pragma once

#include <string>

#include "stats/overlap.hpp"

// How strong an unmeasured confounder would have to be: Cinelli and Hazlett (2020) for a linear regression,
// and VanderWeele and Ding (2017) for a ratio.

namespace cera {

// A confounder `multiple` times as strong as a covariate, with the shares of the treatment's and the
// outcome's remaining variance that it could explain. Unknown where so strong a confounder cannot exist.
struct Bound {
  double multiple = 1;
  double r2_treatment = unknown;
  double r2_outcome = unknown;
  // Moved towards zero by the most that it could bias.
  double estimate = unknown;
  double se = unknown;
};

struct Benchmark {
  std::string covariate;
  double r2_treatment = unknown;
  double r2_outcome = unknown;
  std::vector<Bound> bounds;
};

struct Robustness {
  // The treatment's coefficient, and its classical error.
  double estimate = unknown;
  double se = unknown;
  double df = unknown;
  double partial_r2 = unknown;
  // The share of both remaining variances that a confounder must explain to bring the estimate to zero, and
  // to bring its interval there.
  double value = unknown;
  double value_for_interval = unknown;
  // Each named column, at one, two and three times its strength. The most biasing first.
  std::vector<Benchmark> benchmarks;
};

// `margin` is half the interval's width, where that is not the classical one.
Robustness measure_robustness(const Observations& data, const DesignNames& names, double margin = unknown);

struct EValue {
  double of_estimate = unknown;
  double of_interval = unknown;
};

enum class Ratio { risk, common_odds, common_hazard };

// Odds and hazard ratios of a rare outcome are risk ratios as they stand.
double as_risk_ratio(double ratio, Ratio kind);
EValue e_value(Interval risk_ratio);

}  // namespace cera
