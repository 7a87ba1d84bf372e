#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace cera {

// Lets requests run in their order, as many at a time as there are cores. Sharing the cores among all would
// make the heaviest wait longest. Nobody waits more than a moment, so a long request holds up no other.
class Turns {
 public:
  explicit Turns(unsigned at_once) : next_to_wait_(at_once) {}

  // Held while a request runs.
  class Turn {
   public:
    explicit Turn(Turns& turns);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

   private:
    Turns& turns_;
  };

 private:
  std::mutex mutex_;
  std::condition_variable ended_;
  std::uint64_t next_ticket_ = 0;
  std::uint64_t next_to_wait_;
};

}  // namespace cera
