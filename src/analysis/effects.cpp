#include "analysis/effects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "analysis/covariates.hpp"
#include "analysis/waits.hpp"
#include "base/hash.hpp"
#include "base/wording.hpp"
#include "stats/aipw.hpp"
#include "stats/summary.hpp"

namespace cera {
namespace {

constexpr std::size_t fold_count = 5;
constexpr std::size_t min_threads_per_group = 30;
constexpr std::size_t min_of_each_outcome = 10;
constexpr std::size_t min_sources_to_cluster = 20;
constexpr double max_share_clipped = 0.05;
// Slight: it only keeps a rare flag or a small category from fitting perfectly.
constexpr Shrinkage shrinkage{.columns = 1, .levels = 0.5};
// Sources differ far more in their rates than in the gap between their groups.
constexpr Shrinkage arm_shrinkage{.columns = 10, .levels = 20};

// The threads of one comparison, and their outcomes on one clock.
struct Cohort {
  Selection rows;
  Values treated;
  Values done_by_horizon;
  Values hours_waited;
  CrossFitting fitting{.shrinkage = shrinkage, .arm_shrinkage = arm_shrinkage};
};

Cohort gather(const Selection& rows, Clock clock, const Study& study) {
  Cohort cohort;
  cohort.fitting.jobs = study.jobs;
  for (const ThreadRow* row : rows) {
    const auto spell = spell_of(*row, clock);
    const auto treated = study.is_treated(*row);
    if (!spell || !treated || !study.is_followed_to_horizon(*row)) continue;
    cohort.rows.push_back(row);
    cohort.treated.push_back(*treated);
    cohort.done_by_horizon.push_back(spell->event && spell->time <= study.horizon_hours);
    cohort.hours_waited.push_back(std::min(spell->time, study.horizon_hours));
    cohort.fitting.fold.push_back(hash_pair(study.seed, row->id) % fold_count);
  }
  // In a rare group, a small chance is the rule and no lack of overlap.
  const double share = mean(cohort.treated);
  cohort.fitting.clip = std::min(cohort.fitting.clip, std::min(share, 1 - share) / 4);
  return cohort;
}

// Empty when there are too few sources to cluster by.
std::vector<std::size_t> clusters_of(const Selection& threads, const Rows& rows) {
  std::map<std::string_view, std::size_t> sources;
  std::vector<std::size_t> clusters;
  for (const std::size_t row : rows)
    clusters.push_back(sources.emplace(threads[row]->source.name, sources.size()).first->second);
  if (sources.size() < min_sources_to_cluster) clusters.clear();
  return clusters;
}

std::string shortage_of(const Cohort& cohort, const Study& study) {
  const std::size_t n = cohort.rows.size();
  const auto treated = static_cast<std::size_t>(sum(cohort.treated));
  const auto done = static_cast<std::size_t>(sum(cohort.done_by_horizon));
  const std::string horizon = duration_words(study.horizon_hours);
  if (std::min(treated, n - treated) < min_threads_per_group) {
    return needs(fmt::format("{} threads in each group that were watched for {}, and has {} and {}",
                             min_threads_per_group, horizon, with_commas(treated), with_commas(n - treated)));
  }
  if (std::min(done, n - done) < min_of_each_outcome) {
    return needs(fmt::format("{} threads resolved within {} and as many not, and has {} and {}",
                             min_of_each_outcome, horizon, with_commas(done), with_commas(n - done)));
  }
  // Folds follow the id, and the issues of many small repositories can all be number 1.
  std::array<std::array<std::size_t, fold_count>, 2> sizes{};
  for (std::size_t row = 0; row < n; ++row) ++sizes[cohort.treated[row] == 1][cohort.fitting.fold[row]];
  const bool is_spread = std::ranges::max(sizes[1]) < treated && std::ranges::max(sizes[0]) < n - treated;
  return is_spread ? "" : needs("threads with a wider range of ids in each group");
}

// Where many threads have hardly any counterpart in the other group, an estimate for them would be the
// outcome model's guess, with an interval that ignores its error. They are then left out.
Rows rows_with_overlap(const Cohort& cohort, const Propensity& propensity) {
  const bool trims = propensity.clipped > max_share_clipped * cohort.rows.size();
  Rows kept;
  for (std::size_t row = 0; row < cohort.rows.size(); ++row) {
    const double chance = propensity.chance[row];
    if (!trims || (chance > cohort.fitting.clip && chance < 1 - cohort.fitting.clip)) kept.push_back(row);
  }
  return kept;
}

struct Adjustment {
  const Cohort& cohort;
  Covariates covariates;
  Propensity propensity;
  Rows kept;

  Adjustment(const Cohort& threads, const Study& study, bool with_mediators)
      : cohort(threads),
        covariates(build_covariates(cohort.rows, study.group, with_mediators)),
        propensity(fit_propensity(covariates.design, cohort.treated, cohort.fitting)),
        kept(rows_with_overlap(cohort, propensity)) {}

  bool has_overlap() const {
    const double treated = sum(pick(cohort.treated, kept));
    return std::min(treated, kept.size() - treated) >= min_threads_per_group / 2.0;
  }

  Interval difference_in(const Values& outcome) const {
    if (!has_overlap()) return {};
    const Values scores = aipw_scores(covariates.design, cohort.treated, outcome, propensity, cohort.fitting);
    return mean_of_scores(pick(scores, kept), clusters_of(cohort.rows, kept)).interval;
  }
};

Interval raw_difference(const Cohort& cohort) {
  const double share_treated = mean(cohort.treated);
  const double done_treated =
      std::inner_product(cohort.treated.begin(), cohort.treated.end(), cohort.done_by_horizon.begin(), 0.0);
  const double rate_treated = done_treated / sum(cohort.treated);
  const double rate_control =
      (sum(cohort.done_by_horizon) - done_treated) / (cohort.rows.size() - sum(cohort.treated));
  Values scores = cohort.done_by_horizon;
  for (std::size_t row = 0; row < scores.size(); ++row) {
    const double influence = cohort.treated[row] == 1 ? (scores[row] - rate_treated) / share_treated
                                                      : (rate_control - scores[row]) / (1 - share_treated);
    scores[row] = rate_treated - rate_control + influence;
  }
  return mean_of_scores(scores, clusters_of(cohort.rows, first_rows(scores.size()))).interval;
}

// A factor's balance is that of its worst level.
Balance balance_of_places(const Adjustment& adjustment, const Values& weights) {
  const std::vector<std::size_t>& level = adjustment.covariates.design.level;
  const auto worst = [&](const Values& row_weights) {
    std::vector<std::array<double, 2>> totals(std::ranges::max(level) + 1);
    std::array<double, 2> arms{};
    for (std::size_t row = 0; row < level.size(); ++row) {
      totals[level[row]][adjustment.cohort.treated[row] == 1] += row_weights[row];
      arms[adjustment.cohort.treated[row] == 1] += row_weights[row];
    }
    double largest = 0;
    for (const auto& [in_control, in_treated] : totals) {
      if (in_control + in_treated == 0) continue;
      const double control = in_control / arms[0];
      const double treated = in_treated / arms[1];
      largest = std::max(largest, std::abs(treated - control) /
                                      std::sqrt((treated * (1 - treated) + control * (1 - control)) / 2));
    }
    return largest;
  };
  return {"source or category (worst)", worst(Values(level.size(), 1)), worst(weights)};
}

Overlap check_overlap(const Adjustment& adjustment) {
  constexpr std::size_t bin_count = 25;
  const Values& treated = adjustment.cohort.treated;
  const Values all_weights = inverse_weights(treated, adjustment.propensity);
  Values weights(treated.size());
  for (const std::size_t row : adjustment.kept) weights[row] = all_weights[row];
  Overlap overlap{adjustment.cohort.fitting.clip, adjustment.propensity.clipped,
                  treated.size() - adjustment.kept.size(), effective_size(treated, weights, true),
                  effective_size(treated, weights, false)};
  const double width = (std::floor(10 * std::ranges::max(adjustment.propensity.chance)) + 1) / 10 / bin_count;
  for (std::size_t bin = 0; bin < bin_count; ++bin) overlap.bins.push_back({bin * width, (bin + 1) * width});
  for (std::size_t row = 0; row < treated.size(); ++row) {
    PropensityBin& bin = overlap.bins[std::min(
        bin_count - 1, static_cast<std::size_t>(adjustment.propensity.chance[row] / width))];
    ++(treated[row] == 1 ? bin.treated : bin.control);
  }
  for (const auto& [name, column] : adjustment.covariates.main_columns) {
    const Values& values = adjustment.covariates.design.columns[column];
    overlap.balance.push_back({name, standardized_difference(values, treated, Values(treated.size(), 1)),
                               standardized_difference(values, treated, weights)});
  }
  if (!adjustment.covariates.design.level.empty())
    overlap.balance.push_back(balance_of_places(adjustment, weights));
  return overlap;
}

void add_first_reply(const Selection& rows, const Study& study, Effects& effects, Notes& notes) {
  const Cohort cohort = gather(rows, Clock::first_reply, study);
  if (!shortage_of(cohort, study).empty()) {
    notes.push_back(
        fmt::format("The adjusted difference in first replies: {}.",
                    needs(fmt::format("{} threads in each group, {} with a reply and {} without",
                                      min_threads_per_group, min_of_each_outcome, min_of_each_outcome))));
    return;
  }
  const Adjustment adjustment(cohort, study, true);
  effects.replied_by_horizon = adjustment.difference_in(cohort.done_by_horizon);
  effects.first_reply_restricted_mean_hours = adjustment.difference_in(cohort.hours_waited);
}

}  // namespace

Effects estimate_effects(const Selection& rows, const Study& study, Notes& notes) {
  const Cohort cohort = gather(rows, Clock::resolution, study);
  Effects effects{.n = cohort.rows.size(),
                  .treated = static_cast<std::size_t>(sum(cohort.treated)),

                  .shortage = shortage_of(cohort, study)};
  const auto give_up = [&] {
    notes.push_back("The adjusted difference: " + effects.shortage + ".");
    return effects;
  };
  if (!effects.shortage.empty()) return give_up();
  const Adjustment adjustment(cohort, study, true);
  if (!adjustment.has_overlap()) {
    effects.shortage = needs(
        fmt::format("{} threads in each group that are like some in the other", min_threads_per_group / 2));
    return give_up();
  }
  const std::vector<std::size_t> clusters = clusters_of(cohort.rows, adjustment.kept);
  effects.clusters = clusters.empty() ? 0 : std::ranges::max(clusters) + 1;
  effects.headline = adjustment.difference_in(cohort.done_by_horizon);
  effects.restricted_mean_hours = adjustment.difference_in(cohort.hours_waited);
  effects.covariates = adjustment.covariates.names;
  effects.overlap = check_overlap(adjustment);
  effects.methods = {{"raw", "Raw difference", raw_difference(cohort)},
                     {"aipw", "Adjusted (headline)", effects.headline}};
  if (adjustment.covariates.has_mediators) {
    effects.methods.push_back({"aipw_without_mediators", "Adjusted, without length, code and trace",
                               Adjustment(cohort, study, false).difference_in(cohort.done_by_horizon)});
  }
  notes.insert(notes.end(), adjustment.covariates.dropped.begin(), adjustment.covariates.dropped.end());
  add_first_reply(rows, study, effects, notes);
  return effects;
}

Interval estimate_headline(const Selection& rows, const Study& study) {
  const Cohort cohort = gather(rows, Clock::resolution, study);
  if (!shortage_of(cohort, study).empty()) return {};
  return Adjustment(cohort, study, true).difference_in(cohort.done_by_horizon);
}

}  // namespace cera
