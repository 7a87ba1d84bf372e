#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include "base/hash.hpp"

namespace cera {

// The standard library's distributions differ between implementations; these do not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : seed_(seed) {}

  // In (0, 1).
  double uniform() { return (static_cast<double>(hash_pair(seed_, drawn_++) >> 12U) + 0.5) * 0x1p-52; }
  bool chance(double probability) { return uniform() < probability; }
  std::size_t below(std::size_t limit) { return static_cast<std::size_t>(uniform() * limit); }
  double normal() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return radius * std::cos(2 * std::numbers::pi * uniform());
  }

 private:
  std::uint64_t seed_;
  std::uint64_t drawn_ = 0;
};

}  // namespace cera
