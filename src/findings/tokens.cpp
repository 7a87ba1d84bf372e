#include "findings/tokens.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/packed_text.hpp"
#include "base/text.hpp"

namespace cera {
namespace {

bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }

std::size_t run_of(std::string_view text, bool (*belongs)(char)) {
  return std::ranges::find_if_not(text, belongs) - text.begin();
}

// The last bytes of what may end a sentence.
constexpr auto may_end_sentence = [] {
  std::array<bool, 256> table{};
  for (const std::string_view end : {"\n", ".", "!", "?", "。", "？", "！"})
    table[static_cast<unsigned char>(end.back())] = true;
  return table;
}();

bool ends_sentence(std::string_view prose, std::size_t at) {
  const std::string_view rest = prose.substr(at + 1);
  if (prose[at] == '\n')
    return rest.empty() || is_upper(rest[0]) || !is_letter(rest[0]) || prose[at - 1] == ':';
  if (prose[at] == '.' || prose[at] == '!' || prose[at] == '?') {
    const std::string_view before = prose.substr(0, at);
    const bool is_abbreviation =
        before.ends_with("e.g") || before.ends_with("i.e") || before.ends_with(" vs");
    return (rest.empty() || is_space(rest[0])) && !is_abbreviation;
  }
  const std::string_view through = prose.substr(0, at + 1);
  return static_cast<unsigned char>(prose[at]) >= 0x80 &&
         (through.ends_with("。") || through.ends_with("？") || through.ends_with("！"));
}

std::string_view link_kind(std::string_view link) {
  if (contains_any(link, {"/pull/", "/commit/", "/commits/", "/releases/", "/merge_requests/"}))
    return "#change";
  return contains(link, "/issues/") ? "#ref" : "#link";
}

bool is_commit_hash(std::string_view word) {
  return word.size() >= 7 && word.find_first_not_of("0123456789abcdef") == std::string_view::npos &&
         std::ranges::any_of(word, is_digit) && std::ranges::any_of(word, is_letter);
}

struct Token {
  std::string_view text;
  std::size_t length = 1;
};

// `rest` starts with a letter or a digit.
Token read_word(std::string_view rest, std::string& word) {
  if (rest.starts_with("http://") || rest.starts_with("https://")) {
    const std::string_view link = rest.substr(0, run_of(rest, [](char c) { return !is_space(c); }));
    return {link_kind(link), link.size()};
  }
  word.clear();
  std::size_t at = 0;
  while (at < rest.size()) {
    const std::size_t apostrophe = rest[at] == '\'' ? 1 : rest.substr(at).starts_with("’") ? 3 : 0;
    if (at + apostrophe == rest.size() || !is_alphanumeric(rest[at + apostrophe])) break;
    word += to_lower(rest[at + apostrophe]);
    at += apostrophe + 1;
  }
  if (!is_digit(word.back())) return {is_commit_hash(word) ? "#change" : std::string_view(word), at};
  const std::size_t letters = run_of(word, is_letter);
  if (at + 1 < rest.size() && rest[at] == '.' && is_digit(rest[at + 1])) {
    // The name in "torch1.8" is a word of its own.
    if (letters > 1) return {std::string_view(word).substr(0, letters), letters};
    return {"#version", at + run_of(rest.substr(at), [](char c) { return is_digit(c) || c == '.'; })};
  }
  if (is_commit_hash(word)) return {"#change", at};
  return {letters == 0 ? "#number" : std::string_view(word), at};
}

struct Letters {
  std::uint64_t key = 0;
  std::size_t length = 0;
};

// Those at the start, eight at a time: a branch for each letter would be mispredicted once a word.
Letters read_letters(std::string_view rest) {
  constexpr std::uint64_t each = 0x0101010101010101;
  Letters letters;
  for (std::size_t count = packed_size; count == packed_size; rest.remove_prefix(count)) {
    const std::uint64_t bytes = pack(rest);
    const std::uint64_t lower = (bytes | 0x20 * each) & 0x7f * each;
    // The top bit of each byte that is before "a", past "z" or not ASCII.
    const std::uint64_t others =
        (~(lower + (0x80 - 'a') * each) | (lower + (0x7f - 'z') * each) | bytes) & 0x80 * each;
    count = std::countr_zero(others) / 8;
    const std::uint64_t before_others = ((others & -others) >> 7U) - 1;
    letters = {extend_key(letters.key, lower & before_others), letters.length + count};
  }
  return letters;
}

// After letters, these may carry the word on: a digit, an apostrophe of either kind, or a link's colon.
bool may_carry_on(char c) { return is_digit(c) || c == '\'' || c == "’"[0] || c == ':'; }

Token read_sign(std::string_view rest) {
  const auto name_length = [&](std::size_t sign) {
    return sign +
           run_of(rest.substr(sign), [](char c) { return is_alphanumeric(c) || c == '-' || c == '_'; });
  };
  const char next = rest.size() > 1 ? rest[1] : ' ';
  switch (rest[0]) {
    case ',':
    case ';':
    case ':':
      return {","};
    case '=':
      return {next == '=' ? "" : "#assign", next == '=' ? 2U : 1U};
    case '#':
      return is_digit(next) ? Token{"#ref", name_length(1)} : Token{};
    case '@':
      return {"", name_length(1)};
    case '-':
      return next == '-' && rest.size() > 2 && is_letter(rest[2]) ? Token{"#flag", 2} : Token{};
    case '.':
      return rest.starts_with(".cuda(") || rest.starts_with(".cpu(") ? Token{"#call_cuda"} : Token{};
    default:
      if (rest.starts_with("，")) return {",", 3};
      const auto lead = static_cast<unsigned char>(rest[0]);
      return lead >= 0xE4 && lead <= 0xE9 && rest.size() >= 3 ? Token{rest.substr(0, 3), 3} : Token{};
  }
}

}  // namespace

std::vector<std::string_view> split_sentences(std::string_view prose) {
  std::vector<std::string_view> sentences;
  for (std::size_t start = 0, at = 0; at < prose.size(); ++at) {
    while (at + 1 < prose.size() && !may_end_sentence[static_cast<unsigned char>(prose[at])]) ++at;
    if (at + 1 < prose.size() && (at == 0 || !ends_sentence(prose, at))) continue;
    const std::string_view sentence = trim(prose.substr(start, at + 1 - start));
    // The number of a list's item belongs to the item.
    if (sentence.size() <= 3 && !sentence.empty() && is_digit(sentence[0]) && at + 1 < prose.size()) continue;
    if (!sentence.empty()) sentences.push_back(sentence);
    start = at + 1;
  }
  return sentences;
}

void append_tokens(std::string_view sentence, std::vector<std::uint64_t>& keys) {
  std::string word;
  while (!sentence.empty()) {
    const auto [key, length] = read_letters(sentence);
    const char next = length < sentence.size() ? sentence[length] : '.';
    if (length > 0 && !may_carry_on(next)) {
      keys.push_back(key);
      sentence.remove_prefix(length + (next == ' '));
      continue;
    }
    const Token token = is_alphanumeric(sentence[0]) ? read_word(sentence, word) : read_sign(sentence);
    if (!token.text.empty()) keys.push_back(key_of(token.text));
    sentence.remove_prefix(token.length);
    while (sentence.starts_with(' ')) sentence.remove_prefix(1);
  }
}

}  // namespace cera
