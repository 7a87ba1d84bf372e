#include "store/table.hpp"

#include <map>

#include "base/parallel.hpp"
#include "store/threads.hpp"

namespace cera {
namespace {

// Threads are loaded a batch at a time, which bounds memory, and read in parallel.
void read_in_batches(Database& store, const std::vector<ThreadKey>& keys, std::optional<Time> as_of,
                     const Workers& workers,
                     const std::function<void(std::size_t first, std::vector<Findings>& batch)>& keep) {
  constexpr std::size_t batch_size = 1000;
  for (std::size_t first = 0; first < keys.size(); first += batch_size) {
    std::vector<Thread> threads;
    for (std::size_t index = first; index < std::min(keys.size(), first + batch_size); ++index) {
      threads.push_back(load_thread(store, keys[index]).value_or(Thread{}));
    }
    std::vector<Findings> batch(threads.size());
    parallel_for(threads.size(), workers.jobs, [&](std::size_t index) {
      if (as_of) threads[index] = thread_as_of(std::move(threads[index]), *as_of);
      batch[index] = read_findings(threads[index], workers.catalog);
    });
    keep(first, batch);
    workers.progress("Reading questions", first + batch.size(), keys.size());
  }
}

using CategoryNames = std::map<std::pair<std::int64_t, std::string>, std::string>;

// Subcategories of different parents often share a name, so they carry their parent's too.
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

void refresh_findings(Database& store, const Workers& workers) {
  static const std::string replace =
      "REPLACE INTO findings VALUES (?, ?, ?, " + field_list<Findings>("?") + ")";
  std::vector<ThreadKey> keys;
  for (Query row = store.query(
           "SELECT source_id, thread_id FROM threads LEFT JOIN findings USING (source_id, thread_id) "
           "WHERE rules IS NOT ?",
           rules_version(workers.catalog));
       row.next();) {
    keys.push_back({row.get<std::int64_t>(), row.get<std::int64_t>()});
  }
  read_in_batches(store, keys, std::nullopt, workers, [&](std::size_t index, std::vector<Findings>& batch) {
    Transaction transaction(store);
    for (const Findings& findings : batch) {
      Query write =
          store.query(replace, keys[index].source_id, keys[index].thread_id, rules_version(workers.catalog));
      write.bind_fields(findings);
      write.run();
      ++index;
    }
    transaction.commit();
  });
}

Table load_table(Database& store, std::optional<Time> as_of, const Workers& workers) {
  static const std::string select =
      "SELECT source_id, name, kind, thread_id, url, title, category, created_at, views, likes, "
      "fetched_at, " +
      field_list<Findings>("f.#") +
      " FROM sources JOIN threads USING (source_id) JOIN findings f USING (source_id, thread_id)"
      " ORDER BY name, kind, thread_id";
  const CategoryNames category_names = load_category_names(store);
  Table table;
  std::vector<ThreadKey> outdated_keys;
  std::vector<std::size_t> outdated_rows;
  for (Query query = store.query(select); query.next();) {
    const auto source_id = query.get<std::int64_t>();
    ThreadRow& row = table.emplace_back();
    [&](auto&... fields) { (query.read(fields), ...); }(row.source.name, row.source.kind, row.id, row.url,
                                                        row.title, row.category, row.created_at, row.views,
                                                        row.likes, row.observed_until);
    query.read_fields(row.found);
    if (const auto name = category_names.find({source_id, row.category}); name != category_names.end()) {
      row.category = name->second;
    }
    if (as_of && row.created_at <= as_of && row.found.last_activity > as_of) {
      outdated_keys.push_back({source_id, row.id});
      outdated_rows.push_back(table.size() - 1);
    }
  }
  read_in_batches(store, outdated_keys, as_of, workers, [&](std::size_t index, std::vector<Findings>& batch) {
    for (Findings& findings : batch) table[outdated_rows[index++]].found = std::move(findings);
  });
  return table;
}

}  // namespace cera
