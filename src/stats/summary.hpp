#pragma once

#include "stats/numbers.hpp"

namespace cera {

struct HistogramBin {
  double from = 0;
  double to = 0;
  std::size_t treated = 0;
  std::size_t control = 0;
};

struct Summary {
  std::size_t n = 0;
  double mean = unknown;
  double sd = unknown;
  double min = unknown;
  double p05 = unknown;
  double q1 = unknown;
  double median = unknown;
  double q3 = unknown;
  double p95 = unknown;
  double max = unknown;
};

// Of the known values.
Summary summarize(Values values);

// Puts the known values' mean in place of the others. Returns whether the known ones differ at all.
bool fill_unknown(Values& values);

double sum(Sample values);
double mean(Sample values);
// Divides by n - 1.
double variance(Sample values);
// Type 7, as in R and NumPy.
double quantile(Sample sorted, double probability);
// From 1, with ties sharing their mean rank.
Values mid_ranks(Sample values);
// Wilson's score interval.
Interval share_interval(double successes, double trials);

}  // namespace cera
