#pragma once

#include <optional>
#include <vector>

#include "findings/remedy.hpp"

namespace cera {

struct RemedyCount {
  Remedy remedy = Remedy::less_memory;
  std::size_t confirmed = 0;
  std::size_t suggested = 0;
};

// What came of some threads.
struct RemedyTally {
  std::size_t threads = 0;
  // By the source's own mark.
  std::size_t resolved = 0;
  // Those whose outcome is known.
  std::size_t read = 0;
  std::size_t confirmed = 0;
  std::size_t suggested = 0;
  // The most often confirmed first. A fix whose text was not supplied is in none.
  std::vector<RemedyCount> remedies;

  void add(std::optional<Outcome> outcome, std::optional<Remedy> remedy, bool is_resolved);
};

}  // namespace cera
