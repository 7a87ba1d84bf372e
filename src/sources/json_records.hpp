#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/json.hpp"
#include "base/stream.hpp"

namespace cera {

enum class RecordState {
  whole,
  // The input ends, or goes wrong, inside the record.
  cut_short,
  broken,
  too_large,
  too_deep,
  // Text between records that is no object.
  stray,
  // The input ends between records, inside a list.
  open_list,
};

struct JsonRecord {
  RecordState state = RecordState::whole;
  // Of a damaged record, the part before the damage. Valid during the visit only.
  std::string_view text;
  std::size_t line = 0;
  // From 1.
  std::size_t number = 0;
  // Set if finding its end has already parsed it.
  Json parsed;
};

inline constexpr std::size_t max_nesting = 1000;
inline constexpr std::size_t max_record_size = std::size_t{64} << 20U;

// Visits each top-level object, be it alone, in arrays or on a line of its own, holding only one in memory.
// After damage it goes on at the next object that starts as the damaged one did.
void for_each_json_record(Stream& input, JsonParser& parser,
                          const std::function<void(const JsonRecord&)>& visit);

// The start of an object as a whole one: without the list item or the member that is incomplete.
std::string close_json(std::string_view start);

}  // namespace cera
