#include "base/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace cera {
namespace {

// Of the outermost loop that this thread works for.
thread_local std::atomic<int>* spare_threads = nullptr;

bool take_one(std::atomic<int>& spare) {
  int left = spare;
  while (left > 0 && !spare.compare_exchange_weak(left, left - 1)) {
  }
  return left > 0;
}

}  // namespace

unsigned default_jobs() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1U, std::thread::hardware_concurrency());
}

void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work) {
  std::atomic<int> own_spare = static_cast<int>(jobs) - 1;
  std::atomic<int>* const outer = spare_threads;
  std::atomic<int>& spare = outer != nullptr ? *outer : own_spare;
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  std::size_t failed_index = count;
  const auto run_next = [&] {
    const std::size_t index = next++;
    if (index >= count) return false;
    try {
      work(index);
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (index < failed_index) {
        failed_index = index;
        failure = std::current_exception();
      }
      next = count;
    }
    return true;
  };
  const auto help = [&] {
    spare_threads = &spare;
    while (run_next()) {
    }
    ++spare;
  };

  spare_threads = &spare;
  std::vector<std::jthread> helpers;
  do {
    while (helpers.size() + 1 < std::min<std::size_t>(jobs, count) && next + 1 < count && take_one(spare))
      helpers.emplace_back(help);
  } while (run_next());
  spare_threads = outer;
  if (!helpers.empty()) {
    // While this thread only waits, a helper's own loop may use its place.
    ++spare;
    helpers.clear();
    --spare;
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace cera
