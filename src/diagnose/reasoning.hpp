#pragma once

#include <string>
#include <vector>

namespace cera {

// What the log's own numbers establish about its root error.
struct Reasoning {
  // The id of one of the family's cases, or empty if they settle nothing.
  std::string cause;
  std::vector<std::string> sentences;
};

}  // namespace cera
