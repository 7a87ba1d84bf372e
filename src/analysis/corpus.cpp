#include "analysis/corpus.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/url.hpp"
#include "base/wording.hpp"
#include "findings/columns.hpp"
#include "stats/summary.hpp"

namespace cera {
namespace {

bool is_source(const ThreadRow& row, const std::string& wanted) {
  const auto url = parse_url(wanted);
  const bool is_repository = row.source.kind == SourceKind::github;
  const std::string name = lowercase(url ? url->host + (is_repository ? url->path : "") : wanted);
  return name == lowercase(row.source.name) || name == host_of(row.source) ||
         (is_repository && name == lowercase(row.category));
}

// A parent's name takes in its subcategories.
bool is_category(const ThreadRow& row, const std::string& wanted) {
  const std::string name = lowercase(wanted);
  const std::string own = lowercase(row.category);
  return own == name || "category " + own == name || own.starts_with(name + " / ") ||
         own.ends_with(" / " + name);
}

void keep_named(Selection& rows, const std::vector<std::string>& wanted, std::string_view column,
                bool (*matches)(const ThreadRow&, const std::string&)) {
  for (const std::string& name : wanted) {
    if (count_rows(rows, [&](const ThreadRow& row) { return matches(row, name); }) > 0) continue;
    std::vector<std::string> names;
    const auto name_in = [&](const ThreadRow& row) {
      return column == "source" ? row.source.name : row.category;
    };
    for (const NamedSelection& part : largest_first(split_by(rows, name_in))) {
      if (!part.name.empty()) names.push_back(in_quotes(part.name));
    }
    throw Error(fmt::format("no thread has the {} {}; they have {}", column, in_quotes(name),
                            names.empty() ? "none" : list_words(names, 10)));
  }
  if (wanted.empty()) return;
  rows = select(rows, [&](const ThreadRow& row) {
    return std::ranges::any_of(wanted, [&](const std::string& name) { return matches(row, name); });
  });
}

std::pair<Time, Time> asking_span(const Selection& rows) {
  const auto [first, last] = std::ranges::minmax(rows, {}, &ThreadRow::created_at);
  return {first->created_at, last->created_at};
}

void note_gaps(const Selection& rows, const Corpus& corpus, Notes& notes) {
  if (corpus.resolved_at_unknown_time > 0) {
    notes.push_back(
        fmt::format("Resolved at an unknown time: {}, counted in totals and left out of timed estimates.",
                    count_of(corpus.resolved_at_unknown_time, "thread")));
  }
  if (corpus.sampled > 0) {
    notes.push_back(fmt::format("A sample: {} from a crawl that was limited or is unfinished.",
                                count_of(corpus.sampled, "thread")));
  }
  if (corpus.solved_only > 0) {
    notes.push_back(
        fmt::format("Collected because they are solved: {}, counted in totals and left out of every rate.",
                    count_of(corpus.solved_only, "thread")));
  }
  if (corpus.partial > 0) {
    const std::size_t blind =
        count_rows(rows, [](const ThreadRow& row) { return row.found.partial && !row.found.first_reply_at; });
    notes.push_back(fmt::format(
        "Partial: {} with replies or answers that the input lacks. This biases the first-reply figures, "
        "because "
        "the earliest reply may be a missing one{}.",
        count_of(corpus.partial, "thread"),
        blind > 0
            ? fmt::format("; left out of those figures for showing no reply at all: {}", with_commas(blind))
            : ""));
  }
  const std::size_t bodiless =
      count_rows(rows, [](const ThreadRow& row) { return !row.found.question_length; });
  if (bodiless > 0) {
    notes.push_back(
        fmt::format("Without the question's text: {}. Length, code and trace are unknown there, and only the "
                    "title is read.",
                    count_of(bodiless, "thread")));
  }
}

}  // namespace

bool settle_observation(Table& table, std::optional<Time> as_of, Notes& notes) {
  constexpr double suspicious_gap_hours = 90 * 24;
  std::map<std::string_view, Time> latest;
  for (const ThreadRow& row : table) {
    Time& time = latest[host_of(row.source)];
    time = std::max(time, row.found.last_activity);
  }
  std::set<std::string_view> undated_hosts;
  for (ThreadRow& row : table) {
    if (!row.observed_until) undated_hosts.insert(host_of(row.source));
    // A fetch time can be a little before the source's own clock.
    if (row.observed_until) row.observed_until = std::max(*row.observed_until, row.found.last_activity);
    if (as_of) row.observed_until = std::min(row.observed_until.value_or(*as_of), *as_of);
    if (!row.observed_until) row.observed_until = latest[host_of(row.source)];
  }
  std::vector<std::string> ends;
  for (const std::string_view host : undated_hosts) {
    if (!as_of || hours_between(latest[host], *as_of) > suspicious_gap_hours)
      ends.push_back(fmt::format("{} ({})", format_time(latest[host]), host));
  }
  if (ends.empty()) return false;
  notes.push_back(as_of ? fmt::format("--as-of is long after the latest activity, {}. Threads that were "
                                      "still open count as open all that time.",
                                      list_words(ends, 5))
                        : fmt::format("The input does not say when it was fetched, so that is inferred from "
                                      "its latest activity: {}. Give --as-of if you know better.",
                                      list_words(ends, 5)));
  return !as_of;
}

bool is_in_scope(const ThreadRow& row, const Scope& scope) {
  const auto is_among = [&](const std::vector<std::string>& wanted, const auto& matches) {
    return wanted.empty() ||
           std::ranges::any_of(wanted, [&](const std::string& name) { return matches(row, name); });
  };
  return row.created_at >= scope.since &&
         row.created_at <= std::min(scope.until.value_or(Time::max()), scope.as_of.value_or(Time::max())) &&
         is_among(scope.sources, is_source) && is_among(scope.categories, is_category);
}

Selection apply_scope(const Table& table, const Scope& scope, Notes& notes) {
  Selection rows = all_rows(table);
  keep_named(rows, scope.sources, "source", is_source);
  keep_named(rows, scope.categories, "category", is_category);
  const auto [first, last] = asking_span(rows);
  rows = select(rows, [&](const ThreadRow& row) { return is_in_scope(row, scope); });
  if (rows.empty()) {
    throw Error(fmt::format("no thread was asked in that period; they run from {} to {}", format_date(first),
                            format_date(last)));
  }
  if (rows.size() < table.size()) {
    notes.push_back(fmt::format("Outside the chosen sources, categories or dates, and left out: {} of {}.",
                                with_commas(table.size() - rows.size()), count_of(table.size(), "thread")));
  }
  return rows;
}

Corpus count_corpus(const Selection& rows, Notes& notes) {
  Corpus corpus{.threads = rows.size(),
                .sources = split_by(rows, [](const ThreadRow& row) { return row.source; }).size()};
  std::tie(corpus.first_asked_at, corpus.last_asked_at) = asking_span(rows);
  for (const ThreadRow* row : rows) {
    const Findings& found = row->found;
    corpus.posts += found.posts;
    corpus.closed += found.closed;
    corpus.resolved += found.resolved;
    corpus.self_resolved += found.self_resolved == true;
    corpus.resolved_at_unknown_time += found.resolved && !found.resolved_at;
    corpus.with_first_reply += found.first_reply_at.has_value();
    corpus.sampled += row->picked == Picked::sample;
    corpus.solved_only += row->picked == Picked::solved_only;
    corpus.partial += found.partial;
    corpus.as_of = std::max(corpus.as_of, *row->observed_until);
  }
  corpus.median_hours_to_resolution = summarize(column_values(rows, "hours_to_resolution")).median;
  corpus.median_hours_to_first_reply = summarize(column_values(rows, "hours_to_first_reply")).median;
  for (const char* name : {"url", "title", "category", "question_length", "has_error_trace",
                           "asker_is_maintainer", "self_resolved", "views", "likes"}) {
    const auto cell_of = find_column(name)->of;
    corpus.missing.push_back(
        {name, count_rows(rows, [&](const ThreadRow& row) { return cell_of(row).index() == 0; })});
  }
  note_gaps(rows, corpus, notes);
  return corpus;
}

}  // namespace cera
