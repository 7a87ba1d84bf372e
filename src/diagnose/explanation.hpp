#pragma once

#include "diagnose/diagnosis.hpp"
#include "diagnose/memory.hpp"

namespace cera {

// A diagnosis, with what to make of it.
struct Explanation {
  Diagnosis diagnosis;
  // The id of the case that the log establishes, if any.
  std::string cause;
  // Narrowed to that case. Without a root error, it says what to send instead.
  Advice advice;
  // What the log's own numbers and versions show.
  std::vector<std::string> evidence;
  MemoryFacts memory;
};

Explanation explain(Diagnosis diagnosis);

}  // namespace cera
