#pragma once

#include "analysis/corpus.hpp"
#include "search/fixes.hpp"
#include "search/words.hpp"

namespace cera {

struct ThreadFilter {
  Scope scope;
  // A family's id, or the start of some, as in "cuda". Empty for any.
  std::string family;
  std::optional<Outcome> outcome;
  // With `is_treated`, only one of its two sides passes.
  Group group;
  std::optional<bool> is_treated;

  bool passes(const ThreadRow& row) const;
};

// Each throws UsageError, saying what there is, at an unknown name.
void check_family(std::string_view family, const Catalog& catalog);
Outcome outcome_named(std::string_view name);

struct SearchHit {
  ThreadRow row;
  Excerpt excerpt;
  FixQuote fix;
};

struct SearchResult {
  std::vector<std::string> words;
  bool is_partial = false;
  bool has_more = false;
  std::vector<SearchHit> hits;
};

SearchResult search_threads(Database& store, std::string_view text, const ThreadFilter& filter,
                            std::size_t limit, const Workers& workers);

SearchHit read_hit(Database& store, const ThreadRow& row, const std::vector<std::string>& words);

std::string search_json(const SearchResult& result);

}  // namespace cera
