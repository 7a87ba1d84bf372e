#include "stats/ols.hpp"

#include <algorithm>

#include "stats/summary.hpp"

namespace cera {
namespace {

// Without a factor, all rows are of one level.
struct Levels {
  std::vector<std::size_t> of_row;
  Values sizes;

  Levels(const Design& design, std::size_t rows) : of_row(design.level) {
    of_row.resize(rows);
    sizes.resize(std::ranges::max(of_row) + 1);
    for (const std::size_t level : of_row) sizes[level] += 1;
  }

  void centre(Values& values) const {
    Values sums(sizes.size());
    for (std::size_t row = 0; row < values.size(); ++row) sums[of_row[row]] += values[row];
    for (std::size_t row = 0; row < values.size(); ++row)
      values[row] -= sums[of_row[row]] / sizes[of_row[row]];
  }
};

Coefficient with_errors(double estimate, Sample weights, Sample residuals, Sample leverage, const Ols& fit) {
  double plain = 0;
  double inflated = 0;
  for (std::size_t row = 0; row < weights.size(); ++row) {
    plain += square(weights[row] * residuals[row]);
    // A row that is fitted exactly says nothing of its variance.
    if (leverage[row] < 1 - 1e-10) inflated += square(weights[row] * residuals[row] / (1 - leverage[row]));
  }
  return {estimate, fit.sigma * std::sqrt(dot(weights, weights)), std::sqrt(plain),
          std::sqrt(plain * weights.size() / fit.df), std::sqrt(inflated)};
}

}  // namespace

Ols fit_ols(const Design& design, Sample outcome) {
  const std::size_t n = outcome.size();
  const Levels levels(design, n);
  Matrix columns = design.columns;
  const std::vector<Scaling> scalings = standardise(columns);
  for (Values& column : columns) levels.centre(column);
  Values centred(outcome.begin(), outcome.end());
  levels.centre(centred);

  Matrix weights = coefficient_weights(columns);
  Values residuals = centred;
  Values leverage(n);
  for (std::size_t row = 0; row < n; ++row) leverage[row] = 1 / levels.sizes[levels.of_row[row]];
  Values intercept_weights = leverage;
  double terms = std::ranges::count_if(levels.sizes, [](double size) { return size > 0; });
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (weights[index].empty()) continue;
    terms += 1;
    const double slope = dot(weights[index], centred);
    for (std::size_t row = 0; row < n; ++row) {
      residuals[row] -= slope * columns[index][row];
      leverage[row] += weights[index][row] * columns[index][row];
      weights[index][row] *= scalings[index].factor;
      intercept_weights[row] -= weights[index][row] * scalings[index].centre;
    }
  }

  Ols fit{.df = n - terms};
  const double left_over = dot(residuals, residuals);
  fit.sigma = std::sqrt(left_over / fit.df);
  fit.r2 = 1 - left_over / (variance(outcome) * (n - 1));
  fit.adjusted_r2 = 1 - (1 - fit.r2) * (n - 1) / fit.df;
  fit.f = fit.r2 / (terms - 1) / ((1 - fit.r2) / fit.df);
  for (const Values& own : weights)
    fit.slopes.push_back(own.empty() ? Coefficient()
                                     : with_errors(dot(own, centred), own, residuals, leverage, fit));
  if (design.level.empty()) {
    fit.intercept = with_errors(mean(outcome) + dot(intercept_weights, centred), intercept_weights, residuals,
                                leverage, fit);
  }
  return fit;
}

}  // namespace cera
