#include "analysis/describe.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/parallel.hpp"

namespace cera {
namespace {

constexpr std::size_t min_values = 10;
constexpr std::size_t min_pairs = 20;
// Cochran's rule for a chi-square test.
constexpr double min_expected_count = 5;

constexpr std::array<std::string_view, 7> number_columns{"hours_to_resolution",
                                                         "hours_to_first_reply",
                                                         "question_length",
                                                         "code_block_count",
                                                         "replies",
                                                         "views",
                                                         "likes"};
constexpr std::array<std::string_view, 5> flag_columns{"resolved", "self_resolved", "has_code_block",
                                                       "has_error_trace", "asker_is_maintainer"};

struct Arms {
  Selection treated;
  Selection control;
};

Values known_values(const Selection& rows, std::string_view column) {
  Values values = column_values(rows, column);
  std::erase_if(values, std::not_fn(is_known));
  return values;
}

Summary summary_if_enough(const Values& values) {
  return values.size() < min_values ? Summary{.n = values.size()} : summarize(values);
}

double mean_if_enough(const Values& values) { return values.size() < min_values ? unknown : mean(values); }

NumberSummary summarize_number(const Selection& rows, const Arms& arms, std::string_view column) {
  const Values treated = known_values(arms.treated, column);
  const Values control = known_values(arms.control, column);
  NumberSummary summary{std::string(column), summary_if_enough(known_values(rows, column)),
                        summary_if_enough(treated), summary_if_enough(control)};
  if (std::min(treated.size(), control.size()) >= min_values) {
    summary.welch = welch_t(treated, control);
    summary.kruskal_wallis = kruskal_wallis({treated, control});
  }
  return summary;
}

FlagSummary summarize_flag(const Selection& rows, const Arms& arms, std::string_view column) {
  const Values all = known_values(rows, column);
  const Values treated = known_values(arms.treated, column);
  const Values control = known_values(arms.control, column);
  FlagSummary summary{std::string(column), all.size(), mean_if_enough(all), mean_if_enough(treated),
                      mean_if_enough(control)};
  if (std::min(treated.size(), control.size()) * std::min(summary.all, 1 - summary.all) >=
      min_expected_count) {
    summary.chi_square = chi_square(
        {{sum(treated), treated.size() - sum(treated)}, {sum(control), control.size() - sum(control)}});
  }
  return summary;
}

std::vector<CorrelationPair> correlate_columns(const Selection& rows, const Study& study) {
  std::vector<std::string_view> columns(number_columns.begin(), number_columns.end());
  if (study.group.column != "has_error_trace") columns.emplace_back("has_error_trace");
  columns.push_back(study.group.column);
  std::map<std::string_view, Values> values;
  for (const std::string_view column : columns) values[column] = column_values(rows, column);
  std::vector<CorrelationPair> pairs;
  for (std::size_t y = 1; y < columns.size(); ++y) {
    for (std::size_t x = 0; x < y; ++x) pairs.push_back({std::string(columns[x]), std::string(columns[y])});
  }
  parallel_for(pairs.size(), study.jobs, [&](std::size_t index) {
    const Values& x = values.at(pairs[index].x);
    const Values& y = values.at(pairs[index].y);
    pairs[index].pearson = pearson(x, y);
    pairs[index].spearman = spearman(x, y);
  });
  std::erase_if(pairs, [](const CorrelationPair& pair) {
    return pair.pearson.n < min_pairs || !is_known(pair.pearson.r.estimate);
  });
  return pairs;
}

// Bins are equally wide on a log axis, from `smallest`.
std::vector<HistogramBin> histogram(const Arms& arms, std::string_view column, double smallest) {
  constexpr double bins_per_decade = 5;
  std::vector<HistogramBin> bins;
  std::size_t larger_arm = 0;
  for (const auto& [rows, count] :
       {std::pair(&arms.treated, &HistogramBin::treated), std::pair(&arms.control, &HistogramBin::control)}) {
    const Values values = known_values(*rows, column);
    larger_arm = std::max(larger_arm, values.size());
    for (const double value : values) {
      const auto bin =
          static_cast<std::size_t>(std::log10(std::max(1.0, value / smallest)) * bins_per_decade);
      for (std::size_t next = bins.size(); next <= bin; ++next) {
        bins.push_back({smallest * std::pow(10, next / bins_per_decade),
                        smallest * std::pow(10, (next + 1) / bins_per_decade)});
      }
      ++(bins[bin].*count);
    }
  }
  return larger_arm < min_values ? std::vector<HistogramBin>() : bins;
}

std::vector<ScatterPoint> sample_scatter(const Selection& rows, std::string_view column, const Study& study) {
  constexpr std::size_t max_points = 1500;
  const Values hours = column_values(rows, column);
  std::vector<std::pair<std::uint64_t, ScatterPoint>> drawn;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const ThreadRow& row = *rows[index];
    if (!is_known(hours[index]) || !row.views) continue;
    drawn.push_back(
        {hash_pair(study.seed, row.id), {1.0 * *row.views, hours[index], study.is_treated(row) == true}});
  }
  std::ranges::stable_sort(drawn, {}, [](const auto& entry) { return entry.first; });
  std::vector<ScatterPoint> points;
  for (std::size_t index = 0; index < std::min(max_points, drawn.size()); ++index)
    points.push_back(drawn[index].second);
  return points;
}

HoursDescription describe_hours(const Selection& rows, const Arms& arms,
                                const std::vector<NamedSelection>& categories, std::string_view column,
                                const Study& study, Notes& notes) {
  constexpr std::size_t max_boxes = 12;
  constexpr double shortest_hours = 0.01;
  HoursDescription description;
  if (const std::size_t n = known_values(rows, column).size(); n < min_values) {
    description.shortage =
        needs(fmt::format("{} threads with a known {}, and has {}", min_values, column, n));
    notes.push_back(fmt::format("The distribution of {}: {}.", column, description.shortage));
    return description;
  }
  description.histogram = histogram(arms, column, shortest_hours);
  description.scatter = sample_scatter(rows, column, study);
  std::vector<Values> groups;
  for (const auto& [name, part] : categories) {
    Values values = known_values(part, column);
    if (values.size() < min_values) continue;
    if (groups.size() < max_boxes) description.by_category.push_back({name, summarize(values)});
    groups.push_back(std::move(values));
  }
  if (groups.size() < 2) {
    description.by_category.clear();
    return description;
  }
  description.anova = anova(groups);
  description.welch_anova = welch_anova(groups);
  description.kruskal_wallis = kruskal_wallis(groups);
  return description;
}

TestResult test_category_by_group(const std::vector<NamedSelection>& categories, const Arms& arms,
                                  const Study& study) {
  const double rarer_share =
      1.0 * std::min(arms.treated.size(), arms.control.size()) / (arms.treated.size() + arms.control.size());
  std::vector<Values> table;
  for (const NamedSelection& category : categories) {
    const Values counts{1.0 * study.arm(category.rows, true).size(),
                        1.0 * study.arm(category.rows, false).size()};
    if (sum(counts) * rarer_share >= min_expected_count) table.push_back(counts);
  }
  return table.size() < 2 ? TestResult{} : chi_square(table);
}

}  // namespace

Description describe(const Selection& rows, const Study& study, Notes& notes) {
  constexpr double shortest_question = 10;
  const Arms arms{study.arm(rows, true), study.arm(rows, false)};
  const std::vector<NamedSelection> categories = split_by_category(rows);
  Description description;
  for (const std::string_view column : number_columns)
    description.numbers.push_back(summarize_number(rows, arms, column));
  for (const std::string_view column : flag_columns) {
    if (column != study.group.column) description.flags.push_back(summarize_flag(rows, arms, column));
  }
  description.correlations = correlate_columns(rows, study);
  if (rows.size() < min_pairs)
    notes.push_back(fmt::format("Correlations: {}.", needs(fmt::format("{} threads", min_pairs))));
  description.question_length = histogram(arms, "question_length", shortest_question);
  description.category_by_group = test_category_by_group(categories, arms, study);
  description.resolution = describe_hours(rows, arms, categories, "hours_to_resolution", study, notes);
  description.first_reply = describe_hours(rows, arms, categories, "hours_to_first_reply", study, notes);
  return description;
}

}  // namespace cera
