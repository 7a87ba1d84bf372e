#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cera {

enum class Level { none, info, warning, error };

// A line as its program wrote it, before terminals, launchers, loggers and forums got to it.
struct CleanLine {
  std::string text;
  // Tells interleaved processes apart. Empty when the line does not say.
  std::string process;
  std::optional<int> rank;
  Level level = Level::none;
  // It has a logger's or a clock's prefix, and so is not the rest of a wrapped message.
  bool is_stamped = false;
};

// Several lines when a traceback was flattened into one, or its line breaks are escaped.
std::vector<CleanLine> clean_line(std::string_view raw);

}  // namespace cera
