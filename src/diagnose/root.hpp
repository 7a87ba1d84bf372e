#pragma once

#include "diagnose/event.hpp"

// Choosing the root error. Neither the first nor the last is right; docs/explain.md gives the rules.

namespace cera {

// How good a claim an event has to be the root, from best to none.
enum class Standing {
  error,
  // A complaint about another process, or a death by a signal.
  peer,
  // The run went on after it, but nothing says that it was handled.
  outlived,
  // Named in a person's sentence.
  told,
  // Logged as an error, of no known family.
  logged,
  wrapper,
  cut_off,
  weak,
  warning,
  survived,
  teardown,
};

Standing standing_of(const Event& event);

enum class EventRole { consequence, wrapper, teardown, warning, survived, unrelated };

struct OtherEvent {
  Event event;
  EventRole role = EventRole::unrelated;
  // Why it is not the root.
  std::string reason;
};

struct Ranking {
  std::optional<Event> root;
  std::vector<OtherEvent> others;
};

// `events` are in order of first appearance.
Ranking choose_root(std::vector<Event> events);

}  // namespace cera
