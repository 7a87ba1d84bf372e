#pragma once

#include <span>
#include <string_view>

namespace cera {

// Feeds any bytes to one of our parsers. Throws std::logic_error if the result breaks a promise.
struct FuzzTarget {
  // Also that of its folder under seeds/.
  std::string_view name;
  void (*run)(std::string_view bytes);
};

std::span<const FuzzTarget> fuzz_targets();

}  // namespace cera
