#pragma once

#include <cmath>
#include <limits>
#include <span>
#include <vector>

namespace cera {

using Values = std::vector<double>;
using Sample = std::span<const double>;

// Stands for a missing value, and for a result that cannot be computed.
inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
inline bool is_known(double value) { return !std::isnan(value); }

inline constexpr double z95 = 1.959963984540054;

// At 95%.
struct Interval {
  double estimate = unknown;
  double lower = unknown;
  double upper = unknown;
};

inline Interval interval_around(double estimate, double margin) {
  return {estimate, estimate - margin, estimate + margin};
}

inline double square(double value) { return value * value; }

}  // namespace cera
