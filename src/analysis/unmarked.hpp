#pragma once

#include "analysis/study.hpp"

// Where almost nobody marked solutions: announcements, or the years before the feature. There
// "unresolved" says nothing about whether people got help.

namespace cera {

struct UnmarkedPart {
  std::string name;
  std::size_t threads = 0;
  std::size_t resolved = 0;
};

struct Unmarked {
  // Whole sites without a single mark.
  std::vector<UnmarkedPart> sites;
  std::vector<UnmarkedPart> periods;
  // Counted outside those periods.
  std::vector<UnmarkedPart> categories;
  // The threads in none of them.
  Selection rest;
};

Unmarked find_unmarked(const Selection& rows, const Study& study);

}  // namespace cera
