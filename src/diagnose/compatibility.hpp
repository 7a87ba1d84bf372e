#pragma once

#include "diagnose/environment.hpp"
#include "diagnose/reasoning.hpp"

// Whether card, driver, PyTorch build and compiler fit each other. Only facts that NVIDIA or PyTorch have
// published are used, and a list in the log always outranks them.

namespace cera {

Reasoning reason_about_card(const Environment& environment);
Reasoning reason_about_driver(const Environment& environment);
Reasoning reason_about_toolkit(const Environment& environment);

}  // namespace cera
