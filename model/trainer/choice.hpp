#pragma once

#include <map>
#include <string>
#include <vector>

// A conditional logit: each lesson offers options, and the model learns to score the right ones highest.

namespace cera {

struct ChoiceOption {
  // Parameters by name, with their values.
  std::vector<std::pair<std::string, double>> terms;
  bool is_right = false;
};

struct Lesson {
  std::vector<ChoiceOption> options;
  double weight = 1;
};

using Parameters = std::map<std::string, double>;

// Maximises the log chance of the right options, less `penalty` times half the squared parameters. A lesson
// with no right option is passed over.
Parameters fit_choices(const std::vector<Lesson>& lessons, double penalty);

}  // namespace cera
