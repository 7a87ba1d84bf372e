#include "store/schema.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

#include <filesystem>

#include "base/files.hpp"
#include "base/stream.hpp"
#include "base/text.hpp"
#include "store/derived.hpp"
#include "store/migrations.hpp"

namespace cera {
namespace {

namespace fs = std::filesystem;

constexpr int patience_ms = 120'000;
constexpr const char* tuning = "PRAGMA page_size = 16384; PRAGMA cache_size = -16384";

Database connect(const std::string& path, Access access) {
  const fs::path whole = fs::absolute(path);
  const bool can_write_beside = ::access(whole.parent_path().c_str(), W_OK) == 0;
  if (access == Access::create) return {whole, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, path};
  if (access == Access::existing && can_write_beside) return {whole, SQLITE_OPEN_READWRITE, path};
  // Reading needs a side file, unless SQLite is told that nobody is writing, which the lack of its log shows.
  const bool is_at_rest = !can_write_beside && !fs::exists(path + "-wal");
  const std::string escaped =
      replace_all(replace_all(replace_all(whole.native(), "%", "%25"), "?", "%3F"), "#", "%23");
  return {"file:" + escaped + (is_at_rest ? "?immutable=1" : ""), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI,
          path};
}

// 0 for a file with nothing in it yet.
std::int64_t checked_version(Database& store) {
  const Transaction snapshot(store, Transaction::For::reading);
  const std::int64_t version = *store.value<std::int64_t>("PRAGMA user_version");
  if (store.value<std::int64_t>("PRAGMA application_id") != application_id) {
    if (store.value<std::int64_t>("SELECT count(*) FROM sqlite_master") != 0 || version != 0)
      throw Error(store.name() + " is not a cera store");
    return 0;
  }
  if (version > std::ssize(migrations())) {
    throw Error(
        fmt::format("{} was written by a newer cera: its format is version {}, and this cera reads up to {}. "
                    "Update cera; the store is untouched",
                    store.name(), version, migrations().size()));
  }
  return version;
}

// A write-ahead log lets readers work during a write. Switching to it does not wait for other processes by
// itself.
void use_write_ahead_log(Database& store) {
  constexpr int attempts = 200;
  constexpr int pause_ms = 25;
  for (int attempt = 1;; ++attempt) {
    try {
      return store.execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
    } catch (const StoreBusy&) {
      if (attempt == attempts) throw;
      sqlite3_sleep(pause_ms);
    }
  }
}

}  // namespace

Database open_store(const std::string& path, Access access) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw Error(path + " is a folder; a store is one file");
  if (access == Access::create) {
    make_folder(fs::absolute(path).parent_path());
  } else if (!fs::exists(path, ignored)) {
    throw Error("there is no store at " + path + ". Fill one with cera import or cera collect");
  }
  Database store = connect(path, access);
  store.set_patience(patience_ms);
  const std::int64_t version = checked_version(store);
  store.execute(tuning);
  if (!store.is_read_only()) use_write_ahead_log(store);
  if (version < std::ssize(migrations())) {
    if (store.is_read_only())
      throw Error(
          path + (version == 0 ? " is empty" : " has an older format. Open a writable copy with --db first"));
    migrate(store);
  }
  shape_derived_tables(store);
  return store;
}

Database open_temporary_store() {
  Database store("", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, "the temporary store");
  store.execute(std::string(tuning) + "; PRAGMA journal_mode = MEMORY");
  migrate(store);
  shape_derived_tables(store);
  return store;
}

bool is_sqlite_file(const std::string& path) {
  constexpr std::string_view mark = "SQLite format 3";
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return false;
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return Stream::of_descriptor(file.get()).peek(mark.size()).starts_with(mark);
}

}  // namespace cera
