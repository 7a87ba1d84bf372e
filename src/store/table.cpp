#include "store/table.hpp"

#include <map>
#include <span>

#include "store/derived.hpp"
#include "store/threads.hpp"

namespace cera {
namespace {

using Keys = std::span<const ThreadKey>;

// Threads are loaded a batch at a time, which bounds memory.
void for_each_batch(Keys keys, const Workers& workers,
                    const std::function<void(std::size_t first, Keys batch)>& work) {
  constexpr std::size_t batch_size = 1000;
  for (std::size_t first = 0; first < keys.size(); first += batch_size) {
    const Keys batch = keys.subspan(first, std::min(batch_size, keys.size() - first));
    work(first, batch);
    workers.progress("Reading questions", first + batch.size(), keys.size());
  }
}

// Empty for a thread that another process has just removed.
std::vector<std::optional<Findings>> read_batch(Database& store, Keys keys, std::optional<Time> as_of,
                                                const Workers& workers) {
  std::vector<std::optional<Findings>> batch(keys.size());
  for_each_thread(store, keys, workers.jobs, [&](std::size_t index, Thread thread) {
    if (as_of && thread.created_at <= *as_of) thread = thread_as_of(std::move(thread), *as_of);
    batch[index] = read_findings(thread, workers.catalog);
  });
  return batch;
}

bool are_findings_current(Database& store, const Catalog& catalog) {
  return store.value<bool>(
             "SELECT (SELECT count(*) FROM threads) = (SELECT count(*) FROM findings WHERE rules = ?)",
             rules_version(catalog)) == true;
}

std::string row_columns() {
  return "t.source_id, s.name, s.kind, thread_id, url, title, category, created_at, views, likes, "
         "fetched_at, picked, " +
         field_list<Findings>("f.#");
}

ThreadRow read_row(Query& query, bool with_findings) {
  ThreadRow row;
  query.read_all(row.source_id, row.source.name, row.source.kind, row.id, row.url, row.title, row.category_id,
                 row.created_at, row.views, row.likes, row.observed_until, row.picked);
  if (with_findings) query.read_fields(row.found);
  return row;
}

// By source id and category id. Subcategories of different parents often share a name, so they carry their
// parent's too.
using CategoryNames = std::map<std::pair<std::int64_t, std::string>, std::string>;

CategoryNames load_category_names(Database& store) {
  CategoryNames names;
  for (Query row = store.query("SELECT c.source_id, c.category_id, coalesce(p.name || ' / ', '') || c.name "
                               "FROM categories c LEFT JOIN categories p "
                               "ON p.source_id = c.source_id AND p.category_id = c.parent_id");
       row.next();) {
    const CategoryNames::key_type key{row.get<std::int64_t>(), row.get<std::string>()};
    row.read(names[key]);
  }
  return names;
}

}  // namespace

void put_findings(Database& store, ThreadKey key, const Findings& findings, const Catalog& catalog) {
  static const std::string replace =
      "REPLACE INTO findings VALUES (?, ?, ?, " + field_list<Findings>("?") + ")";
  Query write = store.query(replace, key.source_id, key.thread_id, rules_version(catalog));
  write.bind_fields(findings);
  write.run();
}

void refresh_findings(Database& store, const Workers& workers) {
  if (are_findings_current(store, workers.catalog)) return;
  const std::int64_t rules = rules_version(workers.catalog);
  std::vector<ThreadKey> keys;
  for (Query row = store.query("SELECT source_id, thread_id FROM threads LEFT JOIN findings USING "
                               "(source_id, thread_id) WHERE rules IS NOT ?",
                               rules);
       row.next();) {
    keys.push_back({row.get<std::int64_t>(), row.get<std::int64_t>()});
  }
  for_each_batch(keys, workers, [&](std::size_t /*first*/, Keys batch) {
    // Read under the lock, so that no other writer changes a thread between reading and storing.
    Transaction transaction(store);
    const auto found = read_batch(store, batch, std::nullopt, workers);
    for (std::size_t index = 0; index < batch.size(); ++index) {
      if (const auto& findings = found[index]) put_findings(store, batch[index], *findings, workers.catalog);
    }
    transaction.commit();
  });
}

void ensure_findings(Database& store, const Workers& workers) {
  if (are_findings_current(store, workers.catalog)) return;
  if (store.is_read_only()) {
    shadow_findings(store);
    return refresh_findings(store, workers);
  }
  write_if_free(store, [&] { refresh_findings(store, workers); });
}

std::optional<ThreadRow> load_row(Database& store, ThreadKey key) {
  static const std::string select =
      "SELECT coalesce(p.name || ' / ', '') || c.name, " + row_columns() +
      " FROM sources s JOIN threads t USING (source_id) JOIN findings f USING (source_id, thread_id)"
      " LEFT JOIN categories c ON c.source_id = t.source_id AND c.category_id = t.category"
      " LEFT JOIN categories p ON p.source_id = c.source_id AND p.category_id = c.parent_id"
      " WHERE t.source_id = ? AND thread_id = ?";
  Query query = store.query(select, key.source_id, key.thread_id);
  if (!query.next()) return std::nullopt;
  const auto name = query.get<std::optional<std::string>>();
  ThreadRow row = read_row(query, true);
  row.category = name.value_or(row.category_id);
  return row;
}

std::vector<ErrorRecord> load_error_records(Database& store, std::string_view family,
                                            const std::function<bool(std::string_view)>& is_near) {
  // The index alone holds the signatures, so no row of the many that are far is read.
  std::string near;
  std::string signature;
  for (Query query = store.query(
           "SELECT rowid, error_signature FROM findings WHERE error_family = ? AND error_family != ''",
           family);
       query.next();) {
    const auto row = query.get<std::int64_t>();
    query.read(signature);
    if (is_near(signature)) near.append(near.empty() ? "" : ",").append(std::to_string(row));
  }
  std::vector<ErrorRecord> records;
  for (Query query = store.query(
           "SELECT source_id, thread_id, error_signature, error_message, resolved, outcome, remedy, "
           "fix_certainty, versions FROM findings JOIN sources USING (source_id) "
           "WHERE findings.rowid IN (SELECT value FROM json_each(?)) ORDER BY thread_id DESC, name",
           "[" + near + "]");
       query.next();) {
    ErrorRecord& one = records.emplace_back();
    query.read_all(one.key.source_id, one.key.thread_id, one.signature, one.message, one.resolved,
                   one.outcome, one.remedy, one.certainty, one.versions);
  }
  return records;
}

Table load_table(Database& store, std::optional<Time> as_of, const Workers& workers) {
  static const std::string select =
      "SELECT rules IS ?, " + row_columns() +
      " FROM sources s JOIN threads t USING (source_id) LEFT JOIN findings f USING (source_id, thread_id)"
      " ORDER BY name, kind, thread_id";
  if (!write_if_free(store, [&] { refresh_findings(store, workers); }))
    workers.progress("Reading questions", 0, 0);
  const Transaction snapshot(store, Transaction::For::reading);
  const CategoryNames category_names = load_category_names(store);
  Table table;
  std::vector<ThreadKey> outdated_keys;
  std::vector<std::size_t> outdated_rows;
  for (Query query = store.query(select, rules_version(workers.catalog)); query.next();) {
    const bool is_current = query.get<bool>();
    ThreadRow& row = table.emplace_back(read_row(query, is_current));
    const auto name = category_names.find({row.source_id, row.category_id});
    row.category = name != category_names.end() ? name->second : row.category_id;
    if (!is_current || (row.created_at <= as_of && row.found.last_activity > as_of)) {
      outdated_keys.push_back(row.key());
      outdated_rows.push_back(table.size() - 1);
    }
  }
  for_each_batch(outdated_keys, workers, [&](std::size_t index, Keys batch) {
    for (auto& findings : read_batch(store, batch, as_of, workers))
      table[outdated_rows[index++]].found = std::move(*findings);
  });
  return table;
}

}  // namespace cera
