#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace cera {

// Always UTC.
using Time = std::chrono::sys_time<std::chrono::milliseconds>;

inline constexpr double hours_of_a_century = 876'600;

struct CivilTime {
  int year = 1970;
  int month = 1;
  int day = 1;
  int hour = 0;
  int minute = 0;
  int second = 0;
  int millisecond = 0;
};

// The functions that make a Time from input accept only the years 1970 to 2199.
std::optional<Time> to_time(const CivilTime& civil);
std::optional<Time> from_epoch_seconds(double seconds);
// ISO 8601: a date, or a date and a time after "T" or a space. No zone means UTC.
std::optional<Time> parse_iso_time(std::string_view text);
// "7d", "168h", "2w", "90m"
std::optional<double> parse_hours(std::string_view text);

CivilTime to_civil(Time time);
// Monday is 0.
int weekday_of(Time time);
// Months since January of year 0.
int month_index(Time time);
Time month_start(int index);
Time now();

double hours_between(Time from, Time to);
Time add_hours(Time time, double hours);

// "2023-06-17T10:41:14.907Z", without the fraction when it is zero.
std::string format_time(Time time);
// "2023-06-17"
std::string format_date(Time time);
// "June 2023"
std::string format_month(Time time);
std::string_view month_name(int month);
std::string_view weekday_name(int weekday);

}  // namespace cera
