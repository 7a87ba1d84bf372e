#include "app/search.hpp"

#include <algorithm>

#include "app/export.hpp"
#include "app/threads_json.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace cera {
namespace {

bool is_of(std::string_view family, std::string_view wanted) {
  return family.starts_with(wanted) && (family.size() == wanted.size() || family[wanted.size()] == '.');
}

}  // namespace

bool ThreadFilter::passes(const ThreadRow& row) const {
  return (family.empty() || is_of(row.found.error_family, family)) &&
         (!outcome || row.found.outcome == outcome) && (!is_treated || row.found.*group.flag == is_treated) &&
         is_in_scope(row, scope);
}

void check_family(std::string_view family, const Catalog& catalog) {
  if (family.empty() ||
      std::ranges::any_of(catalog.families, [&](const Family& one) { return is_of(one.id, family); }))
    return;
  std::vector<std::string> near;
  for (const Family& one : catalog.families) {
    if (contains(one.id, lowercase(family)) || contains(lowercase(one.advice.title), lowercase(family)))
      near.push_back(one.id);
  }
  throw UsageError(in_quotes(family) + " is no error family. " +
                   (near.empty() ? "cera errors --all lists them" : "Perhaps " + join(near, ", ")));
}

Outcome outcome_named(std::string_view name) {
  if (std::ranges::count(enum_names(Outcome{}), name) == 0)
    throw UsageError("is not confirmed, suggested, vanished or none");
  return enum_named<Outcome>(name);
}

SearchHit read_hit(Database& store, const ThreadRow& row, const std::vector<std::string>& words) {
  const std::optional<Thread> thread =
      words.empty() && !row.found.remedy ? std::nullopt : load_thread(store, row.key());
  if (!thread) return {row, {{row.title}}};
  return {row, words.empty() ? Excerpt{{row.title}} : excerpt_of(store, *thread, words),
          quote_fix(*thread, row.found)};
}

SearchResult search_threads(Database& store, std::string_view text, const ThreadFilter& filter,
                            std::size_t limit, const Workers& workers) {
  check_family(filter.family, workers.catalog);
  ensure_findings(store, workers);
  ensure_index(store, workers);
  SearchResult result{query_words(text, workers.catalog)};
  const Transaction snapshot(store, Transaction::For::reading);
  const auto is_wanted = [&](ThreadKey key) {
    const std::optional<ThreadRow> row = load_row(store, key);
    return row && filter.passes(*row);
  };
  WordMatches matches = match_words(store, result.words, is_wanted, limit + 1);
  result.is_partial = matches.is_partial;
  result.has_more = matches.keys.size() > limit;
  matches.keys.resize(std::min(matches.keys.size(), limit));
  for (const ThreadKey key : matches.keys)
    result.hits.push_back(read_hit(store, load_row(store, key).value(), result.words));
  return result;
}

void to_json(Output& json, const SearchHit& hit) {
  json = hit.row;
  json["title_parts"] = hit.excerpt.title;
  json["excerpt"] = join(hit.excerpt.text, "");
  json["excerpt_parts"] = hit.excerpt.text;
  json["fix"] = hit.fix.joined();
}

std::string search_json(const SearchResult& result) {
  return json_text({{"words", result.words},
                    {"partial", result.is_partial},
                    {"more", result.has_more},
                    {"threads", result.hits}});
}

}  // namespace cera
