#pragma once

#include <string>

#include "stats/numbers.hpp"

namespace cera {

// Each interval's kind, and whether it covered.
using Checks = std::vector<std::pair<std::string, bool>>;

// An end that is unknown, such as a median's that is not reached, is open. One with neither end is no
// interval.
inline bool covers(Interval interval, double truth) {
  return (is_known(interval.lower) || is_known(interval.upper)) && !(truth < interval.lower) &&
         !(truth > interval.upper);
}

inline void check(Checks& checks, std::string kind, Interval interval, double truth) {
  if (is_known(interval.lower) && is_known(truth))
    checks.emplace_back(std::move(kind), covers(interval, truth));
}

}  // namespace cera
