#pragma once

#include <array>

#include "analysis/waits.hpp"
#include "stats/matrix.hpp"

// What had happened before each thread was posted, and nothing after.

namespace cera {

// Something to predict.
struct Target {
  std::string_view id;
  Clock clock = Clock::resolution;
  double hours = 0;
};

inline constexpr std::array<Target, 4> standard_targets{{{"reply_1d", Clock::first_reply, 24},
                                                         {"resolved_1d", Clock::resolution, 24},
                                                         {"resolved_7d", Clock::resolution, 7 * 24},
                                                         {"resolved_30d", Clock::resolution, 30 * 24}}};

// "resolution within 7 days"
std::string target_words(const Target& target);

// 0 or 1; unknown if the thread was not watched for that long, or its time is unknown.
double outcome_of(const ThreadRow& row, const Target& target);

// Each has an entry for every thread. A thread counts towards them once its whole horizon has passed.
struct Rates {
  // The share of the threads in its source and category that met the target, the latest counting most.
  Values recent;
  // The same with a shorter and a longer memory, and for the whole source.
  Values latest;
  Values lasting;
  Values of_source;
  // How much better than the recent rate the earlier threads did that share its asker, its error's family, or
  // its title's words.
  Values asker;
  Values family;
  Values wording;
};

// Counts and hours, each as log(1 + x).
struct Bustle {
  Values earlier_threads;
  // In the source, fading over about a fortnight.
  Values questions;
  Values resolutions;
  Values replies;
  Values hours_since_resolution;
  Values hours_since_reply;
  // In the source.
  Values asker_threads;
  Values asker_hours_since_thread;
  Values asker_self_resolved;
  Values asker_helped;
};

// `rows` are in the order of their posting.
Rates trace_rates(const Selection& rows, const Target& target);
Bustle trace_bustle(const Selection& rows);

}  // namespace cera
