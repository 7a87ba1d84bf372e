#pragma once

#include <optional>
#include <string_view>

#include "diagnose/reasoning.hpp"

namespace cera {

// The numbers in PyTorch's out-of-memory message, in any of its wordings, as bytes.
struct MemoryFacts {
  std::optional<double> requested;
  std::optional<double> capacity;
  std::optional<double> free;
  // In live tensors.
  std::optional<double> allocated;
  // Held by PyTorch's allocator, and not in use.
  std::optional<double> cached;
  // All that this process holds, and all that others hold, where the message says.
  std::optional<double> this_process;
  std::optional<double> other_processes;
  // A cap from set_per_process_memory_fraction.
  std::optional<double> allowed;
};

MemoryFacts read_memory(std::string_view message);
Reasoning reason_about_memory(const MemoryFacts& memory);

}  // namespace cera
