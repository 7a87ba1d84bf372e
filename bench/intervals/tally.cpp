#include "intervals/tally.hpp"

#include <mutex>

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "intervals/descriptions.hpp"
#include "intervals/effects.hpp"

namespace cera {

Tally measure_coverage(const Scenario& scenario, std::size_t forums, std::size_t truth_multiple,
                       unsigned jobs) {
  const Study study{group_named("about_gpu")};
  // Scenarios must not share their luck.
  const std::uint64_t salt = hash_text(scenario.name);
  const Draw large{.threads = truth_multiple * scenario.threads, .seed = salt};
  const World population = draw_world(scenario, large);
  const bool has_one_source = scenario.sources == 1;
  const Described of_population = has_one_source ? describe_population(scenario, large, study) : Described();

  Tally tally;
  std::mutex mutex;
  parallel_for(forums, jobs, [&](std::size_t forum) {
    const std::uint64_t seed = hash_pair(salt, forum);
    const World world = draw_world(scenario, {scenario.threads, seed, seed + 1});
    // Only clustered intervals speak of other repositories than the forum's own.
    const Draw alike{std::min<std::size_t>(truth_multiple, 20) * scenario.threads, seed, seed + 2};
    Checks checks = check_effects(
        scenario, world, {population, has_one_source ? World() : draw_world(scenario, alike)}, study);
    check_descriptions(describe_forum(world, world, study),
                       has_one_source ? of_population : describe_population(scenario, alike, study), checks);
    const std::lock_guard lock(mutex);
    for (const auto& [kind, covers] : checks) {
      ++tally[kind].intervals;
      tally[kind].covering += covers;
    }
  });
  return tally;
}

}  // namespace cera
