#pragma once

#include "thread/blocks.hpp"

namespace cera {

// Whether the asker's own words make GPUs the subject: set-up, speed, memory, several cards. Running on one,
// or listing one among the machine's details, is not enough.
bool is_about_gpus(std::string_view title, const std::vector<Block>& blocks);

}  // namespace cera
