#include "stats/regression.hpp"

#include <algorithm>
#include <numeric>

#include "stats/least_squares.hpp"
#include "stats/summary.hpp"

namespace cera {
namespace {

// The chosen rows of a design, standardised, behind a column of ones.
struct Problem {
  std::vector<Values> columns;
  Values centres;
  Values scales;
  std::vector<std::size_t> level;
  std::size_t levels = 0;
  Shrinkage shrinkage;
};

Problem make_problem(const Design& design, const Rows& rows, Shrinkage shrinkage) {
  Problem problem{.columns = {Values(rows.size(), 1)}, .shrinkage = shrinkage};
  for (const Values& whole : design.columns) {
    Values& column = problem.columns.emplace_back(pick(whole, rows));
    const double centre = mean(column);
    const double sd = std::sqrt(variance(column));
    const double scale = sd > 1e-12 * std::abs(centre) ? 1 / sd : 0;
    for (double& value : column) value = (value - centre) * scale;
    problem.centres.push_back(centre);
    problem.scales.push_back(scale);
  }
  if (!design.level.empty()) {
    problem.levels = std::ranges::max(design.level) + 1;
    for (const std::size_t row : rows) problem.level.push_back(design.level[row]);
  }
  return problem;
}

Values weighted_sums_by_level(const Problem& problem, Sample values, Sample weights) {
  Values sums(problem.levels);
  for (std::size_t row = 0; row < problem.level.size(); ++row)
    sums[problem.level[row]] += weights[row] * values[row];
  return sums;
}

// Taking the right part of each level's mean out of every variable leaves a problem whose solution is
// that of the model with penalised level effects.
LinearModel solve_weighted(const Problem& problem, Sample target, Sample weights) {
  const double penalty = problem.shrinkage.levels;
  const Values level_weights = weighted_sums_by_level(problem, problem.columns.front(), weights);
  const auto transform = [&](Sample values) {
    Values offsets = weighted_sums_by_level(problem, values, weights);
    for (std::size_t level = 0; level < offsets.size(); ++level) {
      const double weight = level_weights[level];
      if (weight > 0) offsets[level] *= (1 - std::sqrt(penalty / (weight + penalty))) / weight;
    }
    // The rows at the end are the ridge's.
    Values result(values.size() + problem.columns.size());
    for (std::size_t row = 0; row < values.size(); ++row) {
      result[row] =
          std::sqrt(weights[row]) * (values[row] - (offsets.empty() ? 0 : offsets[problem.level[row]]));
    }
    return result;
  };
  std::vector<Values> columns;
  for (std::size_t index = 0; index < problem.columns.size(); ++index) {
    columns.push_back(transform(problem.columns[index]));
    if (index > 0) columns.back()[target.size() + index] = std::sqrt(problem.shrinkage.columns);
  }
  const Values coefficients = solve_least_squares(columns, transform(target)).coefficients;

  Values residuals(target.begin(), target.end());
  for (std::size_t index = 0; index < coefficients.size(); ++index) {
    for (std::size_t row = 0; row < residuals.size(); ++row) {
      residuals[row] -= coefficients[index] * problem.columns[index][row];
    }
  }
  LinearModel model{coefficients.front(), {}, weighted_sums_by_level(problem, residuals, weights)};
  for (std::size_t level = 0; level < problem.levels; ++level) {
    model.level_effects[level] /= level_weights[level] + penalty;
  }
  for (std::size_t index = 0; index < problem.scales.size(); ++index) {
    model.slopes.push_back(coefficients[index + 1] * problem.scales[index]);
    model.intercept -= model.slopes.back() * problem.centres[index];
  }
  return model;
}

}  // namespace

Rows first_rows(std::size_t count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

Values pick(Sample values, const Rows& rows) {
  Values picked;
  picked.reserve(rows.size());
  for (const std::size_t row : rows) picked.push_back(values[row]);
  return picked;
}

LinearModel fit_linear(const Design& design, Sample outcome, const Rows& rows, Shrinkage shrinkage) {
  return solve_weighted(make_problem(design, rows, shrinkage), pick(outcome, rows), Values(rows.size(), 1));
}

LinearModel fit_logistic(const Design& design, Sample outcome, const Rows& rows, Shrinkage shrinkage) {
  constexpr int max_steps = 50;
  // Newton's method squares its error, so a step this small leaves about 1e-10.
  constexpr double settled = 1e-5;
  // Keeps the weights above zero when the classes are separated.
  constexpr double max_log_odds = 20;

  const Problem problem = make_problem(design, rows, shrinkage);
  Values log_odds(rows.size());
  Values weights(rows.size());
  Values target(rows.size());
  LinearModel model;
  double change = 1;
  for (int step = 0; step < max_steps && change > settled; ++step) {
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const double chance = logistic(log_odds[index]);
      weights[index] = chance * (1 - chance);
      target[index] = log_odds[index] + (outcome[rows[index]] - chance) / weights[index];
    }
    model = solve_weighted(problem, target, weights);
    change = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const double next = std::clamp(predict(model, design, rows[index]), -max_log_odds, max_log_odds);
      change = std::max(change, std::abs(next - log_odds[index]));
      log_odds[index] = next;
    }
  }
  return model;
}

double predict(const LinearModel& model, const Design& design, std::size_t row) {
  double value = model.intercept + (design.level.empty() ? 0 : model.level_effects[design.level[row]]);
  for (std::size_t index = 0; index < model.slopes.size(); ++index) {
    value += model.slopes[index] * design.columns[index][row];
  }
  return value;
}

double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace cera
