#include "sources/numbered_json.hpp"

#include <re2/re2.h>

#include <utility>

#include "base/text.hpp"

namespace cera {
namespace {

struct Restorer {
  Stream& input;
  std::size_t next_line;
  bool in_string = false;
  bool escaped = false;
  std::string digits;

  // A line's number is followed by its indentation or a bracket; a value's own digits by "," or ".".
  void end_digits(char next, std::string& text) {
    const std::string number = std::to_string(next_line);
    if (digits.ends_with(number) && next != ',' && next != '.') {
      digits.replace(digits.size() - number.size(), number.size(), "\n");
      ++next_line;
    }
    text += digits;
    digits.clear();
  }

  bool operator()(std::string& text) {
    const std::string_view chunk = input.peek(1);
    if (chunk.empty()) end_digits('\n', text);
    for (const char c : chunk) {
      if (!in_string && is_digit(c)) {
        if (digits.size() > Stream::chunk_size) text += std::exchange(digits, "");
        digits += c;
        continue;
      }
      if (!digits.empty()) end_digits(c, text);
      if (c == '"' && !escaped) in_string = !in_string;
      escaped = c == '\\' && !escaped;
      if (c != '\n' && c != '\r') text += c;
    }
    input.consume(chunk.size());
    return !chunk.empty();
  }
};

}  // namespace

std::optional<Stream> without_line_numbers(Stream& input) {
  constexpr std::size_t max_header = 4096;
  static const RE2 start(R"((?m)^ *(\d{1,9})([\[{])\s*(\d{1,9})\s)", RE2::Latin1);
  const std::string_view head = input.peek(max_header).substr(0, max_header);
  std::size_t first = 0;
  std::size_t second = 0;
  re2::StringPiece bracket;
  if (!RE2::PartialMatch(head, start, &first, &bracket, &second) || second != first + 1) return std::nullopt;
  input.consume(bracket.data() - head.data());
  return Stream(Restorer{input, second});
}

}  // namespace cera
