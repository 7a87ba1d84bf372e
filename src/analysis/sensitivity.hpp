#pragma once

#include "analysis/cohort.hpp"
#include "stats/confounding.hpp"

namespace cera {

struct HorizonEstimate {
  double hours = 0;
  Interval difference;
};

struct Sensitivity {
  // Of a linear regression on the headline's threads and covariates.
  Robustness robustness;
  Interval risk_ratio;
  EValue e_value;
  // The headline for a made-up group, which the covariates predict as they do the real one. Its truth is 0.
  Interval placebo;
  std::vector<HorizonEstimate> horizons;
};

// `rows` are all the threads, since each horizon has its own cohort.
Sensitivity probe_headline(const Selection& rows, const Study& study, const Adjustment& adjustment,
                           const Outcomes& outcomes, Interval headline);

}  // namespace cera
