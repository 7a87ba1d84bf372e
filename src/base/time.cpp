#include "base/time.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "base/text.hpp"

namespace cera {
namespace {

namespace chrono = std::chrono;

constexpr double milliseconds_per_hour = 3'600'000;
constexpr int last_year = 2199;

bool take(std::string_view& text, char c) {
  if (!text.starts_with(c)) return false;
  text.remove_prefix(1);
  return true;
}

bool take_digits(std::string_view& text, std::size_t count, int& value) {
  if (text.size() < count) return false;
  value = 0;
  for (const char c : text.substr(0, count)) {
    if (!is_digit(c)) return false;
    value = value * 10 + (c - '0');
  }
  text.remove_prefix(count);
  return true;
}

bool take_clock(std::string_view& text, CivilTime& civil) {
  if (!take_digits(text, 2, civil.hour) || !take(text, ':') || !take_digits(text, 2, civil.minute))
    return false;
  if (take(text, ':') && !take_digits(text, 2, civil.second)) return false;
  if (take(text, '.') || take(text, ',')) {
    for (int scale = 100, digit = 0; take_digits(text, 1, digit); scale /= 10)
      civil.millisecond += digit * scale;
  }
  return true;
}

std::optional<chrono::minutes> parse_zone(std::string_view text) {
  if (is_one_of(text, {"", "Z", "z", "UTC", "GMT"})) return chrono::minutes(0);
  const bool west = take(text, '-');
  int hours = 0;
  int minutes = 0;
  if (!(west || take(text, '+')) || !take_digits(text, 2, hours)) return std::nullopt;
  if ((take(text, ':') || !text.empty()) && !take_digits(text, 2, minutes)) return std::nullopt;
  if (!text.empty() || hours > 23 || minutes > 59) return std::nullopt;
  return chrono::minutes((hours * 60 + minutes) * (west ? -1 : 1));
}

chrono::year_month_day date_of(Time time) { return chrono::floor<chrono::days>(time); }

}  // namespace

std::optional<Time> to_time(const CivilTime& civil) {
  if (civil.year < 1970 || civil.year > last_year || civil.month > 12 || civil.day > 31) return std::nullopt;
  const auto date = chrono::year(civil.year) / civil.month / civil.day;
  if (!date.ok() || civil.hour > 23 || civil.minute > 59 || civil.second > 60) return std::nullopt;
  return chrono::sys_days(date) + chrono::hours(civil.hour) + chrono::minutes(civil.minute) +
         chrono::seconds(civil.second) + chrono::milliseconds(civil.millisecond);
}

std::optional<Time> from_epoch_seconds(double seconds) {
  const double limit = hours_between(Time{}, month_start((last_year + 1) * 12)) * 3600;
  if (!(seconds >= 0 && seconds < limit)) return std::nullopt;
  return Time(chrono::milliseconds(std::llround(seconds * 1000)));
}

std::optional<Time> parse_iso_time(std::string_view text) {
  CivilTime civil;
  if (!take_digits(text, 4, civil.year) || !take(text, '-') || !take_digits(text, 2, civil.month) ||
      !take(text, '-') || !take_digits(text, 2, civil.day)) {
    return std::nullopt;
  }
  if (text.empty()) return to_time(civil);
  if (!(take(text, 'T') || take(text, 't') || take(text, ' ')) || !take_clock(text, civil))
    return std::nullopt;
  const auto zone = parse_zone(trim(text));
  const auto time = to_time(civil);
  if (!zone || !time) return std::nullopt;
  return *time - *zone;
}

std::optional<double> parse_hours(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const auto amount = parse_real(trim(text.substr(0, text.size() - 1)));
  if (!amount || *amount < 0) return std::nullopt;
  switch (to_lower(text.back())) {
    case 'm':
      return *amount / 60;
    case 'h':
      return amount;
    case 'd':
      return *amount * 24;
    case 'w':
      return *amount * 168;
    default:
      return std::nullopt;
  }
}

CivilTime to_civil(Time time) {
  const auto date = date_of(time);
  const chrono::hh_mm_ss clock(time - chrono::floor<chrono::days>(time));
  return {static_cast<int>(date.year()),
          static_cast<int>(static_cast<unsigned>(date.month())),
          static_cast<int>(static_cast<unsigned>(date.day())),
          static_cast<int>(clock.hours().count()),
          static_cast<int>(clock.minutes().count()),
          static_cast<int>(clock.seconds().count()),
          static_cast<int>(clock.subseconds().count())};
}

int weekday_of(Time time) {
  return static_cast<int>(chrono::weekday(chrono::floor<chrono::days>(time)).iso_encoding()) - 1;
}

int month_index(Time time) {
  const CivilTime civil = to_civil(time);
  return civil.year * 12 + civil.month - 1;
}

Time month_start(int index) { return chrono::sys_days(chrono::year(index / 12) / (index % 12 + 1) / 1); }

Time now() { return chrono::floor<chrono::milliseconds>(chrono::system_clock::now()); }

double hours_between(Time from, Time to) {
  return static_cast<double>((to - from).count()) / milliseconds_per_hour;
}

Time add_hours(Time time, double hours) {
  return time + chrono::milliseconds(std::llround(hours * milliseconds_per_hour));
}

std::string format_time(Time time) {
  const CivilTime civil = to_civil(time);
  const std::string fraction = civil.millisecond == 0 ? "" : fmt::format(".{:03}", civil.millisecond);
  return fmt::format("{}T{:02}:{:02}:{:02}{}Z", format_date(time), civil.hour, civil.minute, civil.second,
                     fraction);
}

std::string format_date(Time time) {
  const CivilTime civil = to_civil(time);
  return fmt::format("{:04}-{:02}-{:02}", civil.year, civil.month, civil.day);
}

std::string format_month(Time time) {
  const CivilTime civil = to_civil(time);
  return fmt::format("{} {}", month_name(civil.month), civil.year);
}

std::string_view month_name(int month) {
  static constexpr std::array names{"January", "February", "March",     "April",   "May",      "June",
                                    "July",    "August",   "September", "October", "November", "December"};
  return names.at(month - 1);
}

std::string_view weekday_name(int weekday) {
  static constexpr std::array names{"Monday", "Tuesday",  "Wednesday", "Thursday",
                                    "Friday", "Saturday", "Sunday"};
  return names.at(weekday);
}

}  // namespace cera
