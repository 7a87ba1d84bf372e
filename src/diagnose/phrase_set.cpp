#include "diagnose/phrase_set.hpp"

#include <algorithm>

#include "base/packed_text.hpp"
#include "base/text.hpp"
#include "diagnose/wording.hpp"

namespace cera {

PhraseSet::PhraseSet(const std::vector<std::string>& phrases) : may_start_(std::size_t{1} << place_bits) {
  std::string buffer;
  for (const std::string& phrase : phrases) {
    const std::string_view squeezed = squeeze(phrase, buffer);
    if (squeezed.size() < packed_size) {
      short_ones_.emplace_back(squeezed);
    } else {
      may_start_[place_of_key(pack(squeezed), place_bits)] = 1;
      by_start_.emplace(pack(squeezed), squeezed);
    }
  }
}

bool PhraseSet::has_any_in(std::string_view text) const {
  thread_local std::string buffer;
  const std::string_view squeezed = squeeze(text, buffer);
  const std::uint8_t* const may_start = may_start_.data();
  for (std::size_t at = 0; at + packed_size <= squeezed.size(); ++at) {
    const std::uint64_t start = pack({squeezed.data() + at, packed_size});
    if (may_start[place_of_key(start, place_bits)] == 0) [[likely]]
      continue;
    const auto [first, last] = by_start_.equal_range(start);
    if (std::any_of(first, last,
                    [&](const auto& entry) { return squeezed.substr(at).starts_with(entry.second); }))
      return true;
  }
  return std::ranges::any_of(short_ones_,
                             [&](const std::string& phrase) { return contains(squeezed, phrase); });
}

}  // namespace cera
