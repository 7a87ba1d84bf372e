#pragma once

#include "stats/design.hpp"

namespace cera {

// Ridge penalties, as the weight of an imagined row at zero. Columns are standardised first.
struct Shrinkage {
  double columns = 0;
  // Must be positive when there is a factor.
  double levels = 1;
};

struct LinearModel {
  double intercept = 0;
  Values slopes;
  Values level_effects;
};

// Each is fitted to `rows` only; `outcome` has an entry for every row of the design.
LinearModel fit_linear(const Design& design, Sample outcome, const Rows& rows, Shrinkage shrinkage = {});
LinearModel fit_logistic(const Design& design, Sample outcome, const Rows& rows, Shrinkage shrinkage = {});

// Wald errors of that logistic model, the intercept's first.
Values logistic_errors(const Design& design, Sample outcome, const Rows& rows);

// For a logistic model these are log odds. `count` is the design's rows, which it cannot show without
// columns.
Values predict(const LinearModel& model, const Design& design, std::size_t count);

double logistic(double log_odds);
Values logistic(Values log_odds);
double logit(double chance);

}  // namespace cera
