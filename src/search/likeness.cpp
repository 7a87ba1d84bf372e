#include "search/likeness.hpp"

#include <algorithm>
#include <string>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace cera {

WordBag bag_of(std::string_view text, std::size_t least_length) {
  WordBag bag;
  std::string word;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    const char c = at < text.size() ? text[at] : ' ';
    if (is_letter(c) || is_digit(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80) {
      word += to_lower(c);
      continue;
    }
    const bool is_mask = c == '>' && at > word.size() && text[at - word.size() - 1] == '<';
    if (word.size() >= least_length && !is_mask) bag.push_back(hash_text(word));
    word.clear();
  }
  std::ranges::sort(bag);
  bag.erase(std::ranges::unique(bag).begin(), bag.end());
  return bag;
}

bool name_the_same(std::string_view a, std::string_view b) {
  const auto name_in = [](std::string_view message) {
    const std::size_t start = std::min(message.find(" '"), message.find(" \""));
    if (start == std::string_view::npos) return std::string_view();
    const std::string_view name =
        message.substr(start + 2, message.find(message[start + 1], start + 2) - start - 2);
    // Everybody's paths differ.
    return contains_any(name, {"/", "\\"}) ? std::string_view() : name;
  };
  return name_in(a).empty() || name_in(b).empty() || name_in(a) == name_in(b);
}

std::size_t count_shared(const WordBag& a, const WordBag& b) {
  return std::ranges::count_if(a, [&](std::uint64_t word) { return std::ranges::binary_search(b, word); });
}

double likeness(const WordBag& a, const WordBag& b) {
  const double shared = count_shared(a, b);
  return shared == 0 ? 0 : shared / (a.size() + b.size() - shared);
}

}  // namespace cera
