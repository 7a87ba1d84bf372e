#include "search/likeness.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"

namespace cera {

namespace {

// Stops once `visit` returns false, and returns whether it came to the end.
bool for_each_word(std::string_view text, std::size_t least_length, const auto& visit) {
  std::uint64_t hash = 0;
  for (std::size_t at = 0, length = 0; at <= text.size(); ++at) {
    const char c = at < text.size() ? text[at] : ' ';
    if (is_letter(c) || is_digit(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80) {
      hash = hash * 257 + static_cast<unsigned char>(to_lower(c));
      ++length;
      continue;
    }
    const bool is_mask = c == '>' && at > length && text[at - length - 1] == '<';
    if (length >= least_length && !is_mask && !visit(hash)) return false;
    hash = length = 0;
  }
  return true;
}

void make_distinct(WordBag& bag) {
  std::ranges::sort(bag);
  bag.erase(std::ranges::unique(bag).begin(), bag.end());
}

}  // namespace

WordBag bag_of(std::string_view text, std::size_t least_length) {
  WordBag bag;
  bag.reserve(text.size() / 4);
  for_each_word(text, least_length, [&](std::uint64_t word) {
    bag.push_back(word);
    return true;
  });
  make_distinct(bag);
  return bag;
}

bool is_alike(const WordBag& bag, std::string_view text, double least) {
  // A few words that the bag lacks settle it, and most texts begin with those.
  thread_local WordBag foreign;
  foreign.clear();
  const auto may_still_be = [&](std::uint64_t word) {
    if (!std::ranges::binary_search(bag, word) && std::ranges::count(foreign, word) == 0)
      foreign.push_back(word);
    return bag.size() + 0.01 >= least * (bag.size() + foreign.size());
  };
  return for_each_word(text, least_word_length, may_still_be) && likeness(bag, bag_of(text)) >= least;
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
