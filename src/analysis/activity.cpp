#include "analysis/activity.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "stats/summary.hpp"

namespace cera {
namespace {

// Newcombe's way of joining two intervals that are not symmetric.
Interval difference(Interval a, Interval b) {
  const double estimate = a.estimate - b.estimate;
  return {estimate, estimate - std::hypot(a.estimate - a.lower, b.upper - b.estimate),
          estimate + std::hypot(a.upper - a.estimate, b.estimate - b.lower)};
}

Slice measure_quarter(const Selection& rows, int quarter, const Study& study) {
  return measure_slice(
      fmt::format("Q{} {}", quarter % 4 + 1, quarter / 4),
      select(rows, [&](const ThreadRow& row) { return month_index(row.created_at) / 3 == quarter; }), study);
}

Concentration measure_concentration(const Selection& rows, std::string Findings::* person,
                                    std::string_view work, Notes& notes) {
  constexpr std::size_t min_items = 20;
  std::map<std::pair<std::string_view, std::string_view>, double> by_person;
  for (const ThreadRow* row : rows) {
    if (!(row->found.*person).empty()) by_person[{host_of(row->source), row->found.*person}] += 1;
  }
  Values counts;
  for (const auto& entry : by_person) counts.push_back(entry.second);
  std::ranges::sort(counts, std::greater{});
  const auto n = static_cast<std::size_t>(sum(counts));
  if (n < min_items) {
    const std::string shortage =
        needs(fmt::format("{} {} with a known writer, and has {}", min_items, work, n));
    notes.push_back(fmt::format("Who writes the {}: {}.", work, shortage));
    return {.n = n, .people = counts.size(), .shortage = shortage};
  }
  const auto top = [&](std::size_t people) {
    return sum(Sample(counts).first(std::min(people, counts.size()))) / n;
  };
  return {n, counts.size(), top(1), top(5), top(20)};
}

}  // namespace

Trend measure_trend(const Selection& rows, Time end, const Study& study, Notes& notes) {
  Trend trend;
  auto months = split_by(rows, [](const ThreadRow& row) { return month_index(row.created_at); });
  const int first_month = months.begin()->first;
  const int last_month = months.rbegin()->first;
  for (int month = first_month; month <= last_month; ++month) {
    trend.months.push_back(measure_slice(format_date(month_start(month)).substr(0, 7), months[month], study));
  }

  // An end at 23:59:59 on a quarter's last day completes it.
  const int quarter = month_index(end + std::chrono::seconds(1)) / 3 - 1;
  Quarters quarters{measure_quarter(rows, quarter - 1, study), measure_quarter(rows, quarter, study)};
  if (first_month > (quarter - 1) * 3 ||
      std::min(quarters.previous.threads, quarters.last.threads) < min_threads_for_timing) {
    trend.quarters_shortage =
        needs(fmt::format("{} threads in each of {} and {}, and both quarters whole", min_threads_for_timing,
                          quarters.previous.name, quarters.last.name));
    notes.push_back("The last quarter: " + trend.quarters_shortage + ".");
    return trend;
  }
  quarters.change_in_resolved =
      difference(quarters.last.resolution.by_horizon, quarters.previous.resolution.by_horizon);
  quarters.change_in_replied =
      difference(quarters.last.first_reply.by_horizon, quarters.previous.first_reply.by_horizon);
  trend.quarters = std::move(quarters);
  return trend;
}

Load measure_load(const Selection& rows, const Study& study) {
  Load load;
  for (const ThreadRow* row : rows)
    ++load.threads[weekday_of(row->created_at)][to_civil(row->created_at).hour];
  auto weekdays = split_by(rows, [](const ThreadRow& row) { return weekday_of(row.created_at); });
  for (int day = 0; day < 7; ++day)
    load.weekdays.push_back(measure_slice(std::string(weekday_name(day)), weekdays[day], study));
  auto hours = split_by(rows, [](const ThreadRow& row) { return to_civil(row.created_at).hour; });
  for (int hour = 0; hour < 24; ++hour)
    load.hours.push_back(measure_slice(std::to_string(hour), hours[hour], study));
  return load;
}

People measure_people(const Selection& rows, Notes& notes) {
  return {measure_concentration(rows, &Findings::first_replier, "first replies", notes),
          measure_concentration(rows, &Findings::solver, "solutions", notes)};
}

}  // namespace cera
