#include "stats/confounding.hpp"

#include <algorithm>

#include "stats/distributions.hpp"
#include "stats/ols.hpp"

namespace cera {
namespace {

double partial_r2(const Coefficient& coefficient, double df) {
  const double t2 = square(coefficient.estimate / coefficient.se);
  return t2 / (t2 + df);
}

// `f` is the treatment's partial Cohen's f, and `critical` the f at which its interval touches zero.
double robustness_value(double f, double critical) {
  if (f <= critical) return 0;
  if (critical * f > 1) return (square(f) - square(critical)) / (1 + square(f));
  const double excess = square(f - critical);
  return (std::sqrt(square(excess) + 4 * excess) - excess) / 2;
}

Bound bound_at(double multiple, const Benchmark& benchmark, const Robustness& fit) {
  const double on_treatment = benchmark.r2_treatment;
  const double r2_treatment = multiple * on_treatment / (1 - on_treatment);
  const double shared =
      multiple * square(on_treatment) / ((1 - multiple * on_treatment) * (1 - on_treatment));
  if (!(r2_treatment < 1 && shared >= 0 && shared < 1)) return {multiple};
  const double gain = square(std::sqrt(multiple) + std::sqrt(shared)) / (1 - shared);
  const double r2_outcome = std::min(1.0, gain * benchmark.r2_outcome / (1 - benchmark.r2_outcome));
  const double bias = fit.se * std::sqrt(fit.df * r2_outcome * r2_treatment / (1 - r2_treatment));
  return {multiple, r2_treatment, r2_outcome, fit.estimate - std::copysign(bias, fit.estimate),
          fit.se * std::sqrt((1 - r2_outcome) / (1 - r2_treatment) * fit.df / (fit.df - 1))};
}

double e_value_of(double ratio) {
  const double away = std::max(ratio, 1 / ratio);
  return away + std::sqrt(away * (away - 1));
}

}  // namespace

Robustness measure_robustness(const Observations& data, const DesignNames& names, double margin) {
  Design design = data.design;
  design.columns.emplace_back(data.treated.begin(), data.treated.end());
  const Ols outcome = fit_ols(design, data.outcome);
  const Coefficient& effect = outcome.slopes.back();
  if (!(effect.se > 0 && outcome.df > 1)) return {};

  const double f = std::abs(effect.estimate / effect.se) / std::sqrt(outcome.df);
  const double critical_t = is_known(margin) ? margin / effect.se : student_95(outcome.df - 1);
  Robustness result{effect.estimate,
                    effect.se,
                    outcome.df,
                    partial_r2(effect, outcome.df),
                    robustness_value(f, 0),
                    robustness_value(f, critical_t / std::sqrt(outcome.df - 1))};
  const Ols treatment = fit_ols(data.design, data.treated);
  for (const auto& [name, column] : names.columns) {
    Benchmark benchmark{name, partial_r2(treatment.slopes[column], treatment.df),
                        partial_r2(outcome.slopes[column], outcome.df)};
    if (!is_known(benchmark.r2_treatment * benchmark.r2_outcome)) continue;
    for (const double multiple : {1, 2, 3}) benchmark.bounds.push_back(bound_at(multiple, benchmark, result));
    result.benchmarks.push_back(std::move(benchmark));
  }
  std::ranges::stable_sort(result.benchmarks, std::greater{},
                           [](const Benchmark& one) { return one.r2_treatment * one.r2_outcome; });
  return result;
}

double as_risk_ratio(double ratio, Ratio kind) {
  if (kind == Ratio::common_odds) return std::sqrt(ratio);
  if (kind == Ratio::risk) return ratio;
  return (1 - std::pow(0.5, std::sqrt(ratio))) / (1 - std::pow(0.5, std::sqrt(1 / ratio)));
}

EValue e_value(Interval risk_ratio) {
  const auto [estimate, lower, upper] = risk_ratio;
  if (!is_known(lower + upper)) return {e_value_of(estimate)};
  return {e_value_of(estimate), e_value_of(std::clamp(1.0, lower, upper))};
}

}  // namespace cera
