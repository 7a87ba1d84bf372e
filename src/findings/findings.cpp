#include "findings/findings.hpp"

#include "findings/question.hpp"
#include "findings/resolution.hpp"

namespace cera {

Findings read_findings(const Thread& thread) {
  Findings findings{.posts = std::ssize(thread.posts), .last_activity = last_activity(thread)};
  findings.partial =
      thread.detail == Detail::fragment || (!thread.given && findings.posts < thread.stated_posts);
  read_resolution(thread, findings);
  read_replies(thread, findings);
  read_question(thread, findings);
  return findings;
}

}  // namespace cera
