#pragma once

#include "analysis/study.hpp"

// What a question that is not yet posted could learn from the resolved threads most like it.

namespace cera {

struct Lack {
  // "code_block", "error_trace", "versions" or "detail".
  std::string feature;
  // "a block of code"
  std::string words;
  // The shares that had it, of the similar threads that were resolved and of those that were not.
  double among_resolved = unknown;
  double among_unresolved = unknown;
};

struct DraftReview {
  // "with the same error", "with a similar title" or "in the store".
  std::string similar;
  std::size_t resolved = 0;
  std::size_t unresolved = 0;
  // Only what many of the resolved had. The commonest first.
  std::vector<Lack> lacks;
  std::string shortage;
};

DraftReview review_draft(const ThreadRow& draft, const Selection& rows);

}  // namespace cera
