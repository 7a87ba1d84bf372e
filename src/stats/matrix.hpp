#pragma once

#include "stats/numbers.hpp"

// Linear algebra. Its source is the only file that includes Eigen.

namespace cera {

// Held as columns.
using Matrix = std::vector<Values>;

struct LeastSquares {
  // 0 for a column that the others already span.
  Values coefficients;
  std::size_t rank = 0;
};

// By Householder QR with pivoting.
LeastSquares solve_least_squares(const Matrix& columns, Sample target);

// X (X'X)^-1, by the same QR: each column, times the outcomes, gives one coefficient. It is empty for a
// column that the others already span.
Matrix coefficient_weights(const Matrix& columns);

// X' diag(weights) X. No weights means ones.
Matrix cross_products(const Matrix& columns, Sample weights = {});
// X b, and X' v.
Values combine(const Matrix& columns, Sample coefficients);
Values project(const Matrix& columns, Sample values);
double dot(Sample a, Sample b);
// With zeros for the directions in which it is singular.
Matrix inverse_of(const Matrix& square_matrix);

// A column's mean, and the factor that brings its standard deviation to 1; 0 if it is constant.
struct Scaling {
  double centre = 0;
  double factor = 0;
};

std::vector<Scaling> standardise(Matrix& columns);

}  // namespace cera
