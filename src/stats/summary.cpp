#include "stats/summary.hpp"

#include <algorithm>
#include <numeric>

namespace cera {

Summary summarize(Values values) {
  std::erase_if(values, [](double value) { return !is_known(value); });
  std::ranges::sort(values);
  return {.n = values.size(),
          .mean = mean(values),
          .sd = std::sqrt(variance(values)),
          .min = quantile(values, 0),
          .p05 = quantile(values, 0.05),
          .q1 = quantile(values, 0.25),
          .median = quantile(values, 0.5),
          .q3 = quantile(values, 0.75),
          .p95 = quantile(values, 0.95),
          .max = quantile(values, 1)};
}

bool fill_unknown(Values& values) {
  Values known = values;
  std::erase_if(known, [](double value) { return !is_known(value); });
  std::ranges::replace_if(values, [](double value) { return !is_known(value); }, mean(known));
  return std::ranges::adjacent_find(known, std::not_equal_to{}) != known.end();
}

double sum(Sample values) { return std::accumulate(values.begin(), values.end(), 0.0); }

double mean(Sample values) { return values.empty() ? unknown : sum(values) / values.size(); }

double variance(Sample values) {
  if (values.size() < 2) return unknown;
  const double centre = mean(values);
  double total = 0;
  for (const double value : values) total += square(value - centre);
  return total / (values.size() - 1);
}

double quantile(Sample sorted, double probability) {
  if (sorted.empty()) return unknown;
  const double position = probability * (sorted.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], position - below);
}

Values mid_ranks(Sample values) {
  std::vector<std::pair<double, std::size_t>> order(values.size());
  for (std::size_t index = 0; index < values.size(); ++index) order[index] = {values[index], index};
  std::ranges::sort(order, {}, &std::pair<double, std::size_t>::first);
  Values ranks(values.size());
  for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
    while (end < order.size() && (end == first || order[end].first == order[first].first)) ++end;
    for (std::size_t tied = first; tied < end; ++tied) ranks[order[tied].second] = (first + 1 + end) / 2.0;
  }
  return ranks;
}

Interval share_interval(double successes, double trials) {
  if (trials == 0) return {};
  const double share = successes / trials;
  const double z2 = square(z95);
  const double centre = (successes + z2 / 2) / (trials + z2);
  const double margin = z95 * std::sqrt(trials * share * (1 - share) + z2 / 4) / (trials + z2);
  return {share, std::clamp(centre - margin, 0.0, share), std::clamp(centre + margin, share, 1.0)};
}

}  // namespace cera
