#pragma once

#include "stats/regression.hpp"

// Minimises RSS / 2n + lambda * sum |b| over columns of unit (divide-by-n) standard deviation, as glmnet
// does.

namespace cera {

// The least lambda at which every slope is 0.
double largest_lambda(const Matrix& columns, Sample outcome);

// One model a lambda, on the columns' own scale. It is quickest when the lambdas fall.
std::vector<LinearModel> fit_lasso(const Matrix& columns, Sample outcome, Sample lambdas);

// Each lambda's mean squared error over all rows, each predicted without its fold.
Values cross_validate_lasso(const Matrix& columns, Sample outcome, Sample lambdas,
                            const std::vector<std::size_t>& fold);

}  // namespace cera
