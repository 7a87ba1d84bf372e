#pragma once

#include <array>
#include <string_view>

namespace cera {

// What the replies show. "vanished" is "solved", with no word of how.
enum class Outcome { none, vanished, suggested, confirmed };

enum class Remedy {
  less_memory,
  free_device,
  change_version,
  driver,
  device_placement,
  fix_data,
  setting,
  fix_code,
  upstream_fix,
  hardware,
  explanation
};

constexpr std::array<std::string_view, 4> enum_names(Outcome) {
  return {"none", "vanished", "suggested", "confirmed"};
}

constexpr std::array<std::string_view, 11> enum_names(Remedy) {
  return {"less_memory", "free_device", "change_version", "driver",   "device_placement", "fix_data",
          "setting",     "fix_code",    "upstream_fix",   "hardware", "explanation"};
}

inline constexpr std::size_t remedy_count = enum_names(Remedy{}).size();

constexpr std::string_view remedy_words(Remedy remedy) {
  constexpr std::array<std::string_view, remedy_count> words{"smaller batch, input or model",
                                                             "freeing the GPU, or a restart",
                                                             "another version, or a missing package",
                                                             "the driver",
                                                             "moving tensors to the right device",
                                                             "mending the data",
                                                             "a flag, setting or path",
                                                             "changing the code",
                                                             "a fix by the maintainers",
                                                             "other hardware",
                                                             "an explanation"};
  return words.at(static_cast<std::size_t>(remedy));
}

}  // namespace cera
