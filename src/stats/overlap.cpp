#include "stats/overlap.hpp"

#include <algorithm>
#include <array>

#include "stats/summary.hpp"

namespace cera {
namespace {

// Kish's.
double effective_size(Sample treated, Sample weights, bool arm) {
  double total = 0;
  double squares = 0;
  for (std::size_t row = 0; row < weights.size(); ++row) {
    if ((treated[row] == 1) != arm) continue;
    total += weights[row];
    squares += square(weights[row]);
  }
  return square(total) / squares;
}

// A factor's balance is that of its worst level.
double worst_level(const std::vector<std::size_t>& level, Sample treated, Sample weights) {
  std::vector<std::array<double, 2>> totals(std::ranges::max(level) + 1);
  std::array<double, 2> arms{};
  for (std::size_t row = 0; row < level.size(); ++row) {
    totals[level[row]][treated[row] == 1] += weights[row];
    arms[treated[row] == 1] += weights[row];
  }
  double largest = 0;
  for (const auto& [in_control, in_treated] : totals) {
    if (in_control + in_treated == 0) continue;
    const double a = in_control / arms[0];
    const double b = in_treated / arms[1];
    largest = std::max(largest, std::abs(a - b) / std::sqrt((a * (1 - a) + b * (1 - b)) / 2));
  }
  return largest;
}

std::vector<HistogramBin> bin_chances(Sample chances, Sample treated) {
  constexpr std::size_t count = 25;
  const double width = std::min(10.0, std::floor(10 * std::ranges::max(chances)) + 1) / 10 / count;
  std::vector<HistogramBin> bins(count);
  for (std::size_t bin = 0; bin < count; ++bin) bins[bin] = {bin * width, (bin + 1) * width};
  for (std::size_t row = 0; row < treated.size(); ++row) {
    HistogramBin& bin = bins[std::min(count - 1, static_cast<std::size_t>(chances[row] / width))];
    ++(treated[row] == 1 ? bin.treated : bin.control);
  }
  return bins;
}

// The arms' difference in weighted means, in pooled unweighted standard deviations.
double standardized_difference(Sample values, Sample treated, Sample weights) {
  struct Arm {
    Values values;
    double weighted_sum = 0;
    double weight = 0;
  };
  std::array<Arm, 2> arms;
  for (std::size_t row = 0; row < values.size(); ++row) {
    Arm& arm = arms[treated[row] == 1];
    arm.values.push_back(values[row]);
    arm.weighted_sum += weights[row] * values[row];
    arm.weight += weights[row];
  }
  const double sd = std::sqrt((variance(arms[0].values) + variance(arms[1].values)) / 2);
  return sd > 0 ? (arms[1].weighted_sum / arms[1].weight - arms[0].weighted_sum / arms[0].weight) / sd
                : unknown;
}

}  // namespace

Rows rows_with_overlap(const Propensity& propensity) {
  constexpr double max_share_clipped = 0.05;
  Rows rows = first_rows(propensity.chance.size());
  if (propensity.clipped > max_share_clipped * rows.size())
    std::erase_if(rows, [&](std::size_t row) { return propensity.chance[row] != propensity.unclipped[row]; });
  return rows;
}

Overlap check_overlap(const Observations& data, const DesignNames& names, const Propensity& propensity,
                      double clip, const Rows& kept) {
  const Sample treated = data.treated;
  const Values ones(treated.size(), 1);
  Values weights(treated.size());
  for (const std::size_t row : kept)
    weights[row] = 1 / (treated[row] == 1 ? propensity.chance[row] : 1 - propensity.chance[row]);
  Overlap overlap{clip,
                  propensity.clipped,
                  treated.size() - kept.size(),
                  effective_size(treated, weights, true),
                  effective_size(treated, weights, false),
                  bin_chances(propensity.chance, treated)};
  for (const auto& [name, column] : names.columns) {
    const Values& values = data.design.columns[column];
    overlap.balance.push_back({name, standardized_difference(values, treated, ones),
                               standardized_difference(values, treated, weights)});
  }
  if (const auto& level = data.design.level; !level.empty()) {
    overlap.balance.push_back(
        {names.factor + " (worst)", worst_level(level, treated, ones), worst_level(level, treated, weights)});
  }
  return overlap;
}

}  // namespace cera
