#include "collect/crawl.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace cera {

std::string CrawlLimits::scope() const {
  std::vector<std::string> parts;
  for (const std::string& category : std::set(categories.begin(), categories.end()))
    parts.push_back("category " + lowercase(category));
  if (since) parts.push_back("since " + format_time(*since));
  if (max_threads > 0) parts.push_back(fmt::format("newest {}", max_threads));
  if (solved_only) parts.emplace_back("solved");
  return parts.empty() ? "all" : join(parts, ", ");
}

Picked CrawlLimits::picked() const {
  return solved_only ? Picked::solved_only : scope() == "all" ? Picked::all : Picked::sample;
}

void Crawl::keep(Thread thread) {
  thread.source = source;
  thread.fetched_at = now();
  thread.picked = std::max(Picked::sample, limits.picked());
  count(thread.id, merge_thread(store, thread));
}

void Crawl::count(std::int64_t thread_id, Change change) {
  if (change == Change::added) result.added.insert(thread_id);
  if (change == Change::updated && !result.added.contains(thread_id)) result.updated.insert(thread_id);
}

void Crawl::fetch_pending(const std::function<void(std::int64_t)>& fetch) {
  constexpr int max_failures_in_a_row = 10;
  const std::vector<std::int64_t> pending = log.pending();
  int failures_in_a_row = 0;
  for (std::size_t done = 0; done < pending.size(); ++done) {
    progress("Fetching threads", done, pending.size());
    if (result.failures.contains(pending[done])) continue;
    try {
      fetch(pending[done]);
      failures_in_a_row = 0;
    } catch (const FetchFailed& failure) {
      result.failures[pending[done]] = failure.what();
      if (++failures_in_a_row == max_failures_in_a_row)
        throw FetchFailed(fmt::format("{} threads in a row could not be fetched", failures_in_a_row));
    }
  }
}

void Crawl::start_afresh() {
  Transaction transaction(store);
  log.clear_list();
  log.clear_states("");
  transaction.commit();
}

// A copy that the store already holds is kept.
void Crawl::give_up_on(std::int64_t thread_id) {
  log.unlist(thread_id);
  ++result.gone;
}

}  // namespace cera
