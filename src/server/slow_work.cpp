#include "server/slow_work.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace cera {
namespace {

constexpr std::size_t max_jobs = 24;
constexpr int worker_count = 2;
constexpr int low_priority = 10;
constexpr std::chrono::milliseconds a_moment{300};

struct Job {
  std::string key;
  // Taken by the thread that runs it.
  std::function<ApiResponse()> work;
  std::optional<ApiResponse> answer;
};

}  // namespace

struct SlowWork::State {
  std::mutex mutex;
  std::condition_variable changed;
  // The latest asked for first.
  std::list<std::shared_ptr<Job>> jobs;
  bool is_stopping = false;
  std::vector<std::jthread> workers;

  void serve() {
    // On Linux this sets one thread's priority, which those that it starts inherit.
    ::setpriority(PRIO_PROCESS, 0, low_priority);
    std::unique_lock lock(mutex);
    while (!is_stopping) {
      const auto waiting = std::ranges::find_if(jobs, [](const auto& job) { return job->work != nullptr; });
      if (waiting == jobs.end()) {
        changed.wait(lock);
        continue;
      }
      // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the list may drop it while it runs.
      const std::shared_ptr<Job> job = *waiting;
      const auto work = std::exchange(job->work, nullptr);
      lock.unlock();
      ApiResponse made = work();
      lock.lock();
      job->answer = std::move(made);
      changed.notify_all();
    }
  }
};

SlowWork::SlowWork() : state_(std::make_unique<State>()) {
  for (int count = 0; count < worker_count; ++count)
    state_->workers.emplace_back([this] { state_->serve(); });
}

SlowWork::~SlowWork() {
  {
    const std::lock_guard lock(state_->mutex);
    state_->is_stopping = true;
  }
  state_->changed.notify_all();
  state_->workers.clear();
}

std::optional<ApiResponse> SlowWork::answer(const std::string& key, std::function<ApiResponse()> work) {
  std::unique_lock lock(state_->mutex);
  auto& jobs = state_->jobs;
  if (const auto known = std::ranges::find(jobs, key, &Job::key); known != jobs.end()) {
    jobs.splice(jobs.begin(), jobs, known);
  } else {
    jobs.push_front(std::make_shared<Job>(Job{key, std::move(work)}));
    if (jobs.size() > max_jobs) jobs.pop_back();
    state_->changed.notify_all();
  }
  const std::shared_ptr<Job> job = jobs.front();
  state_->changed.wait_for(lock, a_moment, [&] { return job->answer.has_value(); });
  // A failure is told once, so that asking again tries again.
  if (job->answer && job->answer->status >= 500) jobs.remove(job);
  return job->answer;
}

}  // namespace cera
