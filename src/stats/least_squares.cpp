#include "stats/least_squares.hpp"

#include <Eigen/QR>

namespace cera {

LeastSquares solve_least_squares(const std::vector<Values>& columns, Sample target) {
  using Column = Eigen::Map<const Eigen::VectorXd>;
  const auto rows = static_cast<Eigen::Index>(target.size());
  LeastSquares solution{Values(columns.size())};
  if (rows == 0 || columns.empty()) return solution;

  Eigen::MatrixXd matrix(rows, columns.size());
  for (Eigen::Index column = 0; column < matrix.cols(); ++column) {
    matrix.col(column) = Column(columns[column].data(), rows);
  }
  Eigen::ColPivHouseholderQR<Eigen::Ref<Eigen::MatrixXd>> qr(matrix);
  qr.setThreshold(1e-9);
  const Eigen::Index rank = qr.rank();

  // Eigen's own solve() ignores the threshold.
  Eigen::VectorXd rotated = Column(target.data(), rows);
  rotated.applyOnTheLeft(qr.householderQ().setLength(rank).adjoint());
  qr.matrixQR().topLeftCorner(rank, rank).triangularView<Eigen::Upper>().solveInPlace(rotated.head(rank));
  for (Eigen::Index pivot = 0; pivot < rank; ++pivot) {
    solution.coefficients[qr.colsPermutation().indices()[pivot]] = rotated[pivot];
  }
  solution.rank = rank;
  return solution;
}

}  // namespace cera
