#include "diagnose/triggers.hpp"

#include <re2/set.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "diagnose/catalog.hpp"
#include "diagnose/environment.hpp"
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

std::string any_wording(const Catalog& catalog) {
  std::vector<std::string> patterns;
  const auto add = [&](const Wordings& wordings) {
    for (const Wording& each : wordings) patterns.push_back("(?:" + each.trigger() + ")");
  };
  for (const Family& family : catalog.families) {
    for (std::size_t weight = 0; weight < weight_names.size(); ++weight) {
      if (stands_alone(static_cast<Weight>(weight))) add(family.wordings[weight]);
    }
  }
  add(catalog.noise.teardown);
  add(catalog.noise.wrapper);
  // Sorted, so that RE2 can share their beginnings.
  std::ranges::sort(patterns);
  return join(patterns, "|");
}

}  // namespace

struct Triggers::State {
  RE2::Set set{set_options(), RE2::UNANCHORED};
};

Triggers::Triggers(const Catalog& catalog) : state_(std::make_unique<State>()) {
  std::string fault;
  for (const std::string& pattern :
       {std::string(structure_trigger), any_wording(catalog), std::string(environment_trigger)}) {
    if (state_->set.Add("(?m)" + pattern, &fault) < 0) throw Error("the catalog has a bad pattern: " + fault);
  }
  if (!state_->set.Compile()) throw Error("the catalog's patterns are too large");
}

Triggers::~Triggers() = default;

bool Triggers::are_quiet(std::string_view lines) const {
  if (!contains(lines, "\r")) return !state_->set.Match(lines, nullptr);
  std::string unix_lines(lines);
  for (std::size_t at = lines.find('\r'); at != std::string_view::npos; at = lines.find('\r', at + 1))
    unix_lines[at] = '\n';
  return !state_->set.Match(unix_lines, nullptr);
}

Triggers::Hits Triggers::match(std::string_view line) const {
  thread_local std::vector<int> kinds;
  Hits hits;
  // Asking which kinds match allocates, and few lines match any.
  if (!state_->set.Match(line, nullptr)) return hits;
  state_->set.Match(line, &kinds);
  for (const int kind : kinds)
    (kind == structure ? hits.structure : kind == wording ? hits.wording : hits.environment) = true;
  return hits;
}

}  // namespace cera
