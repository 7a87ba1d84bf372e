#include <cmark-gfm.h>

#include <algorithm>

#include "base/handle.hpp"
#include "base/text.hpp"
#include "thread/blocks.hpp"

namespace cera {
namespace {

// Markdown takes "<module>" and "vector<float>" for HTML. Only what people use as markup is dropped.
bool is_real_html(std::string_view text) {
  text = trim(text);
  if (text.starts_with("<!--")) return true;
  text.remove_prefix(std::min<std::size_t>(text.size(), text.starts_with("</") ? 2 : 1));
  const std::string name = lowercase(text.substr(0, text.find_first_of(" \t\r\n/>")));
  return is_one_of(name,
                   {"a",  "b",  "blockquote", "br",   "center", "code", "details", "div", "em",    "font",
                    "h1", "h2", "h3",         "h4",   "hr",     "html", "i",       "img", "kbd",   "li",
                    "ol", "p",  "pre",        "span", "strong", "sub",  "summary", "sup", "table", "ul"});
}

class Flattener {
 public:
  std::vector<Block> flatten(cmark_node* document) {
    const Handle<cmark_iter, cmark_iter_free> walk(cmark_iter_new(document));
    for (auto event = cmark_iter_next(walk.get()); event != CMARK_EVENT_DONE;
         event = cmark_iter_next(walk.get())) {
      visit(cmark_iter_get_node(walk.get()), event == CMARK_EVENT_ENTER);
    }
    return std::move(blocks_);
  }

 private:
  void visit(cmark_node* node, bool entering) {
    const char* literal = cmark_node_get_literal(node);
    switch (cmark_node_get_type(node)) {
      case CMARK_NODE_BLOCK_QUOTE:
        quote_depth_ += entering ? 1 : -1;
        break;
      case CMARK_NODE_IMAGE:
        image_depth_ += entering ? 1 : -1;
        break;
      case CMARK_NODE_CODE_BLOCK:
        add_block(blocks_, BlockKind::code, literal);
        break;
      case CMARK_NODE_HTML_BLOCK:
        add_html_block(literal);
        break;
      case CMARK_NODE_PARAGRAPH:
      case CMARK_NODE_HEADING:
        if (!entering) add_block(blocks_, prose_kind(), text_);
        text_.clear();
        break;
      case CMARK_NODE_SOFTBREAK:
      case CMARK_NODE_LINEBREAK:
        text_ += '\n';
        break;
      case CMARK_NODE_HTML_INLINE:
        if (std::string_view(literal).starts_with("<br")) text_ += '\n';
        if (!is_real_html(literal)) text_ += literal;
        break;
      default:
        if (literal != nullptr && image_depth_ == 0) text_ += literal;
    }
  }

  void add_html_block(std::string_view html) {
    if (!is_real_html(html)) return add_block(blocks_, prose_kind(), html);
    for (Block& block : html_blocks(html)) blocks_.push_back(std::move(block));
  }

  BlockKind prose_kind() const { return quote_depth_ > 0 ? BlockKind::quote : BlockKind::prose; }

  std::vector<Block> blocks_;
  std::string text_;
  int quote_depth_ = 0;
  int image_depth_ = 0;
};

}  // namespace

std::vector<Block> markdown_blocks(std::string_view markdown) {
  if (markdown.empty()) return {};
  const Handle<cmark_node, cmark_node_free> document(
      cmark_parse_document(markdown.data(), markdown.size(), CMARK_OPT_DEFAULT));
  return Flattener().flatten(document.get());
}

}  // namespace cera
