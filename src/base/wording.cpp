#include "base/wording.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace cera {

std::string with_commas(std::int64_t number) {
  std::string digits = std::to_string(number);
  const std::size_t first = number < 0 ? 1 : 0;
  for (std::size_t end = digits.size(); end > first + 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string count_of(std::int64_t number, std::string_view noun) {
  if (number == 1) return fmt::format("1 {}", noun);
  if (noun.ends_with('y') && !noun.ends_with("ay")) {
    return fmt::format("{} {}ies", with_commas(number), noun.substr(0, noun.size() - 1));
  }
  return fmt::format("{} {}s", with_commas(number), noun);
}

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

std::string whole_percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

std::string duration_words(double hours) {
  if (hours < 1) return count_of(std::llround(hours * 60), "minute");
  const bool in_days = hours >= 48 || hours == 24;
  const double amount = std::round((in_days ? hours / 24 : hours) * 10) / 10;
  const std::string_view unit = in_days ? "day" : "hour";
  if (amount == std::round(amount) || amount >= 100) return count_of(std::llround(amount), unit);
  return fmt::format("{:.1f} {}s", amount, unit);
}

std::string list_words(std::span<const std::string> items, std::size_t limit) {
  if (items.size() <= 1) return join(items, "");
  if (items.size() > limit) {
    return fmt::format("{} and {} more", join(items.first(limit), ", "), with_commas(items.size() - limit));
  }
  return join(items.first(items.size() - 1), ", ") + " and " + items.back();
}

std::string in_quotes(std::string_view text) { return "\"" + shorten(to_valid_utf8(text), 60) + "\""; }

}  // namespace cera
