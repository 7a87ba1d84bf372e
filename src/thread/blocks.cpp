#include "thread/blocks.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace cera {

std::vector<Block> post_blocks(const Post& post) {
  if (!post.body) return {};
  const auto blocks_of = post.markup == Markup::html ? html_blocks : markdown_blocks;
  // No forum allows a quarter of this, and Markdown's tree can take a hundred times its text.
  constexpr std::size_t max_bytes = std::size_t{1} << 20U;
  const std::string_view body = *post.body;
  if (body.size() <= max_bytes) return blocks_of(body);
  return blocks_of(to_valid_utf8(body.substr(0, max_bytes / 2)) + "\n" +
                   to_valid_utf8(body.substr(body.size() - max_bytes / 2)));
}

std::string own_text(const std::vector<Block>& blocks) {
  std::string text;
  for (const Block& block : blocks) {
    if (block.kind == BlockKind::borrowed) continue;
    if (!text.empty()) text += '\n';
    text += block.text;
  }
  return text;
}

void add_block(std::vector<Block>& blocks, BlockKind kind, std::string_view text) {
  const std::string_view content = trim(text);
  if (content.empty()) return;
  const std::size_t first = content.data() - text.data();
  // Code keeps its first line's indentation.
  const std::size_t start = kind == BlockKind::code ? text.rfind('\n', first) + 1 : first;
  blocks.push_back({kind, std::string(text.substr(start, first + content.size() - start))});
}

}  // namespace cera
