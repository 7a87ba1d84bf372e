#include "diagnose/explanation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "diagnose/compatibility.hpp"

namespace cera {
namespace {

Reasoning reason_about(const Event& event, const Environment& environment, const MemoryFacts& memory) {
  const std::string& id = event.family->id;
  if (id == "cuda.out_of_memory" || id == "rocm.failure") return reason_about_memory(memory);
  if (id == "cuda.no_kernel_image") return reason_about_card(environment);
  if (id == "cuda.driver_too_old") return reason_about_driver(environment);
  if (id == "build.cuda_toolkit") return reason_about_toolkit(environment);
  if (id == "cuda.other" && event.status != nullptr) {
    return {"",
            {fmt::format("The status is {} ({}). {}", event.status->name, event.status->code,
                         event.status->meaning)}};
  }
  return {};
}

// The root's own message first, then its other reports, which may be the ones with the detail.
const Case* find_case(const Event& event, const std::string& cause, const Diagnosis& diagnosis) {
  const std::vector<Case>& cases = event.family->cases;
  if (const auto reasoned = std::ranges::find(cases, cause, &Case::id); reasoned != cases.end())
    return &*reasoned;
  std::vector<std::string_view> messages{event.message};
  for (const OtherEvent& other : diagnosis.others) {
    if (other.event.family == event.family) messages.emplace_back(other.event.message);
  }
  for (const std::string_view message : messages) {
    const SearchText text(message);
    const auto named =
        std::ranges::find_if(cases, [&](const Case& each) { return matches_any(each.when, text); });
    if (named != cases.end()) return &*named;
  }
  return nullptr;
}

void narrow(Advice& advice, const Advice& specific) {
  if (!specific.title.empty()) advice.title = specific.title;
  if (!specific.meaning.empty()) advice.meaning = specific.meaning;
  // A case that renames the error has settled its cause.
  if (!specific.title.empty() || !specific.causes.empty()) advice.causes = specific.causes;
  if (!specific.steps.empty()) advice.steps = specific.steps;
  if (!specific.avoid.empty()) advice.avoid = specific.avoid;
}

void advise_on(const Event& event, Explanation& explanation) {
  const Diagnosis& diagnosis = explanation.diagnosis;
  if (contains(lowercase(event.message), "memory")) explanation.memory = read_memory(event.message);
  Reasoning reasoning = reason_about(event, diagnosis.environment, explanation.memory);
  explanation.evidence = std::move(reasoning.sentences);
  explanation.advice = event.family->advice;
  if (const Case* known = find_case(event, reasoning.cause, diagnosis)) {
    explanation.cause = known->id;
    narrow(explanation.advice, known->advice);
  }
}

Advice ask_for_the_rest(std::string title, std::string meaning) {
  return {std::move(title),
          std::move(meaning),
          {},
          {"Send the whole output, with standard error: `python train.py > train.log 2>&1`, or use `cera run "
           "-- python train.py`.",
           "For a distributed job, include every rank's log and the scheduler's.",
           "If the job hangs and does not fail, take its stacks with `py-spy dump --pid PID`."}};
}

void advise_without_root(Explanation& explanation) {
  const std::vector<OtherEvent>& others = explanation.diagnosis.others;
  const auto warning = std::ranges::find_if(others, [](const OtherEvent& other) {
    return other.role == EventRole::warning && other.event.weight != Weight::weak;
  });
  if (warning != others.end()) {
    advise_on(warning->event, explanation);
    explanation.advice.title = "No error, but a warning: " + explanation.advice.title;
  } else if (explanation.diagnosis.lines == 0) {
    explanation.advice = ask_for_the_rest(
        "The log is empty", "Errors go to standard error, which a pipe does not carry without `2>&1`.");
  } else if (std::ranges::any_of(others, [](const OtherEvent& other) {
               return other.event.type.ends_with("KeyboardInterrupt");
             })) {
    explanation.advice = {"No error: the run was interrupted", "It was stopped with Ctrl-C or SIGINT."};
  } else {
    explanation.advice =
        ask_for_the_rest("No error found", others.empty() ? "Nothing in this log reports a failure."
                                                          : "Nothing in this log stopped the run.");
  }
}

}  // namespace

Explanation explain(Diagnosis diagnosis) {
  Explanation explanation{std::move(diagnosis)};
  const std::optional<Event>& root = explanation.diagnosis.root;
  if (!root) {
    advise_without_root(explanation);
  } else if (root->form == Form::cut_off) {
    explanation.advice = ask_for_the_rest(
        "The traceback is cut off", "The error itself is on a traceback's last line, which is missing.");
    explanation.advice.steps.pop_back();
  } else if (root->weight == Weight::wrapper && !root->is_specific()) {
    explanation.advice =
        ask_for_the_rest("Only a wrapper's report is here",
                         "It says that something failed. The error itself was printed next to it.");
    explanation.advice.steps.pop_back();
  } else {
    advise_on(*root, explanation);
  }
  return explanation;
}

}  // namespace cera
