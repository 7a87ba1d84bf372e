#include "stats/scoring.hpp"

#include <algorithm>

#include "stats/matrix.hpp"
#include "stats/summary.hpp"

namespace cera {

double brier_score(Sample chances, Sample outcomes) { return square(errors_of(chances, outcomes).rmse); }

double log_loss(Sample chances, Sample outcomes) {
  constexpr double least_chance = 1e-15;
  double total = 0;
  for (std::size_t row = 0; row < chances.size(); ++row)
    total -= std::log(std::max(least_chance, outcomes[row] == 1 ? chances[row] : 1 - chances[row]));
  return total / chances.size();
}

double area_under_roc(Sample chances, Sample outcomes) {
  const double positive = sum(outcomes);
  const double negative = outcomes.size() - positive;
  if (positive == 0 || negative == 0) return unknown;
  return (dot(mid_ranks(chances), outcomes) - positive * (positive + 1) / 2) / (positive * negative);
}

std::vector<CalibrationBin> calibration(Sample chances, Sample outcomes, std::size_t bins) {
  std::vector<CalibrationBin> result(bins, {0, 0, 0});
  const Values ranks = mid_ranks(chances);
  for (std::size_t row = 0; row < chances.size(); ++row) {
    CalibrationBin& bin = result[static_cast<std::size_t>((ranks[row] - 1) * bins / chances.size())];
    bin = {bin.n + 1, bin.predicted + chances[row], bin.observed + outcomes[row]};
  }
  std::erase_if(result, [](const CalibrationBin& bin) { return bin.n == 0; });
  for (CalibrationBin& bin : result) bin = {bin.n, bin.predicted / bin.n, bin.observed / bin.n};
  return result;
}

Errors errors_of(Sample predicted, Sample actual) {
  const double n = actual.size();
  double absolute = 0;
  double squared = 0;
  for (std::size_t row = 0; row < actual.size(); ++row) {
    absolute += std::abs(actual[row] - predicted[row]);
    squared += square(actual[row] - predicted[row]);
  }
  const double spread = variance(actual) * (n - 1);
  return {spread > 0 ? 1 - squared / spread : unknown, absolute / n, std::sqrt(squared / n)};
}

}  // namespace cera
