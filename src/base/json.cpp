#include "base/json.hpp"

#include <simdjson.h>

#include <bit>
#include <cmath>

#include "base/error.hpp"
#include "base/packed_text.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace cera {
namespace {

namespace dom = simdjson::dom;

template <class T, class Bits>
std::optional<T> read_as(const Bits& bits) {
  T value{};
  if (bits[0] == 0 || std::bit_cast<dom::element>(bits).get(value) != simdjson::SUCCESS) return std::nullopt;
  return value;
}

bool starts_with_surrogate(std::string_view text, std::string_view second_digits) {
  return text.size() >= 6 && text.starts_with("\\u") && to_lower(text[2]) == 'd' &&
         second_digits.find(to_lower(text[3])) != std::string_view::npos;
}

// Servers that cut text to a length leave half of an emoji behind.
std::string without_lone_surrogates(std::string_view text) {
  std::string mended;
  while (!text.empty()) {
    const bool is_high = starts_with_surrogate(text, "89ab");
    std::size_t length = text[0] == '\\' && text.size() > 1 ? 2 : 1;
    if (is_high && starts_with_surrogate(text.substr(6), "cdef")) {
      length = 12;
    } else if (is_high || starts_with_surrogate(text, "cdef")) {
      mended += "\\ufffd";
      text.remove_prefix(6);
      continue;
    }
    mended += text.substr(0, length);
    text.remove_prefix(length);
  }
  return mended;
}

}  // namespace

Json Json::operator[](std::string_view key) const {
  const auto object = read_as<dom::object>(element_);
  dom::element value;
  if (!object || object->at_key(key).get(value) != simdjson::SUCCESS) return {};
  return Json(std::bit_cast<Element>(value));
}

bool Json::is_object() const { return read_as<dom::object>(element_).has_value(); }
bool Json::is_array() const { return read_as<dom::array>(element_).has_value(); }
std::optional<std::string_view> Json::string() const { return read_as<std::string_view>(element_); }
std::optional<std::int64_t> Json::integer() const {
  if (const auto whole = read_as<std::int64_t>(element_)) return whole;
  if (const auto text = string()) return parse_integer(*text);
  const auto number = real();
  if (!number || *number != std::floor(*number) || std::abs(*number) > 0x1p53) return std::nullopt;
  return std::llround(*number);
}

std::optional<double> Json::real() const { return read_as<double>(element_); }
std::optional<bool> Json::boolean() const { return read_as<bool>(element_); }

std::string Json::serialized() const {
  return exists() ? simdjson::minify(std::bit_cast<dom::element>(element_)) : "null";
}

std::vector<Json> Json::items() const {
  std::vector<Json> values;
  if (const auto array = read_as<dom::array>(element_)) {
    for (const dom::element value : *array) values.push_back(Json(std::bit_cast<Element>(value)));
  }
  return values;
}

std::vector<std::pair<std::string_view, Json>> Json::members() const {
  std::vector<std::pair<std::string_view, Json>> pairs;
  if (const auto object = read_as<dom::object>(element_)) {
    for (const auto [key, value] : *object) pairs.emplace_back(key, Json(std::bit_cast<Element>(value)));
  }
  return pairs;
}

JsonObject::JsonObject(Json object) : object_(object) {
  const auto members = read_as<dom::object>(object.element_);
  if (!members) return;
  members_.reserve(std::min(members->size(), max_indexed));
  for (const auto [key, value] : *members) {
    if (members_.size() == max_indexed) return;
    members_.emplace_back(key, Json(std::bit_cast<Json::Element>(value)));
    std::size_t place = place_of_key(pack(key) + key.size(), place_bits);
    while (places_[place] != 0) place = (place + 1) % places_.size();
    places_[place] = members_.size();
  }
}

Json JsonObject::operator[](std::string_view key) const {
  for (std::size_t place = place_of_key(pack(key) + key.size(), place_bits); places_[place] != 0;
       place = (place + 1) % places_.size()) {
    const auto& [name, value] = members_[places_[place] - 1];
    if (name == key) return value;
  }
  return members_.size() < max_indexed ? Json() : object_[key];
}

struct JsonParser::State {
  dom::parser parser;
};

JsonParser::JsonParser() : state_(std::make_unique<State>()) {}
JsonParser::~JsonParser() = default;

Json JsonParser::parse(std::string_view text) {
  dom::element root;
  auto error = state_->parser.parse(text.data(), text.size()).get(root);
  if (error == simdjson::UTF8_ERROR || error == simdjson::STRING_ERROR) {
    const std::string mended = without_lone_surrogates(to_valid_utf8(text));
    error = state_->parser.parse(mended.data(), mended.size()).get(root);
  }
  if (error != simdjson::SUCCESS)
    throw Error(std::string("not valid JSON: ") + simdjson::error_message(error));
  return Json(std::bit_cast<Json::Element>(root));
}

}  // namespace cera
