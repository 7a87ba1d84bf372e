#pragma once

#include "stats/numbers.hpp"

// How good predictions are.

namespace cera {

struct CalibrationBin {
  std::size_t n = 0;
  double predicted = unknown;
  double observed = unknown;
};

// `outcomes` holds 0 or 1.
double brier_score(Sample chances, Sample outcomes);
double log_loss(Sample chances, Sample outcomes);
// Ties count half. Unknown unless both outcomes occur.
double area_under_roc(Sample chances, Sample outcomes);
// Up to `bins` bins of about equal size, by rising chance. Equal chances share a bin.
std::vector<CalibrationBin> calibration(Sample chances, Sample outcomes, std::size_t bins);

struct Errors {
  double r2 = unknown;
  double mae = unknown;
  double rmse = unknown;
};

Errors errors_of(Sample predicted, Sample actual);

}  // namespace cera
