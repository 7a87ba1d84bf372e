// Trains the fix model, and prints its cross-validated scores.
// Usage: cera_train_fixes WEIGHTS_OUT LABELS.jsonl DATA...

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "findings/fix_model.hpp"
#include "training.hpp"

namespace cera {
namespace {

constexpr std::size_t folds = 10;
// The split into folds moves a score by about a point, so it is drawn several times.
constexpr std::size_t splits = 3;

struct Share {
  double hits = 0;
  double total = 0;
};

using Scores = std::map<std::string, Share>;

void count(Scores& scores, const std::string& name, bool is_hit) {
  scores[name] = {scores[name].hits + is_hit, scores[name].total + 1};
}

void score(const Example& example, const FixWeights& weights, Scores& scores) {
  const SourceKind kind = example.thread.source.kind;
  const FixReading reading = choose_fix(example.evidence, kind == SourceKind::stack_exchange, weights);
  const bool is_confirmed = reading.outcome == Outcome::confirmed;
  if (!example.outcome) {
    if (example.replies.size() < 2) return;
    const std::string set = fmt::format("accepted answers, {}: ", name_of(kind));
    count(scores, set + "fix_post", reading.fix && reading.fix == example.fix);
    count(scores, set + "the first reply", example.fix == 0);
    return;
  }
  const auto remedy =
      reading.fix ? std::optional(choose_remedy(
                        remedy_features(example.replies, *reading.fix, example.error_family), weights))
                  : std::nullopt;
  count(scores, "labels: outcome", reading.outcome == example.outcome);
  if (is_confirmed) count(scores, "labels: confirmed_precision", example.outcome == Outcome::confirmed);
  if (example.outcome != Outcome::confirmed) return;
  count(scores, "labels: confirmed_recall", is_confirmed);
  count(scores, "labels: fix_post", reading.fix && reading.fix == example.fix);
  count(scores, "labels: remedy", remedy && remedy == example.remedy);
}

void cross_validate(const std::deque<Example>& examples) {
  std::vector<Scores> by_fold(folds * splits);
  parallel_for(by_fold.size(), default_jobs(), [&](std::size_t task) {
    std::vector<const Example*> training;
    std::vector<const Example*> held_out;
    for (const Example& example : examples)
      (hash_pair(task / folds, example.group) % folds == task % folds ? held_out : training)
          .push_back(&example);
    const FixWeights weights(train_weights(training));
    for (const Example* example : held_out) score(*example, weights, by_fold[task]);
  });
  Scores all;
  for (const Scores& scores : by_fold) {
    for (const auto& [name, share] : scores)
      all[name] = {all[name].hits + share.hits, all[name].total + share.total};
  }
  for (const auto& [name, share] : all)
    fmt::print("{} {:.3f} of {:.0f}\n", name, share.hits / share.total, share.total / splits);
}

void train(const std::vector<std::string>& arguments) {
  const std::deque<Example> examples = read_examples(arguments[1], {arguments.begin() + 2, arguments.end()});
  if (std::ranges::none_of(examples, [](const Example& example) { return example.outcome.has_value(); }))
    throw Error("no label names a thread of the data");
  std::vector<const Example*> all(examples.size());
  std::ranges::transform(examples, all.begin(), [](const Example& example) { return &example; });
  PendingFile file(arguments[0]);
  file.write(train_weights(all));
  file.commit();
  cross_validate(examples);
}

}  // namespace
}  // namespace cera

int main(int count, char** arguments) {
  if (count < 4) {
    std::fputs("usage: cera_train_fixes WEIGHTS_OUT LABELS.jsonl DATA...\n", stderr);
    return 2;
  }
  try {
    cera::train({arguments + 1, arguments + count});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "cera_train_fixes: %s\n", error.what());
    return 1;
  }
}
