#pragma once

#include <map>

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

// Each value's number, from 0 in the order of first appearance.
template <class Value>
std::vector<std::size_t> numbered(const std::vector<Value>& values) {
  std::map<Value, std::size_t> numbers;
  std::vector<std::size_t> result;
  result.reserve(values.size());
  for (const Value& value : values)
    result.push_back(numbers.try_emplace(value, numbers.size()).first->second);
  return result;
}

}  // namespace cera
