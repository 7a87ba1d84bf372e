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

  struct Filed {
    std::string phrase;
    // Of the piece that it is filed under.
    std::size_t offset;
  };

  // Phrases of eight bytes or more. The table rules out nearly every place in a text.
  std::unordered_multimap<std::uint64_t, Filed> by_piece_;
  std::vector<std::uint8_t> may_be_piece_;
  std::vector<std::string> short_ones_;
};

}  // namespace cera
