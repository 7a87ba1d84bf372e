#pragma once

#include "stats/regression.hpp"

namespace cera {

// All unknown for a column that the others already span.
struct Coefficient {
  double estimate = unknown;
  double se = unknown;
  // Errors that allow for unequal variance: White's, and MacKinnon and White's two corrections. Reports show
  // HC3; the tests hold all against R's.
  double se_hc0 = unknown;
  double se_hc1 = unknown;
  double se_hc3 = unknown;
};

struct Ols {
  // Unknown where the design has a factor, whose levels each get their own.
  Coefficient intercept;
  std::vector<Coefficient> slopes;
  double df = unknown;
  double sigma = unknown;
  double r2 = unknown;
  double adjusted_r2 = unknown;
  double f = unknown;
};

// Ordinary least squares on all rows, with no penalty on columns or levels.
Ols fit_ols(const Design& design, Sample outcome);

}  // namespace cera
