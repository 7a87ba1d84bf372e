#include "analysis/analysis.hpp"

#include <fmt/core.h>

#include "base/wording.hpp"

namespace cera {
namespace {

constexpr std::size_t max_categories = 300;

Selection fit_for_rates(const Selection& rows) {
  return select(rows, [](const ThreadRow& row) { return row.picked != Picked::solved_only; });
}

Part measure_part(std::string name, const Selection& rows, const Study& study) {
  return {measure_slice(std::move(name), rows, study),
          measure_timing(study.arm(rows, true), Clock::resolution, study.horizon_hours),
          measure_timing(study.arm(rows, false), Clock::resolution, study.horizon_hours),
          estimate_headline(rows, study)};
}

std::vector<Definition> compare_definitions(const Selection& rows, Study study) {
  std::vector<Definition> definitions;
  for (const char* column : {"about_gpu", "gpu_error", "keyword_cuda"}) {
    study.group = group_named(column);
    definitions.push_back({column, std::string(study.group.treated), measure_part(column, rows, study)});
  }
  return definitions;
}

void list_places(const Selection& rows, Analysis& analysis) {
  const std::vector<NamedSelection> categories = split_by_category(rows);
  analysis.category_count = categories.size();
  for (const auto& [name, part] : categories) {
    if (analysis.categories.size() < max_categories)
      analysis.categories.push_back(measure_slice(name, part, analysis.study));
  }
  const auto site_of = [&](const ThreadRow& row) {
    return std::string(analysis.corpus.sources > 1 ? host_of(row.source) : row.source.name);
  };
  for (const NamedSelection& host : largest_first(split_by(rows, site_of)))
    analysis.hosts.push_back(host.name);
}

void measure_parts(const Selection& rows, Analysis& analysis) {
  const auto kinds = split_by(rows, [](const ThreadRow& row) { return row.source.kind; });
  for (const auto& [kind, part] : kinds) {
    analysis.source_kinds.push_back(kind);
    if (kinds.size() > 1)
      analysis.kinds.push_back(measure_part(std::string(name_of(kind)), part, analysis.study));
  }
  analysis.unmarked = find_unmarked(fit_for_rates(rows), analysis.study);
  const Selection& rest = analysis.unmarked.rest;
  for (const auto& [name, part] : split_by_category(rest)) {
    if (part.size() >= large_category)
      analysis.comparable_categories.push_back(measure_slice(name, part, analysis.study));
  }
  if (!rest.empty() && rest.size() < rows.size() - analysis.corpus.solved_only)
    analysis.without_unmarked = measure_part("where solutions are marked", rest, analysis.study);
}

}  // namespace

Analysis analyse(const Selection& rows, const Study& study, std::optional<Time> until, Notes& notes,
                 const Progress& progress) {
  Analysis analysis{.study = study, .corpus = count_corpus(rows, notes)};
  if (const std::size_t ungrouped =
          count_rows(rows, [&](const ThreadRow& row) { return !study.is_treated(row); });
      ungrouped > 0) {
    notes.push_back(fmt::format("In neither group, because {} is unknown: {}.", study.group.column,
                                count_of(ungrouped, "thread")));
  }
  const Time end = std::min(analysis.corpus.as_of, until.value_or(Time::max()));
  const std::vector<std::function<void()>> steps{
      [&] { analysis.survival = measure_waits(rows, Clock::resolution, study, notes); },
      [&] { analysis.first_reply = measure_waits(rows, Clock::first_reply, study, notes); },
      [&] { list_places(rows, analysis); },
      [&] { analysis.effects = estimate_effects(rows, study, notes); },
      [&] { analysis.definitions = compare_definitions(rows, study); },
      [&] { analysis.errors = rank_errors(rows, study, notes); },
      [&] { measure_parts(rows, analysis); },
      [&] { analysis.trend = measure_trend(rows, end, study, notes); },
      [&] { analysis.load = measure_load(rows, study); },
      [&] { analysis.people = measure_people(rows, notes); },
      [&] { analysis.description = describe(fit_for_rates(rows), study, notes); },
  };
  for (std::size_t done = 0; done < steps.size(); ++done) {
    progress("Analysing", done, steps.size());
    steps[done]();
  }
  return analysis;
}

}  // namespace cera
