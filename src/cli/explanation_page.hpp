#pragma once

#include "cli/terminal.hpp"
#include "diagnose/explanation.hpp"

namespace cera {

// One screen, with the most useful line first.
void write_explanation(const Explanation& explanation, Page& page);

}  // namespace cera
