#include "stats/survival.hpp"

#include <algorithm>

#include "stats/distributions.hpp"
#include "stats/matrix.hpp"
#include "stats/summary.hpp"

namespace cera {
namespace {

Interval log_band(const SurvivalStep& step) {
  if (step.survival == 0) return {.estimate = 0};
  const double factor = std::exp(z95 * std::sqrt(step.greenwood));
  return {step.survival, step.survival / factor, std::min(1.0, step.survival * factor)};
}

bool reaches(const SurvivalCurve& curve, double time) {
  return curve.n > 0 &&
         (time <= curve.last_time || (!curve.steps.empty() && curve.steps.back().survival == 0));
}

double first_time_at(const SurvivalCurve& curve, double level, double Interval::* part) {
  constexpr double tolerance = 1e-12;
  const auto& steps = curve.steps;
  const auto step =
      std::ranges::find_if(steps, [&](const auto& at) { return log_band(at).*part <= level + tolerance; });
  if (step == steps.end()) return unknown;
  if (log_band(*step).*part < level - tolerance) return step->time;
  // Flat at exactly this level: the middle of that stretch.
  return (step->time + (step + 1 == steps.end() ? curve.last_time : (step + 1)->time)) / 2;
}

struct RankSums {
  Values excess_events;
  std::vector<Values> covariance;

  void add_time(const Values& at_risk, const Values& events) {
    const double n = sum(at_risk);
    const double d = sum(events);
    if (d == 0 || n < 2) return;
    for (std::size_t a = 0; a < at_risk.size(); ++a) {
      excess_events[a] += events[a] - d * at_risk[a] / n;
      const double spread = d * (n - d) / (n - 1) * at_risk[a] / n;
      for (std::size_t b = 0; b < at_risk.size(); ++b)
        covariance[a][b] += spread * ((a == b) - at_risk[b] / n);
    }
  }

  void add_stratum(const SpellGroups& groups) {
    std::vector<std::pair<Spell, std::size_t>> spells;
    for (std::size_t group = 0; group < groups.size(); ++group) {
      for (const Spell& spell : groups[group]) spells.emplace_back(spell, group);
    }
    std::ranges::sort(spells, std::greater{}, [](const auto& entry) { return entry.first.time; });
    Values at_risk(groups.size());
    Values events(groups.size());
    for (std::size_t index = 0; index < spells.size(); ++index) {
      const auto& [spell, group] = spells[index];
      at_risk[group] += 1;
      events[group] += spell.event;
      if (index + 1 < spells.size() && spells[index + 1].first.time == spell.time) continue;
      add_time(at_risk, events);
      std::ranges::fill(events, 0);
    }
  }
};

}  // namespace

SurvivalCurve kaplan_meier(std::vector<Spell> spells) {
  std::ranges::sort(spells, {}, &Spell::time);
  SurvivalCurve curve{.n = spells.size(), .last_time = spells.empty() ? 0 : spells.back().time};
  SurvivalStep step;
  for (std::size_t next = 0; next < spells.size();) {
    step.time = spells[next].time;
    step.at_risk = spells.size() - next;
    for (step.events = 0; next < spells.size() && spells[next].time == step.time; ++next) {
      step.events += spells[next].event;
    }
    if (step.events == 0) continue;
    step.survival *= 1 - step.events / step.at_risk;
    step.greenwood += step.events / (step.at_risk * (step.at_risk - step.events));
    curve.steps.push_back(step);
  }
  return curve;
}

Interval survival_at(const SurvivalCurve& curve, double time) {
  if (!reaches(curve, time)) return {};
  const auto after = std::ranges::upper_bound(curve.steps, time, {}, &SurvivalStep::time);
  if (after == curve.steps.begin()) return share_interval(curve.n, curve.n);
  if (const SurvivalStep& step = *(after - 1); step.survival > 0) {
    const double power = std::exp(z95 * std::sqrt(step.greenwood) / -std::log(step.survival));
    return {step.survival, std::pow(step.survival, power), std::pow(step.survival, 1 / power)};
  }
  double events = 0;
  for (const SurvivalStep& step : curve.steps) events += step.events;
  return share_interval(0, events);
}

Interval survival_quantile(const SurvivalCurve& curve, double probability) {
  const auto time_of = [&](double Interval::* part) { return first_time_at(curve, 1 - probability, part); };
  return {time_of(&Interval::estimate), time_of(&Interval::lower), time_of(&Interval::upper)};
}

RestrictedMean restricted_mean(const SurvivalCurve& curve, double limit) {
  if (!reaches(curve, limit)) return {};
  double area = 0;
  double total_variance = 0;
  double until = limit;
  for (auto step = std::ranges::upper_bound(curve.steps, limit, {}, &SurvivalStep::time);
       step != curve.steps.begin();) {
    --step;
    area += step->survival * (until - step->time);
    if (area > 0)
      total_variance += square(area) * step->events / (step->at_risk * (step->at_risk - step->events));
    until = step->time;
  }
  return {area + until, std::sqrt(total_variance)};
}

TestResult log_rank(const std::vector<SpellGroups>& strata) {
  if (strata.empty()) return {};
  const std::size_t groups = strata.front().size();
  RankSums sums{Values(groups), std::vector<Values>(groups, Values(groups))};
  for (const SpellGroups& stratum : strata) sums.add_stratum(stratum);
  // The covariance is singular, and its rank is the degrees of freedom.
  const LeastSquares solution = solve_least_squares(sums.covariance, sums.excess_events);
  if (solution.rank == 0) return {};
  double chi2 = 0;
  for (std::size_t group = 0; group < groups; ++group)
    chi2 += sums.excess_events[group] * solution.coefficients[group];
  const double df = solution.rank;
  return {.statistic = chi2, .df = df, .p = chi_square_p(chi2, df)};
}

}  // namespace cera
