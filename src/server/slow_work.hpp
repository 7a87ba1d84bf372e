#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "server/exchange.hpp"

namespace cera {

// Runs analyses on threads of low priority, and keeps the latest answers. The newest request goes first,
// since its asker has probably left the pages of the older ones.
class SlowWork {
 public:
  SlowWork();
  SlowWork(const SlowWork&) = delete;
  SlowWork& operator=(const SlowWork&) = delete;
  // Waits for the work that is running.
  ~SlowWork();

  // Empty if the answer is not ready within a moment; ask again with the same key. `work` must not throw.
  std::optional<ApiResponse> answer(const std::string& key, std::function<ApiResponse()> work);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cera
