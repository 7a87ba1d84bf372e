#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace cera {

// "12,345"
std::string with_commas(std::int64_t number);
// "1 thread", "1,200 threads", "2 replies"
std::string count_of(std::int64_t number, std::string_view noun);
// 0.256 as "25.6%"
std::string percent(double share);
// 0.256 as "26%"
std::string whole_percent(double share);
// "40 minutes", "6.9 hours", "7 days"
std::string duration_words(double hours);
// "a, b and c"; past `limit` items, "a, b and 4 more"
std::string list_words(std::span<const std::string> items, std::size_t limit = SIZE_MAX);
// Text from the input, shortened and in quotation marks.
std::string in_quotes(std::string_view text);

}  // namespace cera
