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
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return values[index]; });
  Values ranks(values.size());
  for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
    while (end < order.size() && values[order[end]] == values[order[first]]) ++end;
    for (std::size_t tied = first; tied < end; ++tied) ranks[order[tied]] = (first + 1 + end) / 2.0;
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
