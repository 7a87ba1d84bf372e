#include "sources/json_records.hpp"

#include <algorithm>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"

namespace cera {
namespace {

// Finds where an object ends. It checks only enough grammar to notice a lost quotation mark or bracket.
class ObjectScanner {
 public:
  // Call with ever longer text, until it answers something else than cut_short.
  RecordState scan(std::string_view text) {
    while (at_ < text.size()) {
      if (in_string_) {
        if (!scan_string(text)) return RecordState::broken;
        continue;
      }
      const char c = text[at_];
      if (!is_space(c) && !take(c)) return RecordState::broken;
      ++at_;
      if (closers_.size() > max_nesting) return RecordState::too_deep;
      if (closers_.empty()) return RecordState::whole;
    }
    return RecordState::cut_short;
  }

  std::size_t length() const { return at_; }

 private:
  bool scan_string(std::string_view text) {
    std::size_t at = at_;
    while (at < text.size() && text[at] != '"' && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
    at_ = at;
    if (at >= text.size()) return true;
    if (text[at] == '\n') return false;
    in_string_ = false;
    ++at_;
    return true;
  }

  bool take(char c) {
    const bool closes = c == '}' || c == ']';
    if (last_ == '"' && !closes && c != ',' && c != ':') return false;
    if (c == '{' || c == '[') {
      if (!closers_.empty() && last_ != ':' && !(closers_.back() == ']' && (last_ == '[' || last_ == ',')))
        return false;
      closers_ += c == '{' ? '}' : ']';
    } else if (closes) {
      if (c != closers_.back()) return false;
      closers_.pop_back();
    }
    in_string_ = c == '"';
    last_ = c;
    return true;
  }

  std::size_t at_ = 0;
  std::string closers_;
  bool in_string_ = false;
  char last_ = 0;
};

class Splitter {
 public:
  Splitter(Stream& input, JsonParser& parser, const std::function<void(const JsonRecord&)>& visit)
      : input_(input), parser_(parser), visit_(visit) {}

  void run() {
    while (!input_.peek(1).empty()) {
      const char c = input_.buffered().front();
      if (c == '{') {
        follows_layout_ = follows_layout_ && read_by_layout();
        if (!follows_layout_) read_object();
      } else if (is_space(c) || c == '[' || c == ']' || c == ',') {
        open_lists_ = std::max(0, open_lists_ + (c == '[') - (c == ']'));
        if (c == '\n') line_start_.clear();
        if (line_start_.size() < max_indent) line_start_ += c;
        consume(1);
      } else {
        visit_({RecordState::stray, {}, line_, ++number_});
        skip_stray_text();
      }
    }
    if (open_lists_ > 0) visit_({RecordState::open_list, {}, line_, number_ + 1});
  }

 private:
  static constexpr std::size_t max_indent = 64;

  void consume(std::size_t count) {
    line_ += count_line_feeds(input_.buffered().substr(0, count));
    input_.consume(count);
  }

  void skip_stray_text() {
    while (!input_.peek(1).empty()) {
      const std::size_t next = input_.buffered().find('{');
      consume(std::min(next, input_.buffered().size()));
      if (next != std::string_view::npos) return;
    }
  }

  // Most files end a record at the end of its line, or with a brace under its first. If that much parses, it
  // is the record, and no scan is needed.
  bool read_by_layout() {
    constexpr std::size_t reach = std::size_t{4} << 20U;
    const std::string_view head = input_.peek(2);
    const bool is_indented = head.starts_with("{\n") || head.starts_with("{\r");
    const std::string indent = line_start_.substr(0, line_start_.find_first_not_of("\n \t"));
    const std::size_t end = input_.find(is_indented ? indent + "}" : "\n", reach);
    if (end == std::string_view::npos) return false;
    std::string_view text = input_.buffered().substr(0, is_indented ? end + indent.size() + 1 : end);
    text = text.substr(0, text.rfind('}') + 1);
    Json json;
    try {
      json = parser_.parse(text);
    } catch (const Error&) {
      return false;
    }
    visit_({RecordState::whole, text, line_, ++number_, json});
    consume(text.size());
    return true;
  }

  void read_object() {
    ObjectScanner scanner;
    RecordState state = scanner.scan(input_.buffered());
    while (state == RecordState::cut_short && scanner.length() <= max_record_size && input_.more()) {
      state = scanner.scan(input_.buffered());
    }
    if (scanner.length() > max_record_size) state = RecordState::too_large;
    const std::string_view text = input_.buffered().substr(0, scanner.length());
    if (state == RecordState::whole) {
      visit_({state, text, line_, ++number_});
      consume(text.size());
    } else {
      pass_damage(state, text);
    }
  }

  // What the next record would look like: at the same indentation, or in a list with the same first key.
  std::vector<std::string> next_record_marks(RecordState state, std::string_view text) const {
    std::vector<std::string> marks;
    if (trim(line_start_).empty()) marks.push_back(line_start_ + "{");
    const std::size_t colon = text.substr(0, max_indent).find(':');
    if (state != RecordState::cut_short && open_lists_ > 0 && colon != std::string_view::npos) {
      for (const char* before : {",", ", ", "]["})
        marks.push_back(before + std::string(text.substr(0, colon + 1)));
    }
    return marks;
  }

  static std::size_t find_mark(std::string_view text, const std::vector<std::string>& marks) {
    std::size_t first = std::string_view::npos;
    for (const std::string& mark : marks) first = std::min(first, text.find(mark));
    return first;
  }

  void pass_damage(RecordState state, std::string_view text) {
    const std::vector<std::string> marks = next_record_marks(state, text);
    // A line cut after a colon takes the next lines for its value, so they are searched too.
    const bool is_one_line = !text.starts_with("{\n") && !text.starts_with("{\r");
    std::size_t end = text.size();
    if (is_one_line && !marks.empty() && marks.front().starts_with('\n')) {
      end = std::min(end, input_.buffered().find(marks.front()));
    }
    visit_({end < text.size() ? RecordState::broken : state, text.substr(0, end), line_, ++number_});
    consume(std::max<std::size_t>(1, text.substr(0, end).find_last_not_of(" \t\r\n,") + 1));

    constexpr std::size_t longest_mark = 2 * max_indent;
    for (bool more = true; more;) {
      more = input_.buffered().size() > Stream::chunk_size || input_.more();
      const std::string_view rest = input_.buffered();
      if (const std::size_t next = find_mark(rest, marks); next != std::string_view::npos)
        return consume(next);
      consume(more ? rest.size() - std::min(rest.size(), longest_mark) : rest.size());
    }
    open_lists_ = 0;
  }

  Stream& input_;
  JsonParser& parser_;
  const std::function<void(const JsonRecord&)>& visit_;
  std::size_t line_ = 1;
  std::size_t number_ = 0;
  int open_lists_ = 0;
  bool follows_layout_ = true;
  // The last line break between records, and what followed it.
  std::string line_start_ = "\n";
};

}  // namespace

void for_each_json_record(Stream& input, JsonParser& parser,
                          const std::function<void(const JsonRecord&)>& visit) {
  Splitter(input, parser, visit).run();
}

std::string close_json(std::string_view start) {
  struct Open {
    char closer;
    // The end of its last whole item or member.
    std::size_t whole_until;
  };
  std::vector<Open> open;
  bool in_string = false;
  for (std::size_t at = 0; at < start.size(); ++at) {
    const char c = start[at];
    if (in_string) {
      at += c == '\\';
      in_string = c != '"';
    } else if (c == '"') {
      in_string = true;
    } else if (c == '{' || c == '[') {
      open.push_back({c == '{' ? '}' : ']', at + 1});
    } else if (c == ',' && !open.empty()) {
      open.back().whole_until = at;
    } else if ((c == '}' || c == ']') && open.size() > 1) {
      open.pop_back();
      open.back().whole_until = at + 1;
    }
  }
  if (open.empty()) return "{}";
  const auto list = std::ranges::find(open, ']', &Open::closer);
  if (list != open.end()) open.erase(list + 1, open.end());
  std::string closed(start.substr(0, open.back().whole_until));
  for (; !open.empty(); open.pop_back()) closed += open.back().closer;
  return closed;
}

}  // namespace cera
