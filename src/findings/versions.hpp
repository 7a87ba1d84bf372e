#pragma once

#include "diagnose/environment.hpp"
#include "thread/thread.hpp"

namespace cera {

// "PyTorch 1.7.1", "CUDA 10.2", "RTX 3090": what `environment` holds, and then what `text` states of other
// things.
Labels stated_versions(const Environment& environment, std::string_view text = {});

}  // namespace cera
