#include "findings/title.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"

namespace cera {

std::string title_as_posted(std::string_view title) {
  static const std::string word =
      "(?:(?:self[- ]|partly |partially )?(?:re)?solved|fixed|closed|answered|done|duplicate|on "
      "hold|migrated)";
  static const RE2 mark("(?i)\\s*(?:[\\[({<*]+\\s*" + word + "\\b[^\\])}>*]{0,30}[\\])}>*]+:?|^" + word +
                        "\\s*[:!|-]+|^(?:re)?solved\\b|[:|-]+\\s*" + word +
                        "\\W*$|(?-i:\\b(?:RE)?SOLVED\\b)!*|[✅✔☑]\\x{FE0F}?)");
  std::string text(title);
  RE2::GlobalReplace(&text, mark, "");
  return std::string(trim(text));
}

std::vector<std::string> title_words(std::string_view title) {
  std::string text = lowercase(title_as_posted(title));
  std::ranges::replace_if(
      text, [](char c) { return !is_letter(c) && static_cast<unsigned char>(c) < 0x80; }, ' ');
  std::vector<std::string> words;
  for (const std::string_view word : split(text, ' ')) {
    if (word.size() > 1) words.emplace_back(word);
  }
  std::ranges::sort(words);
  words.erase(std::ranges::unique(words).begin(), words.end());
  return words;
}

}  // namespace cera
