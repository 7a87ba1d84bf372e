#pragma once

#include "store/text_index.hpp"

namespace cera {

// What to look for in any text, even a whole log: for that, the words of its root error.
std::vector<std::string> query_words(std::string_view text, const Catalog& catalog);

struct WordMatches {
  std::vector<ThreadKey> keys;
  // No wanted thread has every word, so these have some of them.
  bool is_partial = false;
};

// The best first. It stops at `limit` wanted threads.
WordMatches match_words(Database& store, const std::vector<std::string>& words,
                        const std::function<bool(ThreadKey)>& is_wanted, std::size_t limit = SIZE_MAX);

}  // namespace cera
