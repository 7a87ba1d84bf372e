#pragma once

#include <cstdint>

#include "base/time.hpp"

// Values as a user gives them, in an option or in a query. Each throws a UsageError that goes on from the
// value: "is not a time".

namespace cera {

Time time_given(const std::string& text);
// A bare date stands for the whole of that day.
Time end_time_given(const std::string& text);
double hours_given(const std::string& text);
std::int64_t whole_number(const std::string& text, std::int64_t least, std::int64_t most);

}  // namespace cera
