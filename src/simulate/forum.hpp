#pragma once

#include <functional>

#include "thread/thread.hpp"

namespace cera {

struct ForumPlan {
  std::size_t threads = 6000;
  // What being about GPUs adds to every thread's chance of resolution within `simulated_horizon_hours`.
  // Between -0.1 and 0.1, where it is exact.
  double effect = -0.08;
  std::uint64_t seed = 1;
};

inline constexpr std::string_view simulated_host = "simulated.example";
inline constexpr double simulated_horizon_hours = 168;

std::vector<Category> simulated_categories();

// A Discourse forum over three years. GPU questions gather in the categories that resolve most, and more
// often hold code, so the raw difference is not the effect.
void simulate_forum(const ForumPlan& plan, const std::function<void(Thread)>& visit);

}  // namespace cera
