#pragma once

#include "analysis/study.hpp"

namespace cera {

struct MethodEstimate {
  std::string method;
  std::string label;
  Interval interval;
};

struct Balance {
  std::string covariate;
  // Standardised differences between the groups, before and after weighting.
  double before = unknown;
  double after = unknown;
};

struct PropensityBin {
  double from = 0;
  double to = 0;
  std::size_t treated = 0;
  std::size_t control = 0;
};

struct Overlap {
  double clip = unknown;
  std::size_t clipped = 0;
  // When many are clipped, they are left out of the adjusted estimates.
  std::size_t left_out = 0;
  double effective_treated = unknown;
  double effective_control = unknown;
  std::vector<PropensityBin> bins;
  std::vector<Balance> balance;
};

// Treated minus control, among the threads that were watched for a whole horizon, whatever their outcome.
struct Effects {
  std::size_t n = 0;
  std::size_t treated = 0;
  // The number of sources when intervals are clustered by source, and otherwise 0.
  std::size_t clusters = 0;
  // In the share resolved by the horizon.
  Interval headline;
  // In the hours spent unresolved, up to the horizon.
  Interval restricted_mean_hours;
  Interval replied_by_horizon;
  Interval first_reply_restricted_mean_hours;
  std::vector<MethodEstimate> methods;
  std::vector<std::string> covariates;
  Overlap overlap;
  std::string shortage;
};

Effects estimate_effects(const Selection& rows, const Study& study, Notes& notes);

// The headline alone, for a part of the corpus. Unknown where there is too little data.
Interval estimate_headline(const Selection& rows, const Study& study);

}  // namespace cera
