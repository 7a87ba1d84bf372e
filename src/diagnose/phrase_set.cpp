#include "diagnose/phrase_set.hpp"

#include <algorithm>

#include "base/packed_text.hpp"
#include "base/text.hpp"
#include "diagnose/wording.hpp"

namespace cera {
namespace {

// Only every third place of a text is tried, so a phrase is filed under its first three pieces.
constexpr std::size_t stride = 3;
constexpr std::size_t piece_size = packed_size - stride + 1;

std::uint64_t piece_of(std::string_view text) { return pack(text) << 8 * (packed_size - piece_size); }

}  // namespace

PhraseSet::PhraseSet(const std::vector<std::string>& phrases) : may_be_piece_(std::size_t{1} << place_bits) {
  std::string buffer;
  for (const std::string& phrase : phrases) {
    const std::string_view squeezed = squeeze(phrase, buffer);
    if (squeezed.size() < packed_size) {
      short_ones_.emplace_back(squeezed);
      continue;
    }
    for (std::size_t offset = 0; offset < stride; ++offset) {
      const std::uint64_t piece = piece_of(squeezed.substr(offset));
      may_be_piece_[place_of_key(piece, place_bits)] = 1;
      by_piece_.emplace(piece, Filed{std::string(squeezed), offset});
    }
  }
}

bool PhraseSet::has_any_in(std::string_view text) const {
  thread_local std::string buffer;
  // With room to read eight bytes at its last piece.
  if (buffer.size() < text.size() + packed_size) buffer.resize(text.size() + packed_size);
  const std::string_view squeezed = squeeze(text, buffer);
  const std::uint8_t* const may_be_piece = may_be_piece_.data();
  for (std::size_t at = 0; at + piece_size <= squeezed.size(); at += stride) {
    const std::uint64_t piece = piece_of({squeezed.data() + at, packed_size});
    if (may_be_piece[place_of_key(piece, place_bits)] == 0) [[likely]]
      continue;
    for (auto [entry, last] = by_piece_.equal_range(piece); entry != last; ++entry) {
      const auto& [phrase, offset] = entry->second;
      if (at >= offset && squeezed.substr(at - offset).starts_with(phrase)) return true;
    }
  }
  return std::ranges::any_of(short_ones_,
                             [&](const std::string& phrase) { return contains(squeezed, phrase); });
}

}  // namespace cera
