#include "stats/aipw.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "base/parallel.hpp"
#include "stats/distributions.hpp"
#include "stats/summary.hpp"

namespace cera {
namespace {

void for_each_fold(const CrossFitting& fitting,
                   const std::function<void(const Rows& training, const Rows& held_out)>& work) {
  parallel_for(std::ranges::max(fitting.fold) + 1, fitting.jobs, [&](std::size_t fold) {
    Rows training;
    Rows held_out;
    for (std::size_t row = 0; row < fitting.fold.size(); ++row)
      (fitting.fold[row] == fold ? held_out : training).push_back(row);
    work(training, held_out);
  });
}

}  // namespace

Propensity fit_propensity(const Design& design, Sample treated, const CrossFitting& fitting) {
  Propensity propensity{Values(treated.size())};
  for_each_fold(fitting, [&](const Rows& training, const Rows& held_out) {
    const LinearModel model = fit_logistic(design, treated, training, fitting.shrinkage);
    for (const std::size_t row : held_out) propensity.chance[row] = predict(model, design, row);
  });
  for (double& value : propensity.chance) {
    const double chance = logistic(value);
    value = std::clamp(chance, fitting.clip, 1 - fitting.clip);
    propensity.clipped += value != chance;
  }
  return propensity;
}

Values aipw_scores(const Design& design, Sample treated, Sample outcome, const Propensity& propensity,
                   const CrossFitting& fitting) {
  Values if_control(treated.size());
  Values if_treated(treated.size());
  for_each_fold(fitting, [&](const Rows& training, const Rows& held_out) {
    // Each arm fits what a model of both leaves over. Without shrinkage that equals fitting the arms apart;
    // with it, a level that one arm lacks keeps its own rate, and not the average level's.
    const LinearModel shared = fit_linear(design, outcome, training, fitting.shrinkage);
    Values left_over(treated.size());
    for (const std::size_t row : training) left_over[row] = outcome[row] - predict(shared, design, row);
    for (const int arm : {0, 1}) {
      Rows own = training;
      std::erase_if(own, [&](std::size_t row) { return treated[row] != arm; });
      const LinearModel model = fit_linear(design, left_over, own, fitting.arm_shrinkage);
      for (const std::size_t row : held_out)
        (arm == 1 ? if_treated : if_control)[row] =
            predict(shared, design, row) + predict(model, design, row);
    }
  });
  Values scores = inverse_weights(treated, propensity);
  for (std::size_t row = 0; row < scores.size(); ++row) {
    const double surprise =
        treated[row] == 1 ? outcome[row] - if_treated[row] : if_control[row] - outcome[row];
    scores[row] = if_treated[row] - if_control[row] + scores[row] * surprise;
  }
  return scores;
}

Estimate mean_of_scores(Sample scores, const std::vector<std::size_t>& cluster) {
  const double n = scores.size();
  const double estimate = mean(scores);
  if (cluster.empty()) {
    const double se = std::sqrt(variance(scores) * (n - 1)) / n;
    return {interval_around(estimate, z95 * se), se, normal_p(estimate / se)};
  }
  Values excess(std::ranges::max(cluster) + 1);
  Values sizes(excess.size());
  for (std::size_t row = 0; row < scores.size(); ++row) {
    excess[cluster[row]] += scores[row] - estimate;
    sizes[cluster[row]] += 1;
  }
  double shifts = 0;
  for (std::size_t index = 0; index < excess.size(); ++index)
    shifts += square(excess[index] / (n - sizes[index]));
  const double df = excess.size() - 1.0;
  const double se = std::sqrt(shifts * df / excess.size());
  return {interval_around(estimate, student_95(df) * se), se, student_p(estimate / se, df)};
}

Values inverse_weights(Sample treated, const Propensity& propensity) {
  Values weights = propensity.chance;
  for (std::size_t row = 0; row < weights.size(); ++row) {
    weights[row] = 1 / (treated[row] == 1 ? weights[row] : 1 - weights[row]);
  }
  return weights;
}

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

}  // namespace cera
