#pragma once

#include <string>

#include "thread/thread.hpp"

namespace cera {

// As Discourse would serve them, each on one line.
std::string to_discourse_topic(const Thread& thread);
std::string to_discourse_categories(const std::vector<Category>& categories);

}  // namespace cera
