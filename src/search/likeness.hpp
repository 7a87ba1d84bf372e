#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace cera {

inline constexpr std::size_t least_word_length = 1;

// A text's distinct words, as sorted hashes. Masks such as <path> are no words.
using WordBag = std::vector<std::uint64_t>;

WordBag bag_of(std::string_view text, std::size_t least_length = least_word_length);

// Whether two messages could be about the same thing, judged by the first name that each puts in quotation
// marks. Signatures mask such names.
bool name_the_same(std::string_view a, std::string_view b);

std::size_t count_shared(const WordBag& a, const WordBag& b);
// Jaccard's: the share of all their words that both have.
double likeness(const WordBag& a, const WordBag& b);

// Whether the likeness of `bag` to that of `text` is at least `least`, but quicker.
bool is_alike(const WordBag& bag, std::string_view text, double least);

}  // namespace cera
