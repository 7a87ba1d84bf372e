#include "analysis/unmarked.hpp"

#include <algorithm>

#include "stats/distributions.hpp"

namespace cera {
namespace {

constexpr double min_threads = 20;
constexpr double max_share = 0.02;
constexpr double max_share_of_the_rest = 0.2;
constexpr double category_p = 0.01;
// Stricter, because the period is the best of thousands that are tried.
constexpr double period_p = 1e-6;

// Of the threads that are old enough to have been resolved.
struct Tally {
  double threads = 0;
  double resolved = 0;

  double share() const { return resolved / threads; }
  Tally operator-(Tally other) const { return {threads - other.threads, resolved - other.resolved}; }
  double log_likelihood() const {
    if (resolved == 0 || resolved == threads) return 0;
    return resolved * std::log(share()) + (threads - resolved) * std::log(1 - share());
  }
};

Tally tally(const Selection& rows, const Study& study) {
  Tally counts;
  for (const ThreadRow* row : rows) {
    if (!study.is_followed_to_horizon(*row)) continue;
    counts.threads += 1;
    counts.resolved += row->found.resolved;
  }
  return counts;
}

bool is_far_below(Tally part, Tally rest) {
  return part.threads >= min_threads && rest.threads >= min_threads && part.share() <= max_share &&
         part.share() <= max_share_of_the_rest * rest.share();
}

double chance_of(Tally part, Tally rest) { return binomial_p(part.resolved, part.threads, rest.share()); }

UnmarkedPart describe(std::string name, const Selection& rows) {
  return {std::move(name), rows.size(),
          count_rows(rows, [](const ThreadRow& row) { return row.found.resolved; })};
}

// The run of months, first and last, whose lack of marks is the least likely to be chance.
std::optional<std::pair<int, int>> find_period(const Selection& rows, const Study& study) {
  std::vector<int> months;
  std::vector<Tally> before{{}};
  for (const auto& [month, part] :
       split_by(rows, [](const ThreadRow& row) { return month_index(row.created_at); })) {
    const Tally own = tally(part, study);
    if (own.threads == 0) continue;
    months.push_back(month);
    before.push_back({before.back().threads + own.threads, before.back().resolved + own.resolved});
  }
  std::optional<std::pair<int, int>> best;
  double best_fit = -std::numeric_limits<double>::infinity();
  for (std::size_t first = 0; first < months.size(); ++first) {
    for (std::size_t last = first; last < months.size(); ++last) {
      const Tally part = before[last + 1] - before[first];
      const Tally rest = before.back() - part;
      if (!is_far_below(part, rest)) continue;
      const double fit = part.log_likelihood() + rest.log_likelihood();
      if (fit <= best_fit || chance_of(part, rest) >= period_p) continue;
      best_fit = fit;
      best = {months[first], months[last]};
    }
  }
  return best;
}

void search_site(const std::string& prefix, Selection& rows, const Study& study, Unmarked& unmarked) {
  while (const auto period = find_period(rows, study)) {
    const auto is_inside = [&](const ThreadRow& row) {
      return month_index(row.created_at) >= period->first && month_index(row.created_at) <= period->second;
    };
    std::string name = prefix + format_month(month_start(period->first));
    if (period->second != period->first) name += " to " + format_month(month_start(period->second));
    unmarked.periods.push_back(describe(name, select(rows, is_inside)));
    rows = select(rows, std::not_fn(is_inside));
  }
  const Tally whole = tally(rows, study);
  const std::vector<NamedSelection> categories = split_by_category(rows);
  rows.clear();
  for (const auto& [name, part] : categories) {
    const Tally own = tally(part, study);
    if (is_far_below(own, whole - own) && chance_of(own, whole - own) < category_p) {
      unmarked.categories.push_back(describe(prefix + name, part));
    } else {
      rows.insert(rows.end(), part.begin(), part.end());
    }
  }
}

}  // namespace

Unmarked find_unmarked(const Selection& rows, const Study& study) {
  Unmarked unmarked;
  auto sites = split_by(rows, [](const ThreadRow& row) { return std::string(host_of(row.source)); });
  for (auto& [host, part] : sites) {
    if (UnmarkedPart site = describe(host, part);
        site.resolved == 0 && tally(part, study).threads >= min_threads) {
      unmarked.sites.push_back(std::move(site));
      continue;
    }
    search_site(sites.size() > 1 ? host + ": " : "", part, study, unmarked);
    unmarked.rest.insert(unmarked.rest.end(), part.begin(), part.end());
  }
  // Rows point into one table, so this restores its order.
  std::ranges::sort(unmarked.rest);
  return unmarked;
}

}  // namespace cera
