#include "collect/discourse_lists.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "sources/json_fields.hpp"

namespace cera {
namespace {

std::int64_t mark_of(Json row) {
  std::uint64_t mark = 0;
  for (const char* field : {"bumped_at", "posts_count", "closed", "category_id", "title"})
    mark = hash_pair(mark, hash_text(row[field].serialized()));
  return static_cast<std::int64_t>(mark >> 1U);
}

ListPage fetch_page(Client& client, const std::string& list_url, std::int64_t number, bool& has_more) {
  const std::string url = fmt::format("{}&per_page=100&page={}", list_url, number);
  const Fetched fetched = client.get_json(url);
  const Json list = fetched.json["topic_list"];
  if (!list["topics"].is_array()) {
    throw FetchFailed(fmt::format("cannot fetch {}: {}", url,
                                  fetched.status == 200 ? "the answer is not a list of topics"
                                                        : fmt::format("status {}", fetched.status)));
  }
  ListPage page;
  for (const Json row : list["topics"].items()) {
    const auto created_at = time_of(row["created_at"]);
    if (!row["id"].integer() || !created_at)
      throw FetchFailed("cannot read " + url + ": a topic has no id or no time");
    page.push_back({*row["id"].integer(), row["category_id"].integer().value_or(0), *created_at,
                    time_of(row["bumped_at"]).value_or(*created_at), time_of(row["last_posted_at"]),
                    row["has_accepted_answer"].boolean(),
                    row["pinned"].is_true() || row["pinned_globally"].is_true(), mark_of(row)});
  }
  has_more = !page.empty() && (list["more_topics_url"].string() ||
                               std::ssize(page) >= list["per_page"].integer().value_or(INT64_MAX));
  return page;
}

void gather(Json list, std::map<std::int64_t, ForumCategory>& categories, std::vector<std::string>& texts) {
  for (const Json item : list.items()) {
    const auto id = item["id"].integer();
    if (!id || categories.contains(*id)) continue;
    const auto parent = item["parent_category_id"].integer();
    std::string slug = item["slug"].text();
    // The id decides, and a wrong slug is redirected.
    if (slug.empty() || !std::ranges::all_of(slug, [](char c) {
          return is_letter(c) || is_digit(c) || contains("-_%", {&c, 1});
        }))
      slug = "-";
    categories[*id] = {{{}, std::to_string(*id), item["name"].text(), parent ? std::to_string(*parent) : ""},
                       slug,
                       *id,
                       item["topic_count"].integer().value_or(0)};
    texts.push_back(item.serialized());
    gather(item["subcategory_list"], categories, texts);
  }
}

}  // namespace

void walk_list(Crawl& crawl, const ListWalk& walk) {
  const std::string key = "page of " + walk.url;
  const auto take = [&](const ListPage& page, std::int64_t reached) {
    Transaction transaction(crawl.store);
    const bool goes_on = walk.take(page);
    if (walk.is_resumable) crawl.log.set_state(key, reached);
    transaction.commit();
    return goes_on;
  };
  // On the way back, the page still to read is kept as a negative number.
  std::int64_t number = walk.is_resumable ? crawl.log.state(key).value_or(0) : 0;
  bool has_more = true;
  for (std::vector<std::int64_t> last_ids; number >= 0; ++number) {
    crawl.progress("Listing topics, page", number + 1, 0);
    const ListPage page = fetch_page(crawl.client, walk.url, number, has_more);
    std::vector<std::int64_t> ids;
    std::ranges::transform(page, std::back_inserter(ids), &ListedTopic::id);
    if (has_more && ids == std::exchange(last_ids, ids))
      throw FetchFailed("cannot list " + walk.url + ": the site gives the same page again");
    if (!take(page, number) || !has_more) break;
  }
  if (!walk.walks_back) return;
  const std::int64_t pages = std::abs(number);
  for (number = pages - 1; number >= 0; --number) {
    crawl.progress("Checking the list", pages - number, pages);
    take(fetch_page(crawl.client, walk.url, number, has_more), -number - 1);
  }
}

std::vector<ForumCategory> fetch_categories(Client& client, const std::string& base, std::string& json) {
  constexpr std::size_t lazy_page_size = 20;
  std::map<std::int64_t, ForumCategory> categories;
  std::vector<std::string> texts;
  for (int page = 1;; ++page) {
    const Fetched fetched = client.get_json(base + "/categories.json?include_subcategories=true" +
                                            (page > 1 ? fmt::format("&page={}", page) : ""));
    const Json list = fetched.json["category_list"]["categories"];
    if (page == 1 && !fetched.moved_to.empty())
      throw Blocked(base + " redirects to " + fetched.moved_to +
                    ". If the forum has moved, give that address");
    if (page == 1 && !list.is_array())
      throw Blocked(base + " does not look like a Discourse forum: it has no categories.json");
    const std::size_t before = categories.size();
    gather(list, categories, texts);
    if (categories.size() == before || list.items().size() < lazy_page_size) break;
  }
  // Older forums give subcategories only here, and any forum the third level.
  if (client.is_allowed(base + "/site.json"))
    gather(client.get_json(base + "/site.json").json["categories"], categories, texts);
  json = R"({"category_list":{"categories":[)" + join(texts, ",") + "]}}\n";
  std::vector<ForumCategory> all;
  all.reserve(categories.size());
  for (auto& entry : categories) all.push_back(std::move(entry.second));
  return all;
}

}  // namespace cera
