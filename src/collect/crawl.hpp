#pragma once

#include <set>

#include "base/progress.hpp"
#include "collect/client.hpp"
#include "store/crawl_log.hpp"
#include "store/merge.hpp"

// What the crawlers share.

namespace cera {

struct CrawlLimits {
  std::vector<std::string> categories;
  // Of a thread's creation.
  std::optional<Time> since;
  // The newest so many, or 0 for all.
  std::int64_t max_threads = 0;
  bool solved_only = false;
  // Read the whole list again, and not only what shows as changed.
  bool relist = false;

  std::string scope() const;
  Picked picked() const;
};

struct CrawlResult {
  std::set<std::int64_t> added;
  std::set<std::int64_t> updated;
  // Listed, and then not there.
  std::int64_t gone = 0;
  // By thread. Each is tried again by the next run.
  std::map<std::int64_t, std::string> failures;
};

struct Crawl {
  Database& store;
  Client& client;
  Source source;
  CrawlLimits limits;
  CrawlLog log;
  CrawlResult& result;
  Progress progress;
  std::function<void(const std::string&)> warn;

  // Inside the caller's transaction. A thread is a sample until its crawl has ended.
  void keep(Thread thread);
  void count(std::int64_t thread_id, Change change);

  // Calls `fetch` for each pending thread that has not failed in this run. Stops if many fail in a row.
  void fetch_pending(const std::function<void(std::int64_t thread_id)>& fetch);
  // Forgets how far the lists were read, and not the threads.
  void start_afresh();
  void give_up_on(std::int64_t thread_id);
};

}  // namespace cera
