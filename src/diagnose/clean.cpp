#include "diagnose/clean.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace cera {
namespace {

using re2::LazyRE2;
using re2::StringPiece;

void remove_colours(std::string& text) {
  // Also as escaped in JSON, as a Windows console shows it, and with the escape byte lost.
  static const LazyRE2 codes{
      R"((?:\x1b|\\u001[bB]|\\x1[bB]|\\033|\\e|\^\[|←|␛|\x{fffd})\[[0-9;?]*[A-Za-z]|\[(?:\d{1,3};){0,8}\d{1,3}m|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\))"};
  if (contains(text, "[") || contains(text, "\x1b")) RE2::GlobalReplace(&text, *codes, "");
}

void undo_typography(std::string& text) {
  static const LazyRE2 link{R"(\[([^\[\]]*)\]\((?:vscode|file|https?|command)[^)]*\))"};
  static const LazyRE2 bold{R"((^|[\s:])\*\*([^*\s][^*]*)\*\*)"};
  if (std::ranges::any_of(text, [](char c) { return static_cast<unsigned char>(c) >= 0x80; })) {
    for (const auto& [fancy, plain] : {std::pair("“", "\""),
                                       {"”", "\""},
                                       {"‘", "'"},
                                       {"’", "'"},
                                       {"\u00a0", " "},
                                       {"—", "--"},
                                       {"–", "--"},
                                       {"：", ": "},
                                       {"\u200b", ""}}) {
      if (contains(text, fancy)) text = replace_all(text, fancy, plain);
    }
  }
  if (contains(text, "](")) RE2::GlobalReplace(&text, *link, "\\1");
  if (contains(text, "**")) RE2::GlobalReplace(&text, *bold, "\\1\\2");
  std::erase(text, '\0');
}

Level level_named(std::string_view name) {
  if (name.empty()) return Level::none;
  switch (to_lower(name[0])) {
    case 'e':
    case 'f':
    case 'c':
      return Level::error;
    case 'w':
      return Level::warning;
    default:
      return Level::info;
  }
}

bool take_process(StringPiece& text, CleanLine& line) {
  static const LazyRE2 rank{R"( ?(?:\[(?:rank|default|Rank )(\d{1,6})\]:?|\[\d+,(\d{1,6})\]<std\w+>:) ?)"};
  static const LazyRE2 actor{R"( ?\([^()]{0,60}(?:\([^()]*\))? ?pid=(\d+)[^()]*\) ?)"};
  static const LazyRE2 slurm{R"( {0,3}(\d{1,4}): )"};
  static const LazyRE2 nccl{R"(([\w.-]+:\d+):\d+ \[\d+\] )"};
  std::string first;
  std::string second;
  const bool is_rank = RE2::Consume(&text, *rank, &first, &second) ||
                       (line.process.empty() && !line.is_stamped && RE2::Consume(&text, *slurm, &first));
  if (is_rank) line.rank = static_cast<int>(*parse_integer(first + second));
  if (!is_rank && !RE2::Consume(&text, *actor, &first) && !RE2::Consume(&text, *nccl, &first)) return false;
  line.process = first + second;
  return true;
}

bool take_logger(StringPiece& text, CleanLine& line) {
  static const LazyRE2 levelled{
      // vLLM
      R"((?:(ERROR|WARNING|INFO|DEBUG|CRITICAL) \d\d-\d\d [\d:.]+ \[?[\w./-]+:\d+\]:?)"
      // glog, PyTorch's and TensorFlow's
      R"(|\[?([IWEF])(?:\d{3,8} [\d:.]+ +(?:\d+ )?| )[\w./\\:+-]+:\d+\])"
      // llama.cpp
      R"(|\d+\.\d\d\.\d{3}\.\d{3} ([DIWE]))"
      // Python's logging
      R"(|(ERROR|WARNING|INFO|DEBUG|CRITICAL):[\w.]+:)"
      R"(|(?:[-|] )?(?:[\w.]+ [-|] )?(?:\[ ?(ERROR|WARN(?:ING)?|INFO|DEBUG|CRITICAL|FATAL|error|warning|info) *\]:?|(ERROR|WARN(?:ING)?|INFO|DEBUG|CRITICAL|FATAL)(?::| +[-|]|\t| )))"
      R"()[ \t]?)"};
  std::array<std::string, 6> names;
  if (!RE2::Consume(&text, *levelled, names.data(), &names[1], &names[2], &names[3], &names[4], &names[5]))
    return false;
  line.level = std::max(line.level, level_named(join(names, "")));
  line.is_stamped = true;
  return true;
}

bool take_stamp(StringPiece& text, CleanLine& line) {
  static const LazyRE2 stamp{
      R"((?:\[?(?:\d{4}[-/]\d\d[-/]\d\d|\d\d/\d\d/\d{4})[T _]\d\d:\d\d(?::\d\d)?(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]?:?|\[?\d\d:\d\d:\d\d(?:[.,]\d+)?\]?)(?: \|)?[ \t]?)"};
  // Compose, Kubernetes, Docker's builder, a forum's quotation, a group of exceptions, a progress bar.
  static const LazyRE2 other{
      R"([a-z][\w.]*(?:[-_][\w.]+)+ +\| ?|std(?:out|err)(?::| [FP]) |#\d+ \d+\.\d+ |\[\d{3,7}\] |\d+\.\d+s? (?:\d+ )?|> ?| +[|+] |[A-Z]{5,}: )"
      R"(|.{0,120}?\d+%\|[^|]*\| *[\d.]+\w*/[\d.]+\w* \[[^\]]*\])"};
  const StringPiece before = text;
  if (RE2::Consume(&text, *stamp)) {
    // A container's runtime stamps every line, a wrapped message's too.
    line.is_stamped |= !before.substr(0, before.size() - text.size()).ends_with("Z ");
    return true;
  }
  return !before.starts_with(">>>") && RE2::Consume(&text, *other);
}

CleanLine take_prefixes(std::string_view whole) {
  constexpr int max_prefixes = 8;
  CleanLine line;
  StringPiece text(whole);
  for (int count = 0; count < max_prefixes; ++count) {
    if (!take_process(text, line) && !take_logger(text, line) && !take_stamp(text, line)) break;
  }
  line.text = text;
  line.text.erase(line.text.find_last_not_of(" \t") + 1);
  return line;
}

void unescape_breaks(std::string& text) {
  if (!contains(text, "\\n") || !contains_any(text, {"Traceback (most", "\\n  File "})) return;
  text = replace_all(replace_all(replace_all(text, "\\\\", "\x01"), "\\n", "\n"), "\\\"", "\"");
  std::ranges::replace(text, '\x01', '\\');
}

// A header or a frame always starts a line. This also parts them from any prefix that is not known.
void unflatten(std::string& text) {
  static const LazyRE2 start{
      R"(([^\s│╭┌─*`"]\s*?)(\b(?:Original )?Traceback \(most recent call last\):| *File "[^"]+", line \d+|The above exception was|During handling of))"};
  static const LazyRE2 end{R"((File "[^"]+", line \d+.*?[^\w.\n])((?:\w+\.)*\w+(?:Error|Exception): ))"};
  if (!contains_any(text, {"Traceback (most", "\", line "})) return;
  for (int pass = 0; pass < 2; ++pass) RE2::GlobalReplace(&text, *start, "\\1\n\\2");
  RE2::GlobalReplace(&text, *end, "\\1\n\\2");
}

}  // namespace

std::vector<CleanLine> clean_line(std::string_view raw) {
  std::string text = to_valid_utf8(raw);
  remove_colours(text);
  undo_typography(text);
  CleanLine whole = take_prefixes(text);
  unescape_breaks(whole.text);
  unflatten(whole.text);
  if (!contains(whole.text, "\n")) return {std::move(whole)};
  std::vector<CleanLine> lines;
  for (const std::string_view part : split(whole.text, '\n')) {
    lines.push_back({std::string(part), whole.process, whole.rank, whole.level, whole.is_stamped});
  }
  return lines;
}

}  // namespace cera
