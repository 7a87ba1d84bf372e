// A scanner for the sanitised HTML that forums serve. It builds no tree, which makes it several
// times faster than a general parser; the tests compare its text with libxml2's.

#include <algorithm>

#include "base/packed_text.hpp"
#include "base/text.hpp"
#include "thread/blocks.hpp"
#include "thread/entities.hpp"

namespace cera {
namespace {

constexpr std::size_t npos = std::string_view::npos;

// An element's name as a number, which is quicker to compare.
using Name = std::uint64_t;

constexpr Name extended(Name name, char c) {
  return extend_key(name, static_cast<unsigned char>(to_lower(c)));
}

consteval Name operator""_name(const char* text, std::size_t size) {
  Name name = 0;
  for (const char c : std::string_view(text, size)) name = extended(name, c);
  return name;
}

bool is_among(Name name, std::initializer_list<Name> names) { return std::ranges::count(names, name) > 0; }

struct Tag {
  Name name = 0;
  std::string_view attributes;
  bool closes = false;
};

// `html` starts at "<" and a letter or slash. A tag that never ends takes the rest.
Tag take_tag(std::string_view& html) {
  Tag tag{.closes = html[1] == '/'};
  std::size_t at = tag.closes ? 2 : 1;
  while (at < html.size() && !is_space(html[at]) && html[at] != '>' && html[at] != '/') {
    tag.name = extended(tag.name, html[at++]);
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
  return (tag.name == "aside"_name && has_class(tag, "quote")) ||
         (is_among(tag.name, {"aside"_name, "pre"_name, "div"_name}) && has_class(tag, "onebox"));
}

// div.meta holds an image's file name and size.
bool is_invisible(const Tag& tag) {
  return is_among(tag.name, {"script"_name, "style"_name}) ||
         (tag.name == "div"_name && has_class(tag, "meta"));
}

bool breaks_paragraph(Name name) {
  return is_among(name,
                  {"p"_name,      "li"_name,      "div"_name,     "ul"_name,        "ol"_name, "h1"_name,
                   "h2"_name,     "h3"_name,      "h4"_name,      "h5"_name,        "h6"_name, "hr"_name,
                   "table"_name,  "tr"_name,      "details"_name, "summary"_name,   "dt"_name, "dd"_name,
                   "header"_name, "article"_name, "aside"_name,   "blockquote"_name});
}

// Follows one element to its end, past others of its name inside it.
struct Region {
  Name name = 0;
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
    text_.reserve(html.size());
    blocks_.reserve(usual_blocks);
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
  static constexpr std::size_t usual_blocks = 8;

  void add_text(std::string_view text) {
    if (invisible_.is_open() || text.empty()) return;
    if (after_break_ && text.starts_with('\n')) text.remove_prefix(1);
    after_break_ = false;
    append_unescaped(text_, text);
  }

  void add_tag(const Tag& tag) {
    if (invisible_.is_open()) return invisible_.follow(tag);
    if (!tag.closes && is_invisible(tag)) return invisible_.open(tag);
    if (tag.name == "br"_name) {
      text_ += '\n';
      after_break_ = true;
    } else if (tag.closes && is_among(tag.name, {"td"_name, "th"_name})) {
      text_ += ' ';
    } else if (borrowed_.is_open()) {
      if (tag.closes && tag.name == borrowed_.name && borrowed_.depth == 1) end_block();
      borrowed_.follow(tag);
    } else if (!tag.closes && is_borrowed(tag)) {
      end_block();
      borrowed_.open(tag);
    } else if (tag.name == "pre"_name) {
      end_block();
      in_code_ = !tag.closes;
    } else if (!in_code_ && breaks_paragraph(tag.name)) {
      end_block();
      if (tag.name == "blockquote"_name) quote_depth_ = std::max(0, quote_depth_ + (tag.closes ? -1 : 1));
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
