// Each fast path against a slow way that is plainly right.

#include <algorithm>

#include "base/packed_text.hpp"
#include "base/text.hpp"
#include "diagnose/phrase_set.hpp"
#include "diagnose/wording.hpp"
#include "findings/tokens.hpp"
#include "support/property.hpp"

namespace cera {
namespace {

std::string any_text_of(std::string_view alphabet, std::size_t limit) {
  std::string text(any_below(limit), ' ');
  for (char& c : text) c = alphabet[any_below(alphabet.size())];
  return text;
}

std::string slowly_squeezed(std::string_view text) {
  std::string squeezed = lowercase(text);
  std::erase_if(squeezed, [](char c) { return contains(" \t\n'\"`*", {&c, 1}); });
  return squeezed;
}

TEST(Property, PhrasesAreFoundWhereverAPlainSearchFindsThem) {
  check_property([] {
    // Digits, so that no match is refused for starting inside a word.
    const std::string text = any_text_of("01 '\n*", 200);
    for (int count = 0; count < 20; ++count) {
      const std::string phrase = "1" + any_text_of("01 `", 22);
      const bool is_there = contains(slowly_squeezed(text), slowly_squeezed(phrase));
      RC_ASSERT(PhraseSet({phrase, "never there"}).has_any_in(text) == is_there);
      RC_ASSERT(Wording(phrase).find(SearchText(text)).has_value() == is_there);
    }
  });
}

TEST(Property, WordsOfAnyLengthGiveTheKeyOfTheirLowerCase) {
  check_property([] {
    // The signs are the neighbours of the letters in ASCII, and a letter's byte with the top bit set.
    constexpr std::array<std::string_view, 6> between{" ", "@ ", "[", "`", "{  ", "\xc3\xa1"};
    std::string sentence;
    std::vector<std::uint64_t> expected;
    for (std::size_t count = any_below(12); count > 0; --count) {
      const std::string word = "z" + any_text_of("azAZm", 26);
      sentence.append(between.at(any_below(between.size()))).append(word);
      expected.push_back(key_of(lowercase(word)));
    }
    std::vector<std::uint64_t> keys;
    append_tokens(sentence, keys);
    RC_ASSERT(keys == expected);
  });
}

}  // namespace
}  // namespace cera
