#include "store/derived.hpp"

#include "findings/findings.hpp"

namespace cera {
namespace {

void shape(Database& store, const std::string& name, const std::string& columns) {
  const std::string wanted = name + " (" + columns + ")";
  const auto is_right = [&] {
    return store.value<std::string>("SELECT sql FROM sqlite_master WHERE name = ?", name) ==
           "CREATE TABLE " + wanted;
  };
  if (is_right()) return;
  if (store.is_read_only()) return store.execute("CREATE TEMP TABLE " + wanted);
  Transaction transaction(store);
  if (!is_right()) store.execute("DROP TABLE IF EXISTS " + name + "; CREATE TABLE " + wanted);
  transaction.commit();
}

}  // namespace

void shape_derived_tables(Database& store) {
  shape(store, "findings",
        "source_id INTEGER, thread_id INTEGER, rules INTEGER, " + field_list<Findings>() +
            ", PRIMARY KEY (source_id, thread_id)");
  shape(store, "models", "name TEXT PRIMARY KEY, version INTEGER, model BLOB");
}

bool write_if_free(Database& store, const std::function<void()>& write) {
  if (store.is_read_only()) return false;
  const int patience = static_cast<int>(*store.value<std::int64_t>("PRAGMA busy_timeout"));
  store.set_patience(0);
  bool is_written = true;
  try {
    write();
  } catch (const Error&) {
    is_written = false;
  }
  store.set_patience(patience);
  return is_written;
}

}  // namespace cera
