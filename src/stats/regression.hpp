#pragma once

#include "stats/matrix.hpp"

namespace cera {

using Rows = std::vector<std::size_t>;

// 0 to count - 1.
Rows first_rows(std::size_t count);
Values pick(Sample values, const Rows& rows);
Matrix pick(const Matrix& columns, const Rows& rows);

struct Design {
  // Without an intercept, which every model adds.
  Matrix columns;
  // Optional: each row's level, from 0, of one factor. It is absorbed and never expanded to
  // columns, so a thousand levels cost no more than two.
  std::vector<std::size_t> level;
};

Design pick(const Design& design, const Rows& rows);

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
  // Wald errors, the intercept's first. Of a logistic model only.
  Values errors;
};

// Each is fitted to `rows` only; `outcome` has an entry for every row of the design.
LinearModel fit_linear(const Design& design, Sample outcome, const Rows& rows, Shrinkage shrinkage = {});
LinearModel fit_logistic(const Design& design, Sample outcome, const Rows& rows, Shrinkage shrinkage = {});

// For a logistic model these are log odds. `count` is the design's rows, which it cannot show without
// columns.
Values predict(const LinearModel& model, const Design& design, std::size_t count);

double logistic(double log_odds);
Values logistic(Values log_odds);
double logit(double chance);

}  // namespace cera
