#pragma once

#include "intervals/checks.hpp"
#include "intervals/world.hpp"

// The intervals that describe. Each one's estimand is the same figure in a far larger forum.

namespace cera {

// By kind, and then by what it is of.
using Described = std::map<std::pair<std::string, std::string>, Interval>;

// Waits are measured in `for_waits`. Summaries of the waits that have ended are measured in `as_seen`.
Described describe_forum(const World& for_waits, const World& as_seen, const Study& study);
// Its waits are not censored.
Described describe_population(const Scenario& scenario, Draw draw, const Study& study);

void check_descriptions(const Described& forum, const Described& population, Checks& checks);

}  // namespace cera
