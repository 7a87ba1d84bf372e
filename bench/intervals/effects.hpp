#pragma once

#include "intervals/checks.hpp"
#include "intervals/world.hpp"

// The intervals that compare the groups. Each one's estimand is worked out from the true chances.

namespace cera {

struct Populations {
  const World& of_all_sources;
  // Empty where there is one source.
  World of_these_sources;
};

Checks check_effects(const Scenario& scenario, const World& forum, const Populations& populations,
                     const Study& study);

}  // namespace cera
