#pragma once

#include "analysis/sensitivity.hpp"
#include "analysis/subgroups.hpp"
#include "stats/methods.hpp"

namespace cera {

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
  // The raw difference first, and then the headline.
  std::vector<MethodEstimate> methods;
  std::vector<std::string> covariates;
  // Those of the covariates that the group may itself cause.
  std::vector<std::string> mediators;
  Overlap overlap;
  std::vector<Subgroup> subgroups;
  Sensitivity sensitivity;
  std::string shortage;
};

Effects estimate_effects(const Selection& rows, const Study& study, Notes& notes);

}  // namespace cera
