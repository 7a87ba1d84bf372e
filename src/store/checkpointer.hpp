#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "store/sqlite.hpp"

namespace cera {

// Copies a store's write-ahead log into its file on another thread, so that a long write does not wait for
// the disk. It is only a help: what it fails to do, SQLite does later.
class Checkpointer {
 public:
  explicit Checkpointer(Database& store);

  void after_commit();

 private:
  void run(const std::stop_token& stop, const std::string& path);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  bool is_due_ = false;
  std::jthread thread_;
};

}  // namespace cera
