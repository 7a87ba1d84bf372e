#include "analysis/forecaster.hpp"

#include <fmt/core.h>

#include "base/wording.hpp"
#include "stats/summary.hpp"

namespace cera {

Forecaster::Chances Forecaster::predict(const Features::Set& features) const {
  const Values linear = cera::predict(logistic, {features.columns}, features.columns.front().size());
  const Values boosted = trees.correct(features.columns, features.columns.front());
  return {cera::logistic(linear), cera::logistic(boosted),
          cera::logistic(combine({linear, boosted}, Values{0.5, 0.5}))};
}

Forecaster train_forecaster(const Features::Set& features, Sample outcomes, std::uint64_t seed) {
  // Many columns say much the same, and would otherwise take large slopes of opposite signs.
  constexpr Shrinkage shrinkage{.columns = 20};
  const TreePlan plan{.loss = Loss::logistic,
                      .learning_rate = 0.08,
                      .min_leaf_weight = 20,
                      .share_of_columns = 0.4,
                      .patience = 12,
                      .seed = seed};
  Rows growing;
  Rows held_back;
  for (std::size_t row = 0; row < outcomes.size(); ++row) (row % 7 == 0 ? held_back : growing).push_back(row);
  // The trees start from the recent rate, since they cannot follow a rate beyond the range that they saw.
  return {fit_logistic({features.columns}, outcomes, first_rows(outcomes.size()), shrinkage),
          Trees::grow({features.columns, outcomes, features.columns.front()}, growing, held_back, plan)};
}

std::pair<Rows, Values> known_outcomes(const Selection& rows, const Target& target) {
  std::pair<Rows, Values> known;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const double outcome = outcome_of(*rows[index], target);
    if (!is_known(outcome)) continue;
    known.first.push_back(index);
    known.second.push_back(outcome);
  }
  return known;
}

std::string training_shortage(Sample outcomes) {
  constexpr std::size_t min_threads = 200;
  constexpr std::size_t min_of_each = 20;
  const auto met = static_cast<std::size_t>(sum(outcomes));
  if (outcomes.size() >= min_threads && std::min(met, outcomes.size() - met) >= min_of_each) return "";
  return needs(fmt::format(
      "{} threads to learn from, with {} of each outcome, and has {} that met it and {} that did not",
      min_threads, min_of_each, with_commas(met), with_commas(outcomes.size() - met)));
}

}  // namespace cera
