#pragma once

#include <span>
#include <variant>

#include "findings/row.hpp"

namespace cera {

// Text is a view into the row.
using Cell = std::variant<std::monostate, bool, std::int64_t, double, Time, std::string_view>;

struct Column {
  std::string_view name;
  Cell (*of)(const ThreadRow&);
};

// The columns of threads.csv, in order. A released name never changes.
std::span<const Column> table_columns();
// Null if there is none of that name.
const Column* find_column(std::string_view name);

// A flag as 0 or 1; NaN for an unknown value, a time or text.
double number_in(const Cell& cell);

}  // namespace cera
