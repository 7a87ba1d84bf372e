#pragma once

#include "store/sqlite.hpp"

namespace cera {

// What the store holds of a thread, for telling whether a list shows a change.
struct HeldThread {
  std::optional<Time> active_at;
  std::optional<std::int64_t> stated_posts;
  std::int64_t posts = 0;
  bool accepted = false;
  bool is_complete = false;
};

// A crawl's memory, which lets it resume and later fetch only what changed. A crawl with other limits has
// another `scope`, and a memory of its own. Writes belong in the caller's transaction.
class CrawlLog {
 public:
  CrawlLog(Database& store, const Source& source, std::string scope);

  std::optional<std::int64_t> state(const std::string& key);
  void set_state(const std::string& key, std::int64_t value);
  void clear_states(const std::string& prefix);
  std::vector<std::int64_t> states(const std::string& prefix);

  std::optional<HeldThread> held(std::int64_t thread_id);
  std::optional<Thread> load(std::int64_t thread_id);

  bool is_listed(std::int64_t thread_id);
  // A number that stands for what a list last showed of it. It outlives clear_list.
  std::optional<std::int64_t> mark(std::int64_t thread_id);
  // A thread that is pending stays so until it is done.
  void list(std::int64_t thread_id, Time created_at, std::int64_t new_mark, bool is_pending);
  void set_pending(std::int64_t thread_id, bool is_pending);
  void unlist(std::int64_t thread_id);
  void clear_list();
  // In order of creation.
  std::vector<std::int64_t> pending();
  std::vector<std::int64_t> listed_as_accepted();

  // Every listed thread that is not pending was current at `time`, and is picked no more narrowly than
  // `picked`.
  void confirm(Time time, Picked picked);

 private:
  std::vector<std::int64_t> numbers(const std::string& sql, const auto&... values);

  Database& store_;
  std::int64_t source_id_;
  std::string scope_;
};

}  // namespace cera
