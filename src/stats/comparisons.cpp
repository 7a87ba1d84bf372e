#include "stats/comparisons.hpp"

#include <algorithm>

#include "stats/distributions.hpp"
#include "stats/summary.hpp"

namespace cera {
namespace {

Values pooled(const std::vector<Values>& groups) {
  Values all;
  for (const Values& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

std::pair<Values, Values> complete_pairs(Sample x, Sample y) {
  std::pair<Values, Values> pairs;
  for (std::size_t row = 0; row < x.size(); ++row) {
    if (!is_known(x[row]) || !is_known(y[row])) continue;
    pairs.first.push_back(x[row]);
    pairs.second.push_back(y[row]);
  }
  return pairs;
}

Correlation correlate(Sample x, Sample y) {
  const double n = x.size();
  const double spread = std::sqrt(variance(x) * variance(y));
  if (n < 4 || !(spread > 0)) return {.n = x.size()};
  const double mean_x = mean(x);
  const double mean_y = mean(y);
  double products = 0;
  for (std::size_t row = 0; row < x.size(); ++row) products += (x[row] - mean_x) * (y[row] - mean_y);
  const double r = std::clamp(products / (n - 1) / spread, -1.0, 1.0);
  const Interval fisher = interval_around(std::atanh(r), z95 / std::sqrt(n - 3));
  return {x.size(),
          {r, std::tanh(fisher.lower), std::tanh(fisher.upper)},
          student_p(r * std::sqrt((n - 2) / (1 - r * r)), n - 2)};
}

}  // namespace

WelchResult welch_t(Sample first, Sample second) {
  const double a = variance(first) / first.size();
  const double b = variance(second) / second.size();
  if (!(a + b > 0)) return {};
  const double df = square(a + b) / (square(a) / (first.size() - 1) + square(b) / (second.size() - 1));
  const double difference = mean(first) - mean(second);
  const double se = std::sqrt(a + b);
  return {{.statistic = difference / se, .df = df, .p = student_p(difference / se, df)},
          interval_around(difference, student_95(df) * se)};
}

TestResult chi_square(const std::vector<Values>& table, bool yates) {
  if (table.empty()) return {};
  Values column_totals(table.front().size());
  for (const Values& row : table) {
    for (std::size_t column = 0; column < row.size(); ++column) column_totals[column] += row[column];
  }
  const double total = sum(column_totals);
  const double df = (table.size() - 1.0) * (column_totals.size() - 1.0);
  const double correction = yates && df == 1 ? 0.5 : 0;
  double chi2 = 0;
  for (const Values& row : table) {
    const double row_total = sum(row);
    for (std::size_t column = 0; column < row.size(); ++column) {
      const double expected = row_total * column_totals[column] / total;
      chi2 += square(std::max(0.0, std::abs(row[column] - expected) - correction)) / expected;
    }
  }
  return {.statistic = chi2, .df = df, .p = chi_square_p(chi2, df)};
}

TestResult anova(const std::vector<Values>& groups) {
  const Values all = pooled(groups);
  const double centre = mean(all);
  double between = 0;
  double within = 0;
  for (const Values& group : groups) {
    between += group.size() * square(mean(group) - centre);
    if (group.size() > 1) within += (group.size() - 1) * variance(group);
  }
  const double df1 = groups.size() - 1.0;
  const double df2 = all.size() - df1 - 1;
  const double f = between / df1 / (within / df2);
  return {f, df1, df2, fisher_p(f, df1, df2)};
}

TestResult welch_anova(const std::vector<Values>& groups) {
  Values weights;
  double centre = 0;
  for (const Values& group : groups) {
    weights.push_back(group.size() / variance(group));
    centre += weights.back() * mean(group);
  }
  const double total = sum(weights);
  centre /= total;
  double between = 0;
  double spread = 0;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    between += weights[index] * square(mean(groups[index]) - centre);
    spread += square(1 - weights[index] / total) / (groups[index].size() - 1.0);
  }
  const double k = groups.size();
  spread /= k * k - 1;
  const double f = between / (k - 1) / (1 + 2 * (k - 2) * spread);
  return {f, k - 1, 1 / (3 * spread), fisher_p(f, k - 1, 1 / (3 * spread))};
}

TestResult kruskal_wallis(const std::vector<Values>& groups) {
  const Values ranks = mid_ranks(pooled(groups));
  const double centre = mean(ranks);
  double between = 0;
  std::size_t start = 0;
  for (const Values& group : groups) {
    between += group.size() * square(mean(Sample(ranks).subspan(start, group.size())) - centre);
    start += group.size();
  }
  // Dividing by the ranks' own variance is the correction for ties.
  const double h = between / variance(ranks);
  const double df = groups.size() - 1.0;
  return {.statistic = h, .df = df, .p = chi_square_p(h, df)};
}

Correlation pearson(Sample x, Sample y) {
  const auto [first, second] = complete_pairs(x, y);
  return correlate(first, second);
}

Correlation spearman(Sample x, Sample y) {
  const auto [first, second] = complete_pairs(x, y);
  return correlate(mid_ranks(first), mid_ranks(second));
}

}  // namespace cera
