// A scanner for the sanitised HTML that forums serve. It builds no tree, which makes it several
// times faster than a general parser; the tests compare its text with libxml2's.

#include <algorithm>

#include "base/text.hpp"
#include "thread/blocks.hpp"
#include "thread/entities.hpp"

namespace cera {
namespace {

constexpr std::size_t npos = std::string_view::npos;

struct Tag {
  std::string name;
  std::string_view attributes;
  bool closes = false;
};

// `html` starts at "<" and a letter or slash. A tag that never ends takes the rest.
Tag take_tag(std::string_view& html) {
  Tag tag{.closes = html[1] == '/'};
  std::size_t at = tag.closes ? 2 : 1;
  while (at < html.size() && !is_space(html[at]) && html[at] != '>' && html[at] != '/') {
    tag.name += to_lower(html[at++]);
  }
  const std::size_t attributes_start = at;
  for (; at < html.size() && html[at] != '>'; ++at) {
    const bool opens_value = (html[at] == '"' || html[at] == '\'') && html[at - 1] == '=';
    if (opens_value) at = std::min(html.find(html[at], at + 1), html.size() - 1);
  }
  tag.attributes = html.substr(attributes_start, at - attributes_start);
  html.remove_prefix(std::min(at + 1, html.size()));
  return tag;
}

bool has_class(const Tag& tag, std::string_view wanted) {
  constexpr std::string_view key = " class=";
  const std::size_t at = tag.attributes.find(key);
  if (at == npos || at + key.size() == tag.attributes.size()) return false;
  const std::string_view value = tag.attributes.substr(at + key.size());
  const auto classes = split(value.substr(1, value.find(value[0], 1) - 1), ' ');
  return std::ranges::find(classes, wanted) != classes.end();
}

bool is_borrowed(const Tag& tag) {
  return (tag.name == "aside" && has_class(tag, "quote")) ||
         (is_one_of(tag.name, {"aside", "pre", "div"}) && has_class(tag, "onebox"));
}

// div.meta holds an image's file name and size.
bool is_invisible(const Tag& tag) {
  return is_one_of(tag.name, {"script", "style"}) || (tag.name == "div" && has_class(tag, "meta"));
}

bool breaks_paragraph(std::string_view name) {
  return is_one_of(name, {"p",  "li", "div",    "ul",      "ol",    "h1",        "h2",      "h3",
                          "h4", "h5", "h6",     "hr",      "table", "tr",        "details", "summary",
                          "dt", "dd", "header", "article", "aside", "blockquote"});
}

// Follows one element to its end, past others of its name inside it.
struct Region {
  std::string name;
  int depth = 0;

  bool is_open() const { return depth > 0; }
  void open(const Tag& tag) { *this = {tag.name, 1}; }
  void follow(const Tag& tag) {
    if (tag.name == name) depth += tag.closes ? -1 : 1;
  }
};

class Scanner {
 public:
  std::vector<Block> scan(std::string_view html) {
    while (!html.empty()) {
      const std::size_t next = std::min(html.find('<'), html.size());
      add_text(html.substr(0, next));
      html.remove_prefix(next);
      if (html.starts_with("<!--")) {
        html.remove_prefix(std::min(html.find("-->"), html.size() - 3) + 3);
      } else if (html.size() > 1 && (is_letter(html[1]) || html[1] == '/')) {
        add_tag(take_tag(html));
      } else if (!html.empty()) {
        add_text("<");
        html.remove_prefix(1);
      }
    }
    end_block();
    return std::move(blocks_);
  }

 private:
  void add_text(std::string_view text) {
    if (invisible_.is_open() || text.empty()) return;
    if (after_break_ && text.starts_with('\n')) text.remove_prefix(1);
    after_break_ = false;
    append_unescaped(text_, text);
  }

  void add_tag(const Tag& tag) {
    if (invisible_.is_open()) return invisible_.follow(tag);
    if (!tag.closes && is_invisible(tag)) return invisible_.open(tag);
    if (tag.name == "br") {
      text_ += '\n';
      after_break_ = true;
    } else if (tag.closes && is_one_of(tag.name, {"td", "th"})) {
      text_ += ' ';
    } else if (borrowed_.is_open()) {
      if (tag.closes && tag.name == borrowed_.name && borrowed_.depth == 1) end_block();
      borrowed_.follow(tag);
    } else if (!tag.closes && is_borrowed(tag)) {
      end_block();
      borrowed_.open(tag);
    } else if (tag.name == "pre") {
      end_block();
      in_code_ = !tag.closes;
    } else if (!in_code_ && breaks_paragraph(tag.name)) {
      end_block();
      if (tag.name == "blockquote") quote_depth_ = std::max(0, quote_depth_ + (tag.closes ? -1 : 1));
    }
  }

  BlockKind current_kind() const {
    if (borrowed_.is_open()) return BlockKind::borrowed;
    if (in_code_) return BlockKind::code;
    return quote_depth_ > 0 ? BlockKind::quote : BlockKind::prose;
  }

  void end_block() {
    add_block(blocks_, current_kind(), text_);
    text_.clear();
  }

  std::vector<Block> blocks_;
  std::string text_;
  Region invisible_;
  Region borrowed_;
  int quote_depth_ = 0;
  bool in_code_ = false;
  bool after_break_ = false;
};

}  // namespace

std::vector<Block> html_blocks(std::string_view html) { return Scanner().scan(html); }

}  // namespace cera
