#pragma once

#include "stats/numbers.hpp"

// Classical tests. No input may hold an unknown value, unless it says so.

namespace cera {

struct TestResult {
  double statistic = unknown;
  double df = unknown;
  // The denominator's, for an F test.
  double df2 = unknown;
  double p = unknown;
};

struct WelchResult {
  TestResult test;
  // The first mean minus the second.
  Interval difference;
};

struct Correlation {
  std::size_t n = 0;
  Interval r;
  double p = unknown;
};

WelchResult welch_t(Sample first, Sample second);
// `table` holds rows of counts. Yates' correction applies to 2 x 2 tables only.
TestResult chi_square(const std::vector<Values>& table, bool yates = true);
TestResult anova(const std::vector<Values>& groups);
TestResult welch_anova(const std::vector<Values>& groups);
TestResult kruskal_wallis(const std::vector<Values>& groups);

// Over the rows in which both are known.
Correlation pearson(Sample x, Sample y);
Correlation spearman(Sample x, Sample y);

}  // namespace cera
