#pragma once

#include "collect/crawl.hpp"

namespace cera {

struct ListedTopic {
  std::int64_t id = 0;
  std::int64_t category = 0;
  Time created_at;
  Time bumped_at;
  std::optional<Time> last_posted_at;
  // Empty without the Solved plugin.
  std::optional<bool> accepted;
  bool pinned = false;
  // Changes with a bump, and with a closing, a move, a new title or a deleted post, which bump nothing.
  std::int64_t mark = 0;
};

using ListPage = std::vector<ListedTopic>;

struct ListWalk {
  // With a query, to which the page's number is added.
  std::string url;
  // Takes a page, inside a transaction, and returns whether to go on to the next.
  std::function<bool(const ListPage&)> take;
  // Remember the page reached, for a run that resumes.
  bool is_resumable = false;
  // Pages count rows from the start, so a deletion during the walk hides a row at a page's edge. Reading the
  // pages again from last to first cannot miss one that way.
  bool walks_back = true;
};

// Throws FetchFailed at a page that cannot be had, which is never taken for the end.
void walk_list(Crawl& crawl, const ListWalk& walk);

struct ForumCategory {
  Category category;
  std::string slug;
  std::int64_t id = 0;
  // What the forum says that it holds.
  std::int64_t topics = 0;
};

// Also gives the JSON of a categories.json that holds them all.
std::vector<ForumCategory> fetch_categories(Client& client, const std::string& base, std::string& json);

}  // namespace cera
