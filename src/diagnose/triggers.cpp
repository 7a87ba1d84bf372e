#include "diagnose/triggers.hpp"

#include <re2/set.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "diagnose/catalog.hpp"
#include "diagnose/environment.hpp"
#include "diagnose/phrase_set.hpp"
#include "diagnose/syntax.hpp"

namespace cera {
namespace {

enum Kind { structure, wording, environment };

RE2::Options set_options() {
  RE2::Options options(RE2::Latin1);
  options.set_max_mem(std::int64_t{48} << 20U);
  options.set_never_capture(true);
  return options;
}

// The others count only inside an error, which is read anyway.
bool stands_alone(Weight weight) { return weight != Weight::raised && weight != Weight::in_worker; }

std::vector<std::string> triggers_of(const Catalog& catalog, bool of_patterns) {
  std::vector<std::string> triggers;
  const auto add = [&](const Wordings& wordings) {
    for (const Wording& each : wordings) {
      if (each.is_pattern() == of_patterns) triggers.push_back(each.trigger());
    }
  };
  for (const Family& family : catalog.families) {
    for (std::size_t weight = 0; weight < weight_names.size(); ++weight) {
      if (stands_alone(static_cast<Weight>(weight))) add(family.wordings[weight]);
    }
  }
  add(catalog.noise.teardown);
  add(catalog.noise.wrapper);
  return triggers;
}

std::string any_of(std::vector<std::string> patterns) {
  // Sorted, so that RE2 can share their beginnings.
  std::ranges::sort(patterns);
  return "(?:" + join(patterns, ")|(?:") + ")";
}

}  // namespace

struct Triggers::State {
  explicit State(const Catalog& catalog) : phrases(triggers_of(catalog, false)) {}

  PhraseSet phrases;
  RE2::Set set{set_options(), RE2::UNANCHORED};
};

Triggers::Triggers(const Catalog& catalog) : state_(std::make_unique<State>(catalog)) {
  std::string fault;
  for (const std::string& pattern : {std::string(structure_trigger), any_of(triggers_of(catalog, true)),
                                     std::string(environment_trigger)}) {
    if (state_->set.Add("(?m)" + pattern, &fault) < 0) throw Error("the catalog has a bad pattern: " + fault);
  }
  if (!state_->set.Compile()) throw Error("the catalog's patterns are too large");
}

Triggers::~Triggers() = default;

bool Triggers::may_hit(std::string_view lines) const {
  return state_->phrases.has_any_in(lines) || state_->set.Match(lines, nullptr);
}

Triggers::Hits Triggers::match(std::string_view line) const {
  thread_local std::vector<int> kinds;
  Hits hits{.wording = state_->phrases.has_any_in(line)};
  // Asking which kinds match allocates, and few lines match any.
  if (!state_->set.Match(line, nullptr)) return hits;
  state_->set.Match(line, &kinds);
  for (const int kind : kinds)
    (kind == structure ? hits.structure : kind == wording ? hits.wording : hits.environment) = true;
  return hits;
}

}  // namespace cera
