#include "intervals/effects.hpp"

#include <algorithm>

#include "analysis/effects.hpp"

namespace cera {
namespace {

using Keep = std::function<bool(const ThreadRow&)>;

// Differences in the chance of ever being resolved, among the threads that are watched for a whole horizon.
struct Truths {
  std::map<std::string, double> by_estimand;
  double without_mediators = 0;
  double risk_ratio = 0;
};

Truths truths_in(const World& world, const Study& study, const Keep& keep = {}) {
  struct Mean {
    double sum = 0;
    double weight = 0;

    void add(double value, double by = 1) { *this = {sum + by * value, weight + by}; }
    double value() const { return sum / weight; }
  };
  Mean gpu;
  Mean other;
  Mean untreated;
  Mean ate;
  Mean att;
  Mean ato;
  Mean gap;
  for (std::size_t index = 0; index < world.table.size(); ++index) {
    if (!study.is_followed_to_horizon(world.table[index]) || (keep && !keep(world.table[index]))) continue;
    const Chances& chances = world.chances[index];
    gpu.add(chances.if_other + chances.effect, chances.of_gpu);
    other.add(chances.if_other, 1 - chances.of_gpu);
    if (chances.of_gpu == 0) continue;
    untreated.add(chances.if_other);
    ate.add(chances.effect);
    att.add(chances.effect, chances.of_gpu);
    ato.add(chances.effect, chances.of_gpu * (1 - chances.of_gpu));
    gap.add(chances.gap_without_mediators);
  }
  return {{{"difference", gpu.value() - other.value()},
           {"ATE", ate.value()},
           {"ATT", att.value()},
           {"ATO", ato.value()}},
          gap.value(),
          1 + ate.value() / untreated.value()};
}

double hours_saved(double horizon_hours, const std::function<double(double)>& share_by) {
  constexpr int steps = 2000;
  double total = 0;
  for (int step = 0; step < steps; ++step) total += share_by((step + 0.5) * horizon_hours / steps);
  return total * horizon_hours / steps;
}

bool subgroups_cover(const std::vector<Subgroup>& subgroups, const Populations& populations,
                     const Study& study, double share) {
  return std::ranges::all_of(subgroups, [&](const Subgroup& subgroup) {
    const auto is_member = [&](const ThreadRow& row) {
      if (subgroup.by == "code") return row.found.has_code_block == (subgroup.name == "with code");
      return subgroup.name ==
             (subgroup.by == "year" ? std::to_string(to_civil(row.created_at).year) : row.category);
    };
    const bool is_one_source = subgroup.by == "category" && !populations.of_these_sources.table.empty();
    const World& world = is_one_source ? populations.of_these_sources : populations.of_all_sources;
    return covers(subgroup.difference, share * truths_in(world, study, is_member).by_estimand.at("ATE"));
  });
}

// As `cera effect` runs them by default.
std::vector<MethodEstimate> linear_methods(const Selection& rows, const Study& study) {
  const Cohort cohort = gather(rows, Clock::resolution, study);
  const Adjustment adjustment(cohort, build_covariates(cohort.rows, study.group, true));
  return adjusted_methods(adjustment.observations(cohort.done_by_horizon), adjustment.population,
                          adjustment.propensity, cohort.fitting);
}

}  // namespace

Checks check_effects(const Scenario& scenario, const World& forum, const Populations& populations,
                     const Study& study) {
  const Selection rows = all_rows(forum.table);
  Notes ignored;
  const Effects effects = estimate_effects(rows, study, ignored);
  const Truths truths = truths_in(populations.of_all_sources, study);
  const double ate = truths.by_estimand.at("ATE");
  const auto resolved_by = [&](double hours) { return share_resolved_by(scenario, hours); };
  const double share = resolved_by(study.horizon_hours);

  Checks checks;
  for (const auto& methods : {effects.methods, linear_methods(rows, study)}) {
    for (const MethodEstimate& method : methods) {
      const bool is_own = method.method == "aipw_without_mediators";
      check(checks, method.label, method.estimate.interval,
            share * (is_own ? truths.without_mediators : truths.by_estimand.at(method.estimand)));
    }
  }
  check(checks, "adjusted: hours unresolved", effects.restricted_mean_hours,
        -ate * hours_saved(study.horizon_hours, resolved_by));
  check(checks, "adjusted: share replied to", effects.replied_by_horizon,
        reply_slope * ate * share_replied_by(study.horizon_hours));
  check(checks, "adjusted: hours without a reply", effects.first_reply_restricted_mean_hours,
        -reply_slope * ate * hours_saved(study.horizon_hours, share_replied_by));
  check(checks, "adjusted: risk ratio", effects.sensitivity.risk_ratio, truths.risk_ratio);
  check(checks, "adjusted: placebo", effects.sensitivity.placebo, 0);
  for (const auto& [hours, difference] : effects.sensitivity.horizons)
    check(checks, "adjusted: each horizon", difference, ate * resolved_by(hours));
  for (const char* column : {"gpu_error", "keyword_cuda"})
    check(checks, "adjusted: other definitions", estimate_headline(rows, {group_named(column)}), 0);
  checks.emplace_back("adjusted: all subgroups at once",
                      subgroups_cover(effects.subgroups, populations, study, share));
  return checks;
}

}  // namespace cera
