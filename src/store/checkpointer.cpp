#include "store/checkpointer.hpp"

#include <sqlite3.h>

#include <utility>

namespace cera {

Checkpointer::Checkpointer(Database& store) {
  const std::string path =
      store.value<std::string>("SELECT file FROM pragma_database_list WHERE name = 'main'").value_or("");
  if (!path.empty()) thread_ = std::jthread([this, path](const std::stop_token& stop) { run(stop, path); });
}

void Checkpointer::after_commit() {
  const std::lock_guard lock(mutex_);
  is_due_ = true;
  changed_.notify_one();
}

void Checkpointer::run(const std::stop_token& stop, const std::string& path) {
  const auto next_is_due = [&] {
    std::unique_lock lock(mutex_);
    return changed_.wait(lock, stop, [&] { return std::exchange(is_due_, false); });
  };
  try {
    Database own(path, SQLITE_OPEN_READWRITE, path);
    while (next_is_due()) own.execute("PRAGMA wal_checkpoint(PASSIVE)");
  } catch (const std::exception&) {
    // The writer meets the same fault, and reports it.
    return;
  }
}

}  // namespace cera
