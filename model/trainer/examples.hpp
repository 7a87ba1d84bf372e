#pragma once

#include <deque>

#include "findings/evidence.hpp"
#include "findings/remedy.hpp"
#include "thread/fields.hpp"

namespace cera {

// It is neither copied nor moved, since its replies and features point into it.
struct Example {
  Thread thread;
  std::string error_family;
  std::vector<Reply> replies;
  Evidence evidence;
  // Empty where the label is an accepted answer, whose mark is then hidden.
  std::optional<Outcome> outcome;
  std::optional<std::size_t> fix;
  std::optional<Remedy> remedy;
  // Examples that share it are held out together: a repository, or else a thread.
  std::uint64_t group = 0;
};

// The threads of `data` that the labels name or that have an accepted answer, in the order of their keys.
// Each line of the labels is {"url", "outcome", "fix_post_id", "remedy"}.
std::deque<Example> read_examples(const std::string& labels_path, const std::vector<std::string>& data);

}  // namespace cera
