#pragma once

#include "analysis/waits.hpp"

// When questions come, and who answers them. All times are UTC.

namespace cera {

struct Quarters {
  Slice previous;
  Slice last;
  // Last minus previous.
  Interval change_in_resolved;
  Interval change_in_replied;
};

struct Trend {
  // Named "2023-06", without gaps.
  std::vector<Slice> months;
  // The last calendar quarter that is over, and the one before.
  std::optional<Quarters> quarters;
  std::string quarters_shortage;
};

struct Load {
  // Threads by weekday, from Monday, and hour.
  std::array<std::array<std::size_t, 24>, 7> threads{};
  std::vector<Slice> weekdays;
  std::vector<Slice> hours;
};

// How much of some work the busiest few people do.
struct Concentration {
  // The replies or solutions whose writer is known.
  std::size_t n = 0;
  std::size_t people = 0;
  double top_1 = unknown;
  double top_5 = unknown;
  double top_20 = unknown;
  std::string shortage;
};

struct People {
  Concentration first_replies;
  Concentration solutions;
};

// The corpus holds the threads that were asked before `end`.
Trend measure_trend(const Selection& rows, Time end, const Study& study, Notes& notes);
Load measure_load(const Selection& rows, const Study& study);
People measure_people(const Selection& rows, Notes& notes);

}  // namespace cera
