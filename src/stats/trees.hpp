#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "stats/regression.hpp"

// Gradient-boosted trees, by XGBoost, on one thread. They learn what an earlier model leaves over.

namespace cera {

enum class Loss { squared, logistic };

struct TreePlan {
  Loss loss = Loss::squared;
  int depth = 4;
  double learning_rate = 0.15;
  // The least sum of second derivatives in a leaf: rows for the squared loss, about a fifth of them
  // otherwise.
  double min_leaf_weight = 20;
  double share_of_columns = 1;
  // Growth stops once `patience` rounds have not helped the rows held back, and the best round is kept.
  int min_rounds = 3;
  int max_rounds = 200;
  int patience = 6;
  std::uint64_t seed = 0;
};

// Every part has an entry for each row. An unknown value in a column is allowed.
struct TreeData {
  const Matrix& columns;
  Sample target;
  // The earlier model's predictions, as log odds for the logistic loss.
  Sample start;
};

// One object is for one thread at a time.
class Trees {
 public:
  static Trees grow(const TreeData& data, const Rows& training, const Rows& held_back, const TreePlan& plan);
  // Throws Error at bytes that this XGBoost cannot read.
  static Trees load(std::string_view bytes);

  std::string save() const;
  // `start`, with the trees' corrections.
  Values correct(const Matrix& columns, Sample start) const;

 private:
  explicit Trees(void* booster);

  std::shared_ptr<void> booster_;
};

}  // namespace cera
