#pragma once

#include "diagnose/explanation.hpp"

namespace cera {

// Its keys are a public interface: docs/explain.md.
std::string explanation_json(const Explanation& explanation);

}  // namespace cera
