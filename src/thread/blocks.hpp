#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "thread/thread.hpp"

namespace cera {

enum class BlockKind {
  prose,
  code,
  // A plain quotation, which is often the author's own pasted error.
  quote,
  // A quoted post or a link preview: someone else's text.
  borrowed,
};

// Plain text with its line breaks, never empty.
struct Block {
  BlockKind kind = BlockKind::prose;
  std::string text;

  bool operator==(const Block&) const = default;
};

std::vector<Block> html_blocks(std::string_view html);
std::vector<Block> markdown_blocks(std::string_view markdown);
std::vector<Block> post_blocks(const Post& post);

// All but the borrowed blocks, a line break between them.
std::string own_text(const std::vector<Block>& blocks);

// Adds `text` without the blank lines around it, if anything is left.
void add_block(std::vector<Block>& blocks, BlockKind kind, std::string_view text);

}  // namespace cera
