#pragma once

#include "analysis/features.hpp"
#include "stats/trees.hpp"

namespace cera {

// The model that cera predicts with: the mean of a logistic regression's log odds and boosted trees'.
struct Forecaster {
  LinearModel logistic;
  Trees trees;

  struct Chances {
    Values logistic;
    Values trees;
    Values blend;
  };

  Chances predict(const Features::Set& features) const;
};

// Rates drift, so threads older than the latest so many add time and nothing else.
inline constexpr std::size_t max_training_threads = 40'000;

Forecaster train_forecaster(const Features::Set& features, Sample outcomes, std::uint64_t seed);

// The places in `rows` of the threads whose outcome is known, and those outcomes.
std::pair<Rows, Values> known_outcomes(const Selection& rows, const Target& target);

// Empty if there is enough to learn from.
std::string training_shortage(Sample outcomes);

}  // namespace cera
