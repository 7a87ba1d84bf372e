#pragma once

#include "analysis/study.hpp"
#include "simulate/forum.hpp"

namespace cera {

// Watched until 31 December 2024.
Table simulated_table(const ForumPlan& plan);
Study keyword_study();

}  // namespace cera
