#pragma once

#include "analysis/study.hpp"
#include "stats/overlap.hpp"

namespace cera {

// What is known of a thread when it is posted. Views, likes and replies come later, and are never here.
struct Covariates {
  Design design;
  std::vector<std::string> names;
  // Those with a column of their own in the design.
  DesignNames main{.factor = "source or category"};
  // Each says which covariate was dropped, and why.
  Notes dropped;
  std::vector<std::string> mediators;
};

// Length, code and trace may be mediators: a GPU problem can be the reason for a long question with a trace.
Covariates build_covariates(const Selection& rows, const Group& group, bool with_mediators);

// Each thread's source and category as one factor, with the rare ones pooled. Empty if all share one level.
std::vector<std::size_t> place_levels(const Selection& rows);

}  // namespace cera
