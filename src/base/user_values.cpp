#include "base/user_values.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace cera {

Time time_given(const std::string& text) {
  const std::optional<Time> time = text == "now" ? now() : parse_iso_time(text);
  if (!time) throw UsageError("is not a time. Write 2025-10-31 or 2025-10-31T12:00:00Z");
  return *time;
}

Time end_time_given(const std::string& text) {
  const Time time = time_given(text);
  return text == format_date(time) ? time + std::chrono::days(1) - Time::duration(1) : time;
}

double hours_given(const std::string& text) {
  const double hours = parse_hours(text).value_or(0);
  if (hours * 60 < 1 || hours > hours_of_a_century)
    throw UsageError("is not a length of time. Write 7d or 168h");
  return hours;
}

std::int64_t whole_number(const std::string& text, std::int64_t least, std::int64_t most) {
  const auto number = parse_integer(text);
  if (number >= least && number <= most) return *number;
  throw UsageError(most == INT64_MAX ? fmt::format("is not a whole number of {} or more", least)
                                     : fmt::format("is not a whole number from {} to {}", least, most));
}

}  // namespace cera
