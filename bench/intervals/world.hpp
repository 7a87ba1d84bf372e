#pragma once

#include <array>

#include "analysis/study.hpp"

// Forums in which every chance is known, so that each interval can be held against its own estimand. They are
// made as table rows, without text, because a benchmark needs millions of threads.

namespace cera {

struct Scenario {
  std::string_view name;
  std::size_t threads = 3000;
  // With several, each is a repository with its own rates and its own effect, drawn anew for every forum.
  std::size_t sources = 1;
  // What being about GPUs adds to the chance of ever being resolved: 1.5 times this with code, and half of it
  // without.
  double effect = 0;
  double span_days = 3 * 365;
  double median_hours = 12;
  // Two of the six categories then have no GPU question.
  bool lacks_overlap = false;
};

inline constexpr std::array<Scenario, 5> scenarios{{
    {.name = "no effect"},
    {.name = "real effect", .effect = -0.08},
    {.name = "heavy censoring", .effect = -0.08, .span_days = 40, .median_hours = 100},
    {.name = "many repositories", .threads = 4000, .sources = 40, .effect = -0.04},
    {.name = "poor overlap", .effect = -0.08, .lacks_overlap = true},
}};

// What is true of a thread before its group and its outcome are drawn.
struct Chances {
  double of_gpu = 0;
  // Of ever being resolved.
  double if_other = 0;
  double effect = 0;
  // The difference between the groups among threads alike in all but their length, code and trace.
  double gap_without_mediators = 0;
};

struct World {
  Table table;
  std::vector<Chances> chances;
};

struct Draw {
  std::size_t threads = 0;
  // Decides the repositories. With none, each thread has one of its own: the population that they come from.
  std::optional<std::uint64_t> sources_seed;
  std::uint64_t seed = 0;
  bool is_censored = true;
};

World draw_world(const Scenario& scenario, const Draw& draw);

// Of the waits that end: the share that is over after `hours`.
double share_resolved_by(const Scenario& scenario, double hours);
double share_replied_by(double hours);
// A thread gets a reply with the chance 0.3 + this times its chance of resolution.
inline constexpr double reply_slope = 0.7;

}  // namespace cera
