#pragma once

#include "analysis/cohort.hpp"

namespace cera {

struct Subgroup {
  // "code", "category" or "year".
  std::string by;
  std::string name;
  std::size_t n = 0;
  std::size_t treated = 0;
  // Widened for the number of subgroups, as is `p`.
  Interval difference;
  double p = unknown;
};

// The mean of the headline's `scores` in each subgroup that has enough threads.
std::vector<Subgroup> estimate_subgroups(const Adjustment& adjustment, const Scores& scores);

}  // namespace cera
