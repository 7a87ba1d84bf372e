#include "findings/remedy_tally.hpp"

#include <algorithm>
#include <tuple>

namespace cera {

void RemedyTally::add(std::optional<Outcome> outcome, std::optional<Remedy> remedy, bool is_resolved) {
  ++threads;
  resolved += is_resolved;
  read += outcome.has_value();
  confirmed += outcome == Outcome::confirmed;
  suggested += outcome == Outcome::suggested;
  if (!remedy) return;
  auto count = std::ranges::find(remedies, *remedy, &RemedyCount::remedy);
  if (count == remedies.end()) count = remedies.insert(count, {*remedy});
  ++(outcome == Outcome::confirmed ? count->confirmed : count->suggested);
  std::ranges::sort(remedies, std::greater{}, [](const RemedyCount& one) {
    return std::tuple(one.confirmed, one.suggested, one.remedy);
  });
}

}  // namespace cera
