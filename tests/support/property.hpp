#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <functional>

namespace cera {

// With a fixed seed, unless $RC_PARAMS has another.
inline void check_property(const std::function<void()>& property) {
  ::setenv("RC_PARAMS", "seed=1 max_success=60", 0);
  EXPECT_TRUE(rc::check([&] { property(); }));
}

inline std::size_t any_below(std::size_t limit) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, limit));
}

}  // namespace cera
