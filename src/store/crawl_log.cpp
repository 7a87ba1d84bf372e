#include "store/crawl_log.hpp"

#include "store/threads.hpp"

namespace cera {
namespace {

std::string in_scope(const std::string& before, const std::string& after = "") {
  return before + " WHERE source_id = ?1 AND scope = ?2 " + after;
}

}  // namespace

CrawlLog::CrawlLog(Database& store, const Source& source, std::string scope)
    : store_(store), source_id_(add_source(store, source)), scope_(std::move(scope)) {}

std::vector<std::int64_t> CrawlLog::numbers(const std::string& sql, const auto&... values) {
  std::vector<std::int64_t> found;
  for (Query row = store_.query(sql, source_id_, scope_, values...); row.next();)
    found.push_back(row.get<std::int64_t>());
  return found;
}

std::optional<std::int64_t> CrawlLog::state(const std::string& key) {
  return store_.value<std::int64_t>(in_scope("SELECT value FROM crawl_state", "AND key = ?3"), source_id_,
                                    scope_, key);
}

void CrawlLog::set_state(const std::string& key, std::int64_t value) {
  store_.query("REPLACE INTO crawl_state VALUES (?, ?, ?, ?)", source_id_, scope_, key, value).run();
}

void CrawlLog::clear_states(const std::string& prefix) {
  store_.query(in_scope("DELETE FROM crawl_state", "AND instr(key, ?3) = 1"), source_id_, scope_, prefix)
      .run();
}

std::vector<std::int64_t> CrawlLog::states(const std::string& prefix) {
  return numbers(in_scope("SELECT value FROM crawl_state", "AND instr(key, ?3) = 1 ORDER BY key"), prefix);
}

std::optional<HeldThread> CrawlLog::held(std::int64_t thread_id) {
  Query row = store_.query(
      "SELECT active_at, stated_posts, (SELECT count(*) FROM posts WHERE source_id = ?1 AND thread_id = ?2), "
      "accepted, "
      "complete_at IS NOT NULL FROM threads WHERE source_id = ?1 AND thread_id = ?2 AND detail = 'whole'",
      source_id_, thread_id);
  if (!row.next()) return std::nullopt;
  return HeldThread{row.get<std::optional<Time>>(), row.get<std::optional<std::int64_t>>(),
                    row.get<std::int64_t>(), row.get<bool>(), row.get<bool>()};
}

std::optional<Thread> CrawlLog::load(std::int64_t thread_id) {
  return load_thread(store_, {source_id_, thread_id});
}

bool CrawlLog::is_listed(std::int64_t thread_id) {
  return !numbers(in_scope("SELECT 1 FROM crawl_list", "AND thread_id = ?3 AND is_listed"), thread_id)
              .empty();
}

std::optional<std::int64_t> CrawlLog::mark(std::int64_t thread_id) {
  return store_.value<std::int64_t>(in_scope("SELECT mark FROM crawl_list", "AND thread_id = ?3"), source_id_,
                                    scope_, thread_id);
}

void CrawlLog::list(std::int64_t thread_id, Time created_at, std::int64_t new_mark, bool is_pending) {
  store_
      .query(
          "INSERT INTO crawl_list VALUES (?1, ?2, ?3, ?4, ?5, 1, ?6) ON CONFLICT DO UPDATE SET mark = ?5, "
          "is_listed = 1, pending = pending OR ?6",
          source_id_, scope_, thread_id, created_at, new_mark, is_pending)
      .run();
}

void CrawlLog::set_pending(std::int64_t thread_id, bool is_pending) {
  store_
      .query(in_scope("UPDATE crawl_list SET pending = ?4", "AND thread_id = ?3"), source_id_, scope_,
             thread_id, is_pending)
      .run();
}

void CrawlLog::unlist(std::int64_t thread_id) {
  store_.query(in_scope("DELETE FROM crawl_list", "AND thread_id = ?3"), source_id_, scope_, thread_id).run();
}

void CrawlLog::clear_list() {
  store_.query(in_scope("UPDATE crawl_list SET is_listed = 0"), source_id_, scope_).run();
}

std::vector<std::int64_t> CrawlLog::pending() {
  return numbers(in_scope("SELECT thread_id FROM crawl_list",
                          "AND is_listed AND pending ORDER BY created_at, thread_id"));
}

std::vector<std::int64_t> CrawlLog::listed_as_accepted() {
  return numbers(in_scope("SELECT thread_id FROM crawl_list JOIN threads USING (source_id, thread_id)",
                          "AND is_listed AND accepted"));
}

void CrawlLog::confirm(Time time, Picked picked) {
  // The names of Picked sort as its values do.
  store_
      .query(
          "UPDATE threads SET fetched_at = max(coalesce(fetched_at, 0), ?3), copy_at = max(copy_at, ?3), "
          "picked = min(picked, ?4), "
          "complete_at = CASE WHEN complete_at >= copy_at THEN max(copy_at, ?3) ELSE complete_at END "
          "WHERE source_id = ?1 AND thread_id IN (" +
              in_scope("SELECT thread_id FROM crawl_list", "AND is_listed AND NOT pending") + ")",
          source_id_, scope_, time, picked)
      .run();
}

}  // namespace cera
