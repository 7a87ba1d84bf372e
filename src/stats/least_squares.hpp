#pragma once

#include "stats/numbers.hpp"

namespace cera {

struct LeastSquares {
  // 0 for a column that the others already span.
  Values coefficients;
  std::size_t rank = 0;
};

// By Householder QR with pivoting. The only file that includes Eigen.
LeastSquares solve_least_squares(const std::vector<Values>& columns, Sample target);

}  // namespace cera
