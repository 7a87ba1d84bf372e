#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

namespace cera {

// Runs produce(send) on another thread and consume(item) on this one, in order. Only one item waits between
// them: a producer far ahead would take memory, and a core that the consumer needs. A failure on either side
// ends both, and is rethrown here.
template <class Item>
void run_pipeline(const std::function<void(const std::function<void(Item)>&)>& produce,
                  const std::function<void(Item&)>& consume) {
  struct Abandoned {};
  std::mutex mutex;
  std::condition_variable changed;
  std::optional<Item> waiting;
  bool ended = false;
  std::exception_ptr failure;

  const auto run_side = [&](const auto& side) {
    std::exception_ptr own_failure;
    try {
      side();
    } catch (...) {
      own_failure = std::current_exception();
    }
    const std::lock_guard lock(mutex);
    if (!failure) failure = own_failure;
    ended = true;
    changed.notify_all();
  };
  const auto send = [&](Item item) {
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return !waiting || ended; });
    if (ended) throw Abandoned{};
    waiting = std::move(item);
    changed.notify_all();
  };
  const auto receive = [&] {
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return waiting || ended; });
    changed.notify_all();
    return std::exchange(waiting, std::nullopt);
  };

  std::jthread producer([&] { run_side([&] { produce(send); }); });
  run_side([&] {
    while (auto item = receive()) consume(*item);
  });
  producer.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace cera
