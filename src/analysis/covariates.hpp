#pragma once

#include "analysis/study.hpp"
#include "stats/regression.hpp"

namespace cera {

// What is known of a thread when it is posted. Views, likes and replies come later, and are never here.
struct Covariates {
  Design design;
  std::vector<std::string> names;
  // Those with a column of their own in the design, by name, for checking balance.
  std::vector<std::pair<std::string, std::size_t>> main_columns;
  // Each says which covariate was dropped, and why.
  Notes dropped;
  bool has_mediators = false;
};

// Length, code and trace may be mediators: a GPU problem can be the reason for a long question with a trace.
Covariates build_covariates(const Selection& rows, const Group& group, bool with_mediators);

}  // namespace cera
