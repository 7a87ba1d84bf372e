#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace cera {

// Tells whether a text holds any of many phrases, compared as in SearchText. RE2 can do this too, but spends
// a quarter of a second on building its automaton for the catalog's.
class PhraseSet {
 public:
  // No phrase may be empty once it is squeezed.
  explicit PhraseSet(const std::vector<std::string>& phrases);

  bool has_any_in(std::string_view text) const;

 private:
  static constexpr unsigned place_bits = 17;

  // Phrases that have eight bytes, by those. The table rules out nearly every place in a text.
  std::unordered_multimap<std::uint64_t, std::string> by_start_;
  std::vector<std::uint8_t> may_start_;
  std::vector<std::string> short_ones_;
};

}  // namespace cera
