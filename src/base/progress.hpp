#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace cera {

// Told how far a stage of long work has come. A total of 0 is unknown.
using Progress = std::function<void(std::string_view stage, std::uint64_t done, std::uint64_t total)>;

inline void no_progress(std::string_view /*stage*/, std::uint64_t /*done*/, std::uint64_t /*total*/) {}

}  // namespace cera
