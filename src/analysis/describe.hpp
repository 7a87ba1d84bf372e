#pragma once

#include "analysis/study.hpp"
#include "stats/comparisons.hpp"
#include "stats/summary.hpp"

// Plain description of the table. Hours exist only where the wait has ended, so whatever is said of them here
// describes those threads alone.

namespace cera {

struct NumberSummary {
  std::string column;
  Summary all;
  Summary treated;
  Summary control;
  WelchResult welch;
  TestResult kruskal_wallis;
};

struct FlagSummary {
  std::string column;
  std::size_t n = 0;
  double all = unknown;
  double treated = unknown;
  double control = unknown;
  TestResult chi_square;
};

struct CorrelationPair {
  std::string x;
  std::string y;
  Correlation pearson;
  Correlation spearman;
};

struct NamedSummary {
  std::string name;
  Summary summary;
};

struct ScatterPoint {
  double views = 0;
  double hours = 0;
  bool treated = false;
};

struct HoursDescription {
  // The first bin also holds all shorter waits.
  std::vector<HistogramBin> histogram;
  // The largest few.
  std::vector<NamedSummary> by_category;
  TestResult anova;
  TestResult welch_anova;
  TestResult kruskal_wallis;
  // A sample of the threads that have views.
  std::vector<ScatterPoint> scatter;
  std::string shortage;
};

struct Description {
  std::vector<NumberSummary> numbers;
  std::vector<FlagSummary> flags;
  std::vector<CorrelationPair> correlations;
  std::vector<HistogramBin> question_length;
  TestResult category_by_group;
  HoursDescription resolution;
  HoursDescription first_reply;
};

Description describe(const Selection& rows, const Study& study, Notes& notes);

}  // namespace cera
