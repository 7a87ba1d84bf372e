#pragma once

#include "analysis/history.hpp"
#include "stats/scoring.hpp"

// How well the past predicts the future.

namespace cera {

struct ModelScore {
  std::string model;
  std::string label;
  double brier = unknown;
  // By how much of the base rate's Brier score it is lower.
  double skill = unknown;
  double log_loss = unknown;
  double auc = unknown;
  std::vector<CalibrationBin> calibration;
};

struct Importance {
  std::string feature;
  // How much the blend's Brier score on the future rises when the feature is shuffled among the threads.
  double brier_increase = unknown;
};

struct CoxCheck {
  // On the future.
  double concordance = unknown;
  TestResult proportional_hazards;
};

struct Forecast {
  std::string target;
  std::string label;
  double hours = 0;
  std::size_t trained_on = 0;
  std::size_t tested_on = 0;
  std::optional<Time> tested_from;
  double base_rate = unknown;
  double future_rate = unknown;
  std::vector<ModelScore> models;
  // The most important first.
  std::vector<Importance> importance;
  CoxCheck cox;
  std::string shortage;
};

struct Prediction {
  // The standard targets, and resolution by the horizon if that is not among them.
  std::vector<Forecast> targets;
  std::size_t at_horizon = 0;
};

// Of threads in posting order: how many of the earliest are trained on, and where the latest fifth starts.
// Every thread that is trained on was posted over `gap_hours` before the first that is tested.
struct TimeSplit {
  std::size_t training_end = 0;
  std::size_t test_start = 0;
};

TimeSplit split_in_time(const Selection& rows, double gap_hours);

Prediction test_prediction(const Selection& rows, const Study& study, Notes& notes);

}  // namespace cera
