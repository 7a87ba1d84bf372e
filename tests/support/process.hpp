#pragma once

#include <string>

#include "support/folder.hpp"

namespace cera {

struct Finished {
  int status = 0;
  std::string out;
  std::string err;
};

// Runs a line of bash in `folder`, which is also its home, with the built cera first on the PATH.
Finished shell(const TempFolder& folder, const std::string& line);

}  // namespace cera
