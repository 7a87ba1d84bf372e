#include "sources/json_fields.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/wording.hpp"

namespace cera {

std::optional<Time> time_of(Json value) {
  // As seconds, this would be the year 5138.
  constexpr double least_milliseconds = 1e11;
  const auto text = value.string();
  const auto count = text ? parse_real(*text) : value.real();
  if (!count) return parse_iso_time(text.value_or(""));
  return from_epoch_seconds(*count >= least_milliseconds ? *count / 1000 : *count);
}

Time required_time(const JsonObject& object, std::string_view field) {
  if (const auto time = time_of(object[field])) return *time;
  if (!object.has(field)) throw Error(std::string(field) + " is missing");
  const auto text = object[field].string();
  throw Error(std::string(field) + " is not a time" + (text ? ": " + in_quotes(*text) : ""));
}

std::int64_t required_integer(const JsonObject& object, std::string_view field) {
  if (const auto number = object[field].integer()) return *number;
  throw Error(std::string(field) + (object.has(field) ? " is not a whole number" : " is missing"));
}

std::optional<std::string> optional_text(Json value) {
  return value.string() ? std::optional(value.text()) : std::nullopt;
}

}  // namespace cera
