#include "stats/lasso.hpp"

#include <algorithm>

#include "stats/cross_fitting.hpp"
#include "stats/summary.hpp"

namespace cera {
namespace {

struct Moments {
  std::vector<Scaling> scalings;
  Matrix correlations;
  Values with_outcome;
};

Moments moments_of(Matrix columns, Sample outcome) {
  const double n = outcome.size();
  Moments moments{standardise(columns), cross_products(columns), project(columns, outcome)};
  for (std::size_t index = 0; index < columns.size(); ++index) {
    moments.scalings[index].factor *= std::sqrt(n / (n - 1));
    moments.with_outcome[index] /= std::sqrt(n * (n - 1));
    for (double& value : moments.correlations[index]) value /= n - 1;
  }
  return moments;
}

// Coordinate descent, from the slopes that it is given.
void descend(const Moments& moments, double lambda, double tolerance, Values& slopes) {
  constexpr int max_sweeps = 100'000;
  double change = INFINITY;
  for (int sweep = 0; sweep < max_sweeps && change > tolerance; ++sweep) {
    change = 0;
    for (std::size_t index = 0; index < slopes.size(); ++index) {
      const double free =
          slopes[index] + moments.with_outcome[index] - dot(moments.correlations[index], slopes);
      const double next = std::abs(free) > lambda ? free - std::copysign(lambda, free) : 0;
      change = std::max(change, std::abs(next - slopes[index]));
      slopes[index] = next;
    }
  }
}

}  // namespace

double largest_lambda(const Matrix& columns, Sample outcome) {
  double largest = 0;
  for (const double value : moments_of(columns, outcome).with_outcome)
    largest = std::max(largest, std::abs(value));
  return largest;
}

std::vector<LinearModel> fit_lasso(const Matrix& columns, Sample outcome, Sample lambdas) {
  const Moments moments = moments_of(columns, outcome);
  const double tolerance = 1e-12 * std::sqrt(variance(outcome));
  Values slopes(columns.size());
  std::vector<LinearModel> models;
  for (const double lambda : lambdas) {
    descend(moments, lambda, tolerance, slopes);
    LinearModel& model = models.emplace_back(LinearModel{mean(outcome), slopes});
    for (std::size_t index = 0; index < slopes.size(); ++index) {
      model.slopes[index] *= moments.scalings[index].factor;
      model.intercept -= model.slopes[index] * moments.scalings[index].centre;
    }
  }
  return models;
}

Values cross_validate_lasso(const Matrix& columns, Sample outcome, Sample lambdas,
                            const std::vector<std::size_t>& fold) {
  Values errors(lambdas.size());
  for_each_fold(fold, 1, [&](const Rows& training, const Rows& held_out) {
    const std::vector<LinearModel> models =
        fit_lasso(pick(columns, training), pick(outcome, training), lambdas);
    const Design unseen{pick(columns, held_out)};
    for (std::size_t index = 0; index < models.size(); ++index) {
      const Values predicted = predict(models[index], unseen, held_out.size());
      for (std::size_t row = 0; row < held_out.size(); ++row)
        errors[index] += square(outcome[held_out[row]] - predicted[row]) / outcome.size();
    }
  });
  return errors;
}

}  // namespace cera
