#include "store/text_index.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "store/derived.hpp"
#include "thread/blocks.hpp"

namespace cera {
namespace {

// A pasted log says little more after this much.
constexpr std::size_t max_bytes_of_block = 4000;
constexpr std::size_t max_bytes_of_column = 100'000;
constexpr std::size_t batch_size = 2000;

struct Document {
  std::string title;
  std::string question;
  std::string replies;
};

void add_text(const Post& post, std::string& text) {
  for (const Block& block : post_blocks(post)) {
    if (block.kind == BlockKind::borrowed || text.size() > max_bytes_of_column) continue;
    const std::string_view whole = block.text;
    if (whole.size() <= max_bytes_of_block) {
      text.append(whole) += '\n';
      continue;
    }
    // A log's error is at its end.
    text.append(whole.substr(0, max_bytes_of_block / 2))
        .append(" … ")
        .append(whole.substr(whole.size() - max_bytes_of_block / 2)) += '\n';
  }
}

Document document_of(const Thread& thread) {
  Document document{thread.title};
  for (const Post& post : thread.posts) {
    if (post.kind != PostKind::notice && post.role != Role::bot && !post.hidden)
      add_text(post, post.kind == PostKind::opening ? document.question : document.replies);
  }
  return document;
}

// In quotation marks, no text is an operator.
std::string expression_of(const std::vector<std::string>& words, Need need) {
  std::vector<std::string> quoted(words.size());
  std::ranges::transform(words, quoted.begin(),
                         [](const std::string& word) { return '"' + replace_all(word, "\"", "\"\"") + '"'; });
  return join(quoted, need == Need::every_word ? " AND " : " OR ");
}

std::int64_t count_of_rows(Database& store, const std::string& table) {
  return *store.value<std::int64_t>("SELECT count(*) FROM " + table);
}

// A changed thread's old words cannot be taken out, since their text is gone. They are only unlinked, until
// they are half of the index.
void clear_if_mostly_stale(Database& store) {
  if (count_of_rows(store, "words_docsize") <= 2 * count_of_rows(store, "indexed") + 100) return;
  Transaction transaction(store);
  clear_index(store);
  transaction.commit();
}

constexpr char mark = '\x02';

}  // namespace

void refresh_index(Database& store, const Workers& workers) {
  clear_if_mostly_stale(store);
  for (std::size_t done = 0, total = 0;;) {
    // Read under the lock, so that no other writer changes a thread between reading and indexing.
    Transaction transaction(store);
    std::vector<ThreadKey> keys;
    if (total == 0) total = count_of_rows(store, "threads") - count_of_rows(store, "indexed");
    if (done >= total) return;
    for (Query row = store.query(
             "SELECT source_id, thread_id FROM threads LEFT JOIN indexed USING (source_id, thread_id) "
             "WHERE document IS NULL LIMIT ?",
             static_cast<std::int64_t>(std::max(batch_size, total / 20)));
         row.next();)
      keys.push_back({row.get<std::int64_t>(), row.get<std::int64_t>()});
    if (keys.empty()) return;
    for (const ThreadKey key : keys) {
      const Document document = document_of(load_thread(store, key).value());
      store.query("INSERT INTO words VALUES (?, ?, ?)", document.title, document.question, document.replies)
          .run();
      store.query("INSERT INTO indexed VALUES (last_insert_rowid(), ?, ?)", key.source_id, key.thread_id)
          .run();
      workers.progress("Indexing", ++done, total);
    }
    transaction.commit();
  }
}

void ensure_index(Database& store, const Workers& workers) {
  if (count_of_rows(store, "indexed") == count_of_rows(store, "threads")) return;
  if (store.is_read_only()) {
    shadow_index(store);
    return refresh_index(store, workers);
  }
  write_if_free(store, [&] { refresh_index(store, workers); });
}

std::vector<ThreadKey> find_threads(Database& store, const std::vector<std::string>& words, Need need) {
  std::vector<ThreadKey> keys;
  if (words.empty()) return keys;
  for (Query row = store.query("SELECT source_id, thread_id FROM words JOIN indexed ON document = "
                               "words.rowid WHERE words MATCH ? "
                               "ORDER BY bm25(words, 8, 2, 1), thread_id, source_id",
                               expression_of(words, need));
       row.next();)
    keys.push_back({row.get<std::int64_t>(), row.get<std::int64_t>()});
  return keys;
}

Excerpt excerpt_of(Database& store, const Thread& thread, const std::vector<std::string>& words) {
  const Document document = document_of(thread);
  const auto plain = [](const std::string& text) {
    return replace_all(to_valid_utf8(text), {&mark, 1}, " ");
  };
  store.execute(std::string("CREATE VIRTUAL TABLE IF NOT EXISTS temp.one_thread USING fts5 (title, text, ") +
                word_rules + ")");
  store
      .query("REPLACE INTO one_thread (rowid, title, text) VALUES (1, ?, ?)", plain(document.title),
             plain(document.question + document.replies))
      .run();
  Query row = store.query(
      "SELECT highlight(one_thread, 0, char(2), char(2)), snippet(one_thread, 1, char(2), char(2), '…', 28) "
      "FROM one_thread WHERE one_thread MATCH ?",
      expression_of(words, Need::any_word));
  if (!row.next()) return {{thread.title}};
  const auto next_column = [&] {
    const auto marked = row.get<std::string>();
    const std::vector<std::string_view> parts = split(marked, mark);
    return Highlighted(parts.begin(), parts.end());
  };
  return {next_column(), next_column()};
}

}  // namespace cera
