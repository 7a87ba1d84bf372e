#include "analysis/history.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/hash.hpp"
#include "base/wording.hpp"
#include "findings/title.hpp"
#include "stats/regression.hpp"

namespace cera {
namespace {

template <class T>
using ByKey = std::unordered_map<std::uint64_t, T>;

std::uint64_t key_in_source(const ThreadRow& row, std::string_view name) {
  return hash_pair(hash_text(row.source.name), hash_text(name));
}

// A mean in which each new value makes the earlier ones fade.
struct FadingMean {
  double sum = 0;
  double weight = 0;

  void add(double value, double memory = INFINITY) {
    sum = sum * (1 - 1 / memory) + value;
    weight = weight * (1 - 1 / memory) + 1;
  }
  double shrunk_to(double prior, double prior_weight) const {
    return (sum + prior * prior_weight) / (weight + prior_weight);
  }
};

// Memories are in threads.
struct Pace {
  FadingMean latest;
  FadingMean recent;
  FadingMean lasting;

  void add(double outcome) {
    latest.add(outcome, 8);
    recent.add(outcome, 40);
    lasting.add(outcome, 300);
  }
};

class RateBook {
 public:
  explicit RateBook(std::size_t size) : words_of_(size) {}

  void read(const ThreadRow& row, std::size_t index, Rates& rates) {
    const double overall = overall_.shrunk_to(0.5, 2);
    const Pace& source = sources_[hash_text(row.source.name)];
    const Pace& place = places_[key_in_source(row, row.category)];
    const double of_source = source.recent.shrunk_to(overall, 5);
    // In a source of one category, the source's rate would count each thread twice.
    const double prior = place.lasting.weight == source.lasting.weight ? overall : of_source;
    const double recent = place.recent.shrunk_to(prior, prior == overall ? 5 : 20);
    rates.of_source.push_back(of_source);
    rates.recent.push_back(recent);
    rates.latest.push_back(source.latest.shrunk_to(of_source, 3));
    rates.lasting.push_back(place.lasting.shrunk_to(prior, 10));
    rates.asker.push_back(
        row.found.asker.empty() ? 0 : askers_[key_in_source(row, row.found.asker)].shrunk_to(0, 4));
    rates.family.push_back(families_[hash_text(row.found.posted.error_family)].shrunk_to(0, 50));
    for (const std::string& word : title_words(row.title))
      words_of_[index].push_back(&words_[hash_text(word)]);
    rates.wording.push_back(wording_of(index));
  }

  void learn(const ThreadRow& row, std::size_t index, double outcome, const Rates& rates) {
    overall_.add(outcome, 1000);
    sources_[hash_text(row.source.name)].add(outcome);
    places_[key_in_source(row, row.category)].add(outcome);
    const double surprise = outcome - rates.recent[index];
    askers_[key_in_source(row, row.found.asker)].add(surprise, 20);
    families_[hash_text(row.found.posted.error_family)].add(surprise);
    // A word is credited with what the title's other words leave unexplained.
    const double left_over = surprise - wording_of(index);
    for (FadingMean* word : words_of_[index]) word->add(left_over + worth_of(*word));
    words_of_[index] = {};
  }

 private:
  static double worth_of(const FadingMean& word) { return word.shrunk_to(0, 150); }

  double wording_of(std::size_t index) const {
    double total = 0;
    for (const FadingMean* word : words_of_[index]) total += worth_of(*word);
    return total;
  }

  FadingMean overall_;
  ByKey<Pace> sources_;
  ByKey<Pace> places_;
  ByKey<FadingMean> askers_;
  ByKey<FadingMean> families_;
  ByKey<FadingMean> words_;
  std::vector<std::vector<FadingMean*>> words_of_;
};

// Events, each fading with time.
struct Pulse {
  double total = 0;
  double level = 0;
  std::optional<Time> last;

  double level_at(Time time) const {
    return last ? level * std::exp(-hours_between(*last, time) / (14 * 24)) : 0;
  }
  double hours_since(Time time) const {
    constexpr double year = 365 * 24;
    return last ? std::min(year, hours_between(*last, time)) : year;
  }
  void add(Time time) { *this = {total + 1, level_at(time) + 1, time}; }
};

struct SourcePulses {
  Pulse questions;
  Pulse resolutions;
  Pulse replies;
};

struct PersonPulses {
  Pulse questions;
  Pulse self_resolved;
  Pulse helped;
};

}  // namespace

std::string target_words(const Target& target) {
  return (target.clock == Clock::resolution ? "resolution within " : "a first reply within ") +
         duration_words(target.hours);
}

double outcome_of(const ThreadRow& row, const Target& target) {
  const auto spell = spell_of(row, target.clock);
  if (!spell || add_hours(row.created_at, target.hours) > row.observed_until) return unknown;
  return spell->event && spell->time <= target.hours;
}

Rates trace_rates(const Selection& rows, const Target& target) {
  Rates rates;
  RateBook book(rows.size());
  for (std::size_t index = 0, matured = 0; index < rows.size(); ++index) {
    for (; add_hours(rows[matured]->created_at, target.hours) < rows[index]->created_at; ++matured) {
      if (const double outcome = outcome_of(*rows[matured], target); is_known(outcome))
        book.learn(*rows[matured], matured, outcome, rates);
    }
    book.read(*rows[index], index, rates);
  }
  return rates;
}

Bustle trace_bustle(const Selection& rows) {
  ByKey<SourcePulses> sources;
  ByKey<PersonPulses> people;
  std::vector<std::pair<Time, Pulse*>> events;
  for (const ThreadRow* row : rows) {
    const Findings& found = row->found;
    const auto add = [&](std::optional<Time> time, Pulse& pulse) {
      if (time) events.emplace_back(*time, &pulse);
    };
    const auto add_for = [&](const std::string& name, std::optional<Time> time, Pulse PersonPulses::* pulse) {
      if (!name.empty()) add(time, people[key_in_source(*row, name)].*pulse);
    };
    SourcePulses& source = sources[hash_text(row->source.name)];
    add(row->created_at, source.questions);
    add(found.resolved_at, source.resolutions);
    add(found.first_reply_at, source.replies);
    add_for(found.asker, row->created_at, &PersonPulses::questions);
    add_for(found.first_replier, found.first_reply_at, &PersonPulses::helped);
    add_for(found.solver, found.resolved_at,
            found.solver == found.asker ? &PersonPulses::self_resolved : &PersonPulses::helped);
  }
  std::ranges::stable_sort(events, {}, &std::pair<Time, Pulse*>::first);

  Bustle bustle;
  auto next = events.begin();
  for (const ThreadRow* row : rows) {
    const Time time = row->created_at;
    for (; next != events.end() && next->first < time; ++next) next->second->add(next->first);
    const SourcePulses& source = sources[hash_text(row->source.name)];
    const PersonPulses& asker = people[key_in_source(*row, row->found.asker)];
    bustle.earlier_threads.push_back(std::log1p(source.questions.total));
    bustle.questions.push_back(std::log1p(source.questions.level_at(time)));
    bustle.resolutions.push_back(std::log1p(source.resolutions.level_at(time)));
    bustle.replies.push_back(std::log1p(source.replies.level_at(time)));
    bustle.hours_since_resolution.push_back(std::log1p(source.resolutions.hours_since(time)));
    bustle.hours_since_reply.push_back(std::log1p(source.replies.hours_since(time)));
    bustle.asker_threads.push_back(std::log1p(asker.questions.total));
    bustle.asker_hours_since_thread.push_back(std::log1p(asker.questions.hours_since(time)));
    bustle.asker_self_resolved.push_back(std::log1p(asker.self_resolved.total));
    bustle.asker_helped.push_back(std::log1p(asker.helped.total));
  }
  return bustle;
}

}  // namespace cera
