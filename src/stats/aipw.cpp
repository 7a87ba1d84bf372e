#include "stats/aipw.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "base/parallel.hpp"
#include "stats/distributions.hpp"
#include "stats/summary.hpp"

namespace cera {
namespace {

Values out_of_fold(const Design& design, const CrossFitting& fitting,
                   const std::function<LinearModel(Rows training)>& fit) {
  Values predictions(fitting.fold.size());
  parallel_for(std::ranges::max(fitting.fold) + 1, fitting.jobs, [&](std::size_t fold) {
    Rows training;
    for (std::size_t row = 0; row < fitting.fold.size(); ++row) {
      if (fitting.fold[row] != fold) training.push_back(row);
    }
    const LinearModel model = fit(std::move(training));
    for (std::size_t row = 0; row < fitting.fold.size(); ++row) {
      if (fitting.fold[row] == fold) predictions[row] = predict(model, design, row);
    }
  });
  return predictions;
}

}  // namespace

Propensity fit_propensity(const Design& design, Sample treated, const CrossFitting& fitting) {
  Propensity propensity{out_of_fold(design, fitting, [&](const Rows& training) {
    return fit_logistic(design, treated, training, fitting.shrinkage);
  })};
  for (double& value : propensity.chance) {
    const double chance = logistic(value);
    value = std::clamp(chance, fitting.clip, 1 - fitting.clip);
    propensity.clipped += value != chance;
  }
  return propensity;
}

Values aipw_scores(const Design& design, Sample treated, Sample outcome, const Propensity& propensity,
                   const CrossFitting& fitting) {
  const auto predict_arm = [&](double arm) {
    return out_of_fold(design, fitting, [&](Rows training) {
      std::erase_if(training, [&](std::size_t row) { return treated[row] != arm; });
      return fit_linear(design, outcome, training, fitting.shrinkage);
    });
  };
  const Values if_control = predict_arm(0);
  const Values if_treated = predict_arm(1);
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
