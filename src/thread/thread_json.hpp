#pragma once

#include <string>

#include "base/json.hpp"
#include "thread/thread.hpp"

// cera's own JSON form of a thread, which reads back identically.

namespace cera {

// Each is one line.
std::string to_json_text(const Thread& thread, const std::string& category_name = "");
std::string to_json_text(const Labels& labels);
std::string to_json_text(const Reactions& reactions);

// Throws Error, naming the field, at a value of the wrong type.
Thread thread_from_json(Json json);
Labels labels_from_json(Json json);
Reactions reactions_from_json(Json json);

}  // namespace cera
