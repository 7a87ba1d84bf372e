#pragma once

#include "analysis/covariates.hpp"
#include "analysis/waits.hpp"
#include "stats/scores.hpp"

namespace cera {

inline constexpr std::size_t min_threads_per_group = 30;
inline constexpr std::size_t min_of_each_outcome = 10;

// The threads of one comparison, and their outcomes on one clock.
struct Cohort {
  Selection rows;
  Values treated;
  Values done_by_horizon;
  Values hours_waited;
  CrossFitting fitting;

  // These of the rows, clustered by source when they come from 20 sources or more.
  Population population(Rows chosen) const;
};

// Those of known group that were watched for a whole horizon, whatever their outcome.
Cohort gather(const Selection& rows, Clock clock, const Study& study);

// Folds come from the seed and the threads' ids.
CrossFitting fitting_for(const Selection& rows, Sample treated, const Study& study);

// Empty if there is enough to compare.
std::string shortage_of(const Cohort& cohort, const Study& study);

// The linear models of a cohort, which must outlive it.
struct Adjustment {
  const Cohort& cohort;
  Covariates covariates;
  Propensity propensity;
  // Where the groups overlap.
  Population population;

  Adjustment(const Cohort& threads, Covariates chosen);

  bool has_overlap() const;
  Observations observations(const Values& outcome) const {
    return {covariates.design, cohort.treated, outcome};
  }
  // Unknown without overlap.
  Estimate difference_in(const Values& outcome) const;
};

// The adjusted difference in the share resolved by the horizon. Unknown where there is too little data.
Interval estimate_headline(const Selection& rows, const Study& study);

}  // namespace cera
