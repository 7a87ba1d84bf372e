#pragma once

#include <cstddef>
#include <functional>

namespace cera {

// The cores that this process may use.
unsigned default_jobs();

// Calls work(0) to work(count - 1) on up to `jobs` threads. Rethrows the failure of the lowest index.
// A loop inside another shares the outer one's threads.
void parallel_for(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work);

}  // namespace cera
