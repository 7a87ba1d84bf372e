#include "diagnose/root.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "diagnose/signature.hpp"

namespace cera {
namespace {

constexpr std::size_t progress_to_outlive = 2;

bool is_kernel_assertion(const Event& event) {
  return event.family->poisons && contains(event.signature, ":Assertion ");
}

bool outranks(const Event& cause, const Event& effect) {
  const auto is_bare_cuda_error = [](const Event& event) {
    return event.family->id == "cuda.other" && event.status == nullptr && event.form != Form::raised;
  };
  if (is_bare_cuda_error(effect) && cause.family->gpu && !is_bare_cuda_error(cause)) return true;
  if (cause.family == effect.family) {
    // Within a family, a stated reason says more than the report that follows it.
    return (is_kernel_assertion(cause) && !is_kernel_assertion(effect)) ||
           (cause.weight == Weight::error && effect.weight == Weight::fallback);
  }
  return std::ranges::any_of(cause.family->outranks, [&](std::string_view id) {
    return id.ends_with('*') ? effect.family->id.starts_with(id.substr(0, id.size() - 1))
                             : effect.family->id == id;
  });
}

// A size that no card has is garbage that a timed-out collective left behind.
bool is_garbage_request(const Event& event) { return contains(event.message, "more than 1EB"); }

// Raised to steer the program, and expected to be caught.
bool is_control_flow(const Event& earlier, const Event& later) {
  const std::string type = earlier.type.substr(earlier.type.rfind('.') + 1);
  if (is_one_of(type,
                {"Empty", "StopIteration", "StopAsyncIteration", "GeneratorExit", "_FallbackException"}))
    return true;
  if (later.link != Link::while_handling || later.weight == Weight::wrapper) return false;
  if (earlier.family->id == "install.package") {
    return later.family != earlier.family && !contains_any(lowercase(later.message), {"install", "import"});
  }
  return is_one_of(type, {"KeyError", "AttributeError"}) && !earlier.is_specific() &&
         earlier.type != later.type;
}

// A warning is the cause when the failure says no more than that the GPU is unusable, or says nothing.
bool warning_explains(const Event& warning, const Event& failure) {
  if (failure.is_specific()) {
    return outranks(warning, failure) ||
           (failure.family->id == "process.died" && failure.weight == Weight::wrapper &&
            warning.family->id != "cuda.no_device");
  }
  const std::string text = lowercase(failure.signature);
  const bool says_nothing = failure.form == Form::cut_off || failure.message == failure.type;
  return contains_any(text, {"cuda", "gpu", "device"}) ||
         (says_nothing && warning.family->id != "cuda.no_device");
}

struct Candidate {
  Event event;
  Standing standing = Standing::error;
  // Set when another event accounts for it.
  std::string reason;
};

using Candidates = std::vector<Candidate>;

void follow_chains(Candidates& candidates) {
  for (Candidate& later : candidates) {
    const auto earlier = std::ranges::find(candidates, later.event.earlier,
                                           [](const Candidate& each) { return each.event.signature; });
    if (earlier == candidates.end() || &*earlier == &later || earlier->standing > Standing::outlived)
      continue;
    const bool says_more =
        later.event.is_specific() && !earlier->event.is_specific() && later.event.weight < Weight::killed;
    if (is_control_flow(earlier->event, later.event)) {
      earlier->reason = "it was caught, and only steered the program";
    } else if (says_more) {
      earlier->reason = "it was raised again as a more specific error";
    } else {
      if (!earlier->event.frame) earlier->event.frame = later.event.frame;
      later.reason = later.event.link == Link::direct_cause
                         ? "it was raised from an earlier error"
                         : "it was raised while an earlier error was handled";
    }
  }
}

void find_consequences(Candidates& candidates) {
  for (const Candidate& cause : candidates) {
    for (Candidate& effect : candidates) {
      if (cause.event.family->id == "nccl.timeout" && is_garbage_request(effect.event)) {
        effect.reason = "a collective that timed out leaves garbage for a size";
      } else if (cause.standing <= std::min(effect.standing, Standing::outlived) && cause.reason.empty() &&
                 effect.reason.empty() && !is_garbage_request(cause.event) &&
                 outranks(cause.event, effect.event)) {
        const bool is_restated =
            cause.event.family == effect.event.family || cause.event.family->because.empty();
        effect.reason =
            is_restated ? "it reports the same failure with less detail" : cause.event.family->because;
      }
    }
  }
}

Candidates::iterator best_of(Candidates& candidates) {
  const auto best = std::ranges::min_element(candidates, {}, [](const Candidate& each) {
    const bool is_out = !each.reason.empty() && each.standing < Standing::wrapper;
    // Among wrappers, the one that names a family says the most.
    return std::tuple(is_out ? Standing::wrapper : each.standing,
                      each.standing == Standing::wrapper && !each.event.is_specific(), is_out);
  });
  if (best == candidates.end() || best->standing > Standing::weak) return candidates.end();
  const auto warning = std::ranges::find_if(candidates, [&](const Candidate& each) {
    return each.event.form == Form::warned && each.event.weight != Weight::weak &&
           best->standing != Standing::weak && warning_explains(each.event, best->event);
  });
  if (warning == candidates.end()) return best;
  best->reason = "it says less than the warning before it";
  return warning;
}

// What fails without a family of its own, inside a package's build, takes the wrapper's.
void adopt_wrappers_family(Event& root, const std::vector<OtherEvent>& others) {
  const auto wrapper = std::ranges::find_if(others, [&](const OtherEvent& other) {
    return other.event.weight == Weight::wrapper && other.event.is_specific() &&
           other.event.family->id != "process.died";
  });
  if (root.is_specific() || wrapper == others.end()) return;
  root.family = wrapper->event.family;
  root.signature = make_signature(*root.family, signature_text(root.signature));
}

std::pair<EventRole, std::string> role_of(const Candidate& candidate) {
  using enum Standing;
  if (candidate.standing == teardown) return {EventRole::teardown, "the process was already ending"};
  if (candidate.standing == warning || candidate.standing == weak)
    return {EventRole::warning, "it is only a warning"};
  if (candidate.standing == survived || candidate.standing == outlived)
    return {EventRole::survived, "the run went on after it"};
  if (candidate.standing == wrapper || candidate.event.weight == Weight::killed)
    return {EventRole::wrapper, "it only reports that something failed"};
  if (!candidate.reason.empty()) return {EventRole::consequence, candidate.reason};
  if (candidate.standing == peer) return {EventRole::consequence, "it was waiting for a process that failed"};
  return {EventRole::unrelated, "nothing ties it to the root error"};
}

}  // namespace

Standing standing_of(const Event& event) {
  if (event.in_teardown || event.type.ends_with("KeyboardInterrupt") || event.type == "SystemExit")
    return Standing::teardown;
  if (event.form == Form::cut_off) return Standing::cut_off;
  const bool went_on = event.progress_after >= progress_to_outlive && !event.family->poisons;
  if (event.form == Form::warned && event.weight != Weight::weak) return Standing::warning;
  if (event.weight == Weight::wrapper) return Standing::wrapper;
  // Buffered output can follow a fatal traceback, so an exception needs more than progress to count as
  // survived.
  if (went_on)
    return event.form == Form::raised && !event.recovery_after ? Standing::outlived : Standing::survived;
  if (event.weight == Weight::weak) return Standing::weak;
  if (event.weight == Weight::peer || event.weight == Weight::killed) return Standing::peer;
  if (event.form == Form::mentioned && is_prose(event.message)) return Standing::told;
  return event.is_specific() || event.form == Form::raised ? Standing::error : Standing::logged;
}

Ranking choose_root(std::vector<Event> events) {
  Candidates candidates;
  for (Event& event : events) {
    const Standing standing = standing_of(event);
    candidates.push_back({std::move(event), standing});
  }
  follow_chains(candidates);
  find_consequences(candidates);
  const auto best = best_of(candidates);
  Ranking ranking;
  for (auto candidate = candidates.begin(); candidate != candidates.end(); ++candidate) {
    if (candidate == best) {
      ranking.root = std::move(candidate->event);
    } else if (candidate->standing != Standing::cut_off) {
      auto [role, reason] = role_of(*candidate);
      ranking.others.push_back({std::move(candidate->event), role, std::move(reason)});
    }
  }
  if (ranking.root) adopt_wrappers_family(*ranking.root, ranking.others);
  return ranking;
}

}  // namespace cera
