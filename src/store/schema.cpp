#include "store/schema.hpp"

#include <sqlite3.h>

#include "findings/findings.hpp"

namespace cera {
namespace {

constexpr const char* tables = R"sql(
CREATE TABLE sources (
  source_id INTEGER PRIMARY KEY, name TEXT NOT NULL, kind TEXT NOT NULL,
  UNIQUE (name, kind));

CREATE TABLE categories (
  source_id INTEGER NOT NULL, category_id TEXT NOT NULL, name TEXT NOT NULL, parent_id TEXT NOT NULL,
  PRIMARY KEY (source_id, category_id));

CREATE TABLE threads (
  source_id INTEGER NOT NULL, thread_id INTEGER NOT NULL,
  detail TEXT NOT NULL, url TEXT NOT NULL, title TEXT NOT NULL, category TEXT NOT NULL, labels TEXT NOT NULL,
  created_at INTEGER NOT NULL, active_at INTEGER, fetched_at INTEGER,
  views INTEGER, likes INTEGER, stated_posts INTEGER,
  accepted INTEGER NOT NULL, accepted_post_id INTEGER, accepted_post_number INTEGER, accepted_post_at INTEGER,
  accepted_author TEXT NOT NULL,
  closed INTEGER NOT NULL, closed_at INTEGER, closer TEXT NOT NULL, closer_is_bot INTEGER NOT NULL,
  close_reason TEXT NOT NULL,
  copy_at INTEGER NOT NULL, copy_hash INTEGER NOT NULL, complete_at INTEGER,
  PRIMARY KEY (source_id, thread_id));

CREATE TABLE given_features (
  source_id INTEGER NOT NULL, thread_id INTEGER NOT NULL,
  keyword_cuda INTEGER, has_code_block INTEGER, has_error_trace INTEGER, code_block_count INTEGER,
  question_length INTEGER, replies INTEGER, first_reply_at INTEGER,
  PRIMARY KEY (source_id, thread_id));

CREATE TABLE posts (
  source_id INTEGER NOT NULL, thread_id INTEGER NOT NULL, post_id INTEGER NOT NULL,
  copy_at INTEGER NOT NULL, copy_hash INTEGER NOT NULL,
  kind TEXT NOT NULL, number INTEGER, reply_to INTEGER, author TEXT NOT NULL, role TEXT NOT NULL,
  created_at INTEGER NOT NULL, updated_at INTEGER, hidden INTEGER NOT NULL, reactions TEXT NOT NULL,
  licence TEXT NOT NULL, markup TEXT NOT NULL, body TEXT, raw TEXT,
  PRIMARY KEY (source_id, thread_id, post_id));
)sql";

}  // namespace

Database open_temporary_store() {
  Database store("", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
  store.execute("PRAGMA page_size = 16384; PRAGMA journal_mode = MEMORY; PRAGMA cache_size = -65536");
  store.execute(tables);
  store.execute("CREATE TABLE findings (source_id, thread_id, rules, " + field_list<Findings>() +
                ", PRIMARY KEY (source_id, thread_id))");
  return store;
}

}  // namespace cera
