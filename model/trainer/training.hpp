#pragma once

#include "examples.hpp"

namespace cera {

// The text of model/weights.tsv.
std::string train_weights(const std::vector<const Example*>& examples);

}  // namespace cera
