#include "choice.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace cera {
namespace {

struct NumberedOption {
  std::vector<std::pair<std::size_t, double>> terms;
  bool is_right = false;
};

struct NumberedLesson {
  std::vector<NumberedOption> options;
  double weight = 1;
};

void add_gradient(const NumberedLesson& lesson, const std::vector<double>& parameters,
                  std::vector<double>& gradient) {
  std::vector<double> odds;
  double all = 0;
  double right = 0;
  for (const NumberedOption& option : lesson.options) {
    double score = 0;
    for (const auto& [index, value] : option.terms) score += parameters[index] * value;
    all += odds.emplace_back(std::exp(score));
    right += option.is_right ? odds.back() : 0;
  }
  for (std::size_t place = 0; place < odds.size(); ++place) {
    const NumberedOption& option = lesson.options[place];
    const double pull = lesson.weight * odds[place] * (option.is_right / right - 1 / all);
    for (const auto& [index, value] : option.terms) gradient[index] += pull * value;
  }
}

}  // namespace

// By Adam on all lessons at once, with a falling rate. Nothing in it is random.
Parameters fit_choices(const std::vector<Lesson>& lessons, double penalty) {
  constexpr int steps = 250;
  std::unordered_map<std::string, std::size_t> numbers;
  std::vector<NumberedLesson> numbered;
  for (const Lesson& lesson : lessons) {
    if (std::ranges::none_of(lesson.options, &ChoiceOption::is_right)) continue;
    NumberedLesson& copy = numbered.emplace_back(NumberedLesson{.weight = lesson.weight});
    for (const ChoiceOption& option : lesson.options) {
      copy.options.push_back({.is_right = option.is_right});
      for (const auto& [name, value] : option.terms)
        copy.options.back().terms.emplace_back(numbers.try_emplace(name, numbers.size()).first->second,
                                               value);
    }
  }
  std::vector<double> parameters(numbers.size());
  std::vector<double> momentum(numbers.size());
  std::vector<double> spread(numbers.size());
  for (int step = 1; step <= steps; ++step) {
    std::vector<double> gradient(numbers.size());
    for (const NumberedLesson& lesson : numbered) add_gradient(lesson, parameters, gradient);
    const double rate =
        0.05 * (1 - (step - 1.0) / steps) * std::sqrt(1 - std::pow(0.99, step)) / (1 - std::pow(0.9, step));
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      const double slope = gradient[index] - penalty * parameters[index];
      momentum[index] = std::lerp(momentum[index], slope, 0.1);
      spread[index] = std::lerp(spread[index], slope * slope, 0.01);
      parameters[index] += rate * momentum[index] / (std::sqrt(spread[index]) + 1e-6);
    }
  }
  Parameters named;
  for (const auto& [name, index] : numbers) named[name] = parameters[index];
  return named;
}

}  // namespace cera
