#include "app/triage.hpp"

#include <algorithm>
#include <unordered_map>

#include "analysis/corpus.hpp"
#include "app/forecasters.hpp"
#include "findings/title.hpp"
#include "search/likeness.hpp"

namespace cera {
namespace {

Selection newest_first(Selection rows) {
  std::ranges::stable_sort(rows, std::greater{}, &ThreadRow::created_at);
  return rows;
}

Values chances_of(Database& store, const Table& table, const Selection& wanted, unsigned jobs) {
  constexpr std::size_t month = 3;
  static_assert(standard_targets[month].id == "resolved_30d");
  Values chances(wanted.size(), unknown);
  if (wanted.empty()) return chances;
  const Selection rows = in_posting_order(fit_for_rates(all_rows(table)));
  const Features features(rows, standard_targets, jobs);
  const std::optional<Forecaster> model = find_forecasters(store, rows, features, jobs)[month].model;
  if (!model) return chances;
  std::unordered_map<const ThreadRow*, std::size_t> places;
  for (std::size_t place = 0; place < rows.size(); ++place) places[rows[place]] = place;
  Rows own(wanted.size());
  std::ranges::transform(wanted, own.begin(), [&](const ThreadRow* row) { return places.at(row); });
  return model->predict(features.of(month, own)).blend;
}

void list_needing_help(Database& store, const Table& table, const Selection& open,
                       const TriageRequest& request, Triage& triage) {
  const Selection waiting = select(fit_for_rates(open), [&](const ThreadRow& row) {
    const auto wait = spell_of(row, Clock::first_reply);
    return wait && !wait->event && row.created_at >= triage.recent_from &&
           row.found.asker_is_maintainer != true &&
           row.found.outcome.value_or(Outcome::none) == Outcome::none;
  });
  const Values chances = chances_of(store, table, waiting, request.jobs);
  Rows order = first_rows(waiting.size());
  std::ranges::stable_sort(order, {}, [&](std::size_t index) {
    return std::pair(is_known(chances[index]) ? chances[index] : 0, waiting[index]->created_at);
  });
  triage.needs_help.total = waiting.size();
  order.resize(std::min(order.size(), request.limit));
  for (const std::size_t index : order) {
    const ThreadRow& row = *waiting[index];
    triage.needs_help.threads.push_back(
        {row, hours_between(row.created_at, *row.observed_until), chances[index]});
  }
}

// The confirmed fixes, by what a question may have in common with them.
class Answers {
 public:
  explicit Answers(const Table& table) {
    for (const ThreadRow& row : table) {
      if (row.found.outcome != Outcome::confirmed || row.found.fix_certainty < sure_of_fix) continue;
      if (!row.found.error_signature.empty()) by_signature_[row.found.error_signature].push_back(&row);
      WordBag words = bag_of(title_as_posted(row.title));
      // Two titles that are nearly alike share one of their first few words in any fixed order.
      for (std::size_t index = 0; index < std::min(words.size(), keys_of_title); ++index)
        by_word_[{row.source_id, words[index]}].push_back(&row);
      titles_[&row] = std::move(words);
    }
  }

  std::pair<const ThreadRow*, Match> best_for(const ThreadRow& row) const {
    const auto same = by_signature_.find(row.found.error_signature);
    Selection fitting;
    if (same != by_signature_.end())
      fitting = select(same->second, [&](const ThreadRow& other) { return is_same_trouble(row, other); });
    if (fitting.empty()) return {with_same_title(row), Match::similar_text};
    const auto merit = [&](const ThreadRow* other) {
      return std::pair(other->source == row.source, other->found.fix_certainty);
    };
    return {std::ranges::max(fitting, {}, merit), Match::same_signature};
  }

 private:
  // One signature is not enough: a failed command says nothing of why, and only a GPU error is the same in
  // every project.
  static bool is_same_trouble(const ThreadRow& row, const ThreadRow& answered) {
    const Findings& ours = row.found;
    const Findings& theirs = answered.found;
    if (ours.gpu_error == true) return answered.source == row.source || theirs.remedy != Remedy::upstream_fix;
    const WordBag words = bag_of(ours.error_message);
    return answered.source == row.source && ours.error_family != "process.died" &&
           words.size() >= least_words && name_the_same(ours.error_message, theirs.error_message) &&
           likeness(words, bag_of(theirs.error_message)) >= 0.7;
  }

  static constexpr std::size_t keys_of_title = 3;
  static constexpr std::size_t least_words = 4;

  const ThreadRow* with_same_title(const ThreadRow& row) const {
    const WordBag words = bag_of(title_as_posted(row.title));
    const ThreadRow* best = nullptr;
    double best_likeness = 0.8;
    for (std::size_t index = 0; words.size() >= least_words && index < keys_of_title; ++index) {
      const auto sharing = by_word_.find({row.source_id, words[index]});
      if (sharing == by_word_.end()) continue;
      for (const ThreadRow* other : sharing->second) {
        const double alike = likeness(words, titles_.at(other));
        if (alike <= best_likeness || other->found.error_family != row.found.error_family) continue;
        best = other;
        best_likeness = alike;
      }
    }
    return best;
  }

  std::unordered_map<std::string_view, Selection> by_signature_;
  std::map<std::pair<std::int64_t, std::uint64_t>, Selection> by_word_;
  std::unordered_map<const ThreadRow*, WordBag> titles_;
};

}  // namespace

Triage triage_threads(Database& store, const Table& table, const Selection& chosen,
                      const TriageRequest& request) {
  constexpr double recent_hours = 180 * 24;
  const Selection open = newest_first(
      select(chosen, [](const ThreadRow& row) { return !row.found.resolved && !row.found.closed; }));
  Triage triage{std::ranges::max(chosen, {}, &ThreadRow::observed_until)->observed_until.value(), open.size(),
                request.recent_from.value_or(add_hours(
                    std::ranges::max(chosen, {}, &ThreadRow::created_at)->created_at, -recent_hours))};
  list_needing_help(store, table, open, request, triage);

  const Answers answers(table);
  Selection solved;
  for (const ThreadRow* row : open) {
    if (row->found.outcome == Outcome::confirmed || row->found.outcome == Outcome::vanished) {
      solved.push_back(row);
    } else if (const auto [answer, match] = answers.best_for(*row);
               answer != nullptr && triage.answered_elsewhere.total++ < request.limit) {
      triage.answered_elsewhere.threads.push_back({*row, read_fix(store, *answer, match)});
    }
  }
  std::ranges::stable_sort(solved, std::greater{},
                           [](const ThreadRow* row) { return row->found.fix_certainty; });
  triage.looks_solved.total = solved.size();
  solved.resize(std::min(solved.size(), request.limit));
  for (const ThreadRow* row : solved)
    triage.looks_solved.threads.push_back(read_fix(store, *row, Match::same_family));
  return triage;
}

}  // namespace cera
