#pragma once

#include "intervals/world.hpp"

namespace cera {

struct Coverage {
  std::size_t intervals = 0;
  std::size_t covering = 0;

  double share() const { return static_cast<double>(covering) / intervals; }
};

// By kind of interval. A kind that a report has many of, such as a month's share, counts them all.
using Tally = std::map<std::string, Coverage>;

// Analyses `forums` seeded forums. Truths come from forums `truth_multiple` times as large.
Tally measure_coverage(const Scenario& scenario, std::size_t forums, std::size_t truth_multiple,
                       unsigned jobs);

}  // namespace cera
