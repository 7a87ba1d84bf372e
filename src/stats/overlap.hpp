#pragma once

#include <string>

#include "stats/cross_fitting.hpp"
#include "stats/summary.hpp"

// Whether the arms can be compared at all, and whether weighting makes them alike.

namespace cera {

struct Balance {
  std::string covariate;
  // Standardised differences between the groups, before and after weighting.
  double before = unknown;
  double after = unknown;
};

struct Overlap {
  double clip = unknown;
  std::size_t clipped = 0;
  // When many are clipped, they are left out of the adjusted estimates.
  std::size_t left_out = 0;
  double effective_treated = unknown;
  double effective_control = unknown;
  std::vector<HistogramBin> bins;
  std::vector<Balance> balance;
};

// The columns of a design whose balance is reported, and the name of its factor.
struct DesignNames {
  std::vector<std::pair<std::string, std::size_t>> columns;
  std::string factor;
};

// Where many rows have hardly any counterpart in the other arm, an estimate for them would be the outcome
// model's guess, with an interval that ignores its error. They are then left out; otherwise no row is.
Rows rows_with_overlap(const Propensity& propensity);

// Weights are inverse propensities, and count for the rows in `kept` alone.
Overlap check_overlap(const Observations& data, const DesignNames& names, const Propensity& propensity,
                      double clip, const Rows& kept);

}  // namespace cera
