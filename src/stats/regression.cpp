#include "stats/regression.hpp"

#include <algorithm>
#include <utility>

namespace cera {
namespace {

// The chosen rows of a design, standardised, behind a column of ones.
struct Problem {
  Matrix columns;
  std::vector<Scaling> scalings;
  std::vector<std::size_t> level;
  std::size_t levels = 0;
  Shrinkage shrinkage;

  Problem(const Design& design, const Rows& rows, Shrinkage penalties) : shrinkage(penalties) {
    Design chosen = pick(design, rows);
    scalings = standardise(chosen.columns);
    columns = std::move(chosen.columns);
    columns.emplace(columns.begin(), rows.size(), 1);
    level = std::move(chosen.level);
    levels = design.level.empty() ? 0 : std::ranges::max(design.level) + 1;
  }

  Values sums_by_level(Sample values, Sample weights) const {
    Values sums(levels);
    for (std::size_t row = 0; row < level.size(); ++row) sums[level[row]] += weights[row] * values[row];
    return sums;
  }

  LinearModel unscaled(Sample coefficients, Values level_effects) const {
    LinearModel model{coefficients.front(), {}, std::move(level_effects)};
    for (std::size_t index = 0; index < scalings.size(); ++index) {
      model.slopes.push_back(coefficients[index + 1] * scalings[index].factor);
      model.intercept -= model.slopes.back() * scalings[index].centre;
    }
    return model;
  }

  Values unscaled_errors(const Matrix& covariance) const {
    Values errors(columns.size());
    Values intercept(columns.size(), 1);
    for (std::size_t index = 1; index < columns.size(); ++index) {
      const auto [centre, factor] = scalings[index - 1];
      errors[index] = std::sqrt(covariance[index][index]) * factor;
      intercept[index] = -centre * factor;
    }
    errors[0] = std::sqrt(dot(intercept, combine(covariance, intercept)));
    return errors;
  }
};

struct LogisticState {
  Values coefficients;
  Values level_effects;
  Values log_odds;
  Matrix information;
};

// The level effects are eliminated from Newton's equations, which leaves one equation a column. Rounding in
// their solution slows the steps and does not move the point where they end.
void take_newton_step(const Problem& problem, Sample outcome, LogisticState& state) {
  const Values& ones = problem.columns.front();
  Values weights = logistic(state.log_odds);
  Values surprises(weights.size());
  for (std::size_t row = 0; row < weights.size(); ++row) {
    surprises[row] = outcome[row] - weights[row];
    weights[row] *= 1 - weights[row];
  }
  Values level_steps = problem.sums_by_level(surprises, ones);
  Values level_variances = problem.sums_by_level(weights, ones);
  for (std::size_t level = 0; level < problem.levels; ++level) {
    level_variances[level] = 1 / (level_variances[level] + problem.shrinkage.levels);
    level_steps[level] -= problem.shrinkage.levels * state.level_effects[level];
    level_steps[level] *= level_variances[level];
  }
  Matrix by_level;
  for (const Values& column : problem.columns) by_level.push_back(problem.sums_by_level(column, weights));
  const Matrix absorbed = cross_products(by_level, level_variances);

  Values gradient = project(problem.columns, surprises);
  state.information = cross_products(problem.columns, weights);
  for (std::size_t a = 0; a < gradient.size(); ++a) {
    const double penalty = a == 0 ? 0 : problem.shrinkage.columns;
    gradient[a] -= penalty * state.coefficients[a] + dot(by_level[a], level_steps);
    state.information[a][a] += penalty;
    for (std::size_t b = 0; b < gradient.size(); ++b) state.information[a][b] -= absorbed[a][b];
  }
  const Values step = solve_least_squares(state.information, gradient).coefficients;
  std::ranges::transform(state.coefficients, step, state.coefficients.begin(), std::plus{});
  const Values taken = combine(by_level, step);
  for (std::size_t level = 0; level < problem.levels; ++level)
    state.level_effects[level] += level_steps[level] - taken[level] * level_variances[level];
}

LogisticState solve_logistic(const Problem& problem, Sample target) {
  constexpr int max_steps = 50;
  constexpr double settled = 1e-7;
  // Keeps the weights above zero when the classes are separated.
  constexpr double max_log_odds = 20;

  LogisticState state{Values(problem.columns.size()), Values(problem.levels), Values(target.size())};
  double change = 1;
  for (int step = 0; step < max_steps && change > settled; ++step) {
    take_newton_step(problem, target, state);
    const Values linear = combine(problem.columns, state.coefficients);
    change = 0;
    for (std::size_t row = 0; row < target.size(); ++row) {
      const double effect = problem.level.empty() ? 0 : state.level_effects[problem.level[row]];
      const double next = std::clamp(linear[row] + effect, -max_log_odds, max_log_odds);
      change = std::max(change, std::abs(next - std::exchange(state.log_odds[row], next)));
    }
  }
  return state;
}

}  // namespace

// Taking the right part of each level's mean out of every variable leaves a problem whose solution is
// that of the model with penalised level effects.
LinearModel fit_linear(const Design& design, Sample outcome, const Rows& rows, Shrinkage shrinkage) {
  const Problem problem(design, rows, shrinkage);
  const Values& ones = problem.columns.front();
  const Values sizes = problem.sums_by_level(ones, ones);
  const auto transform = [&](const Values& values) {
    Values offsets = problem.sums_by_level(values, ones);
    for (std::size_t level = 0; level < offsets.size(); ++level) {
      const double size = sizes[level];
      if (size > 0) offsets[level] *= (1 - std::sqrt(shrinkage.levels / (size + shrinkage.levels))) / size;
    }
    // The rows at the end are the ridge's.
    Values result(values.size() + problem.columns.size());
    for (std::size_t row = 0; row < values.size(); ++row)
      result[row] = values[row] - (offsets.empty() ? 0 : offsets[problem.level[row]]);
    return result;
  };
  Matrix columns;
  for (std::size_t index = 0; index < problem.columns.size(); ++index) {
    columns.push_back(transform(problem.columns[index]));
    if (index > 0) columns.back()[rows.size() + index] = std::sqrt(shrinkage.columns);
  }
  Values residuals = pick(outcome, rows);
  const Values coefficients = solve_least_squares(columns, transform(residuals)).coefficients;

  std::ranges::transform(residuals, combine(problem.columns, coefficients), residuals.begin(), std::minus{});
  Values level_effects = problem.sums_by_level(residuals, ones);
  for (std::size_t level = 0; level < problem.levels; ++level)
    level_effects[level] /= sizes[level] + shrinkage.levels;
  return problem.unscaled(coefficients, std::move(level_effects));
}

LinearModel fit_logistic(const Design& design, Sample outcome, const Rows& rows, Shrinkage shrinkage) {
  const Problem problem(design, rows, shrinkage);
  const LogisticState state = solve_logistic(problem, pick(outcome, rows));
  return problem.unscaled(state.coefficients, state.level_effects);
}

Values logistic_errors(const Design& design, Sample outcome, const Rows& rows) {
  const Problem problem(design, rows, {});
  return problem.unscaled_errors(inverse_of(solve_logistic(problem, pick(outcome, rows)).information));
}

Values predict(const LinearModel& model, const Design& design, std::size_t count) {
  Values values = combine(design.columns, model.slopes);
  values.resize(count);
  for (std::size_t row = 0; row < count; ++row)
    values[row] += model.intercept + (design.level.empty() ? 0 : model.level_effects[design.level[row]]);
  return values;
}

double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

Values logistic(Values log_odds) {
  for (double& value : log_odds) value = logistic(value);
  return log_odds;
}

double logit(double chance) { return std::log(chance / (1 - chance)); }

}  // namespace cera
