#pragma once

#include "thread/blocks.hpp"

namespace cera {

enum class GpuTalk { passing, some, much };

// How far the asker's own words make GPUs the subject: set-up, speed, memory, several cards. Running on one,
// or listing one among the machine's details, is not enough.
GpuTalk gpu_talk(std::string_view title, const std::vector<Block>& blocks);

}  // namespace cera
