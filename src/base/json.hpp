#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cera {

// A view into a JsonParser's document, valid until its next parse. Asking for what is not there, or
// for another type, gives an empty answer and never an error. It keeps simdjson's header to one file.
class Json {
 public:
  Json() = default;

  Json operator[](std::string_view key) const;
  bool has(std::string_view key) const { return (*this)[key].exists(); }

  bool exists() const { return element_[0] != 0; }
  bool is_object() const;
  bool is_array() const;

  std::optional<std::string_view> string() const;
  std::string text() const { return std::string(string().value_or("")); }
  // Also 12.0 and "12", which is how data frames and spreadsheets pass whole numbers on.
  std::optional<std::int64_t> integer() const;
  std::optional<double> real() const;
  std::optional<bool> boolean() const;
  bool is_true() const { return boolean().value_or(false); }

  // As JSON on one line.
  std::string serialized() const;

  std::vector<Json> items() const;
  std::vector<std::pair<std::string_view, Json>> members() const;

 private:
  friend class JsonObject;
  friend class JsonParser;
  using Element = std::array<std::uintptr_t, 2>;
  explicit Json(Element element) : element_(element) {}

  Element element_{};
};

// An object that is asked for many of its members: a Json looks for each from its start.
class JsonObject {
 public:
  explicit JsonObject(Json object);

  Json operator[](std::string_view key) const;
  bool has(std::string_view key) const { return (*this)[key].exists(); }

 private:
  static constexpr unsigned place_bits = 9;
  static constexpr std::size_t max_indexed = 128;

  Json object_;
  std::vector<std::pair<std::string_view, Json>> members_;
  // Open addressing. Each is a member's index plus one, or 0.
  std::array<std::uint8_t, 1U << place_bits> places_{};
};

// Reuse one: a fresh parser for each document halves the speed.
class JsonParser {
 public:
  JsonParser();
  ~JsonParser();
  JsonParser(const JsonParser&) = delete;
  JsonParser& operator=(const JsonParser&) = delete;

  // Mends invalid UTF-8 and halves of surrogate pairs. Throws Error at any other fault.
  Json parse(std::string_view text);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cera
