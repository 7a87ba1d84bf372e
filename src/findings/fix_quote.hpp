#pragma once

#include "findings/findings.hpp"

namespace cera {

// The part of a fixing reply that states the fix, in its author's words.
struct FixQuote {
  std::string text;
  // The command or code that goes with it.
  std::string code;
  // It names something to do, and does not only point elsewhere.
  bool stands_alone = false;

  std::string joined() const { return text + (text.empty() || code.empty() ? "" : "\n") + code; }
};

// Empty if the thread has no fix, or its text was not supplied.
FixQuote quote_fix(const Thread& thread, const Findings& findings);

// The address of one post, or of the thread where the source has none for a post.
std::string post_url(const Thread& thread, std::int64_t post_id);

}  // namespace cera
