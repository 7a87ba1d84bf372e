#include "stats/design.hpp"

#include <algorithm>
#include <numeric>

namespace cera {

Rows first_rows(std::size_t count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

Values pick(Sample values, const Rows& rows) {
  Values picked(rows.size());
  std::ranges::transform(rows, picked.begin(), [&](std::size_t row) { return values[row]; });
  return picked;
}

Matrix pick(const Matrix& columns, const Rows& rows) {
  Matrix picked(columns.size());
  std::ranges::transform(columns, picked.begin(), [&](const Values& column) { return pick(column, rows); });
  return picked;
}

Design pick(const Design& design, const Rows& rows) {
  Design picked{pick(design.columns, rows)};
  if (design.level.empty()) return picked;
  for (const std::size_t row : rows) picked.level.push_back(design.level[row]);
  return picked;
}

}  // namespace cera
