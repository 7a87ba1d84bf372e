#include "findings/findings.hpp"

#include "support/fixtures.hpp"
#include "support/testing.hpp"

namespace cera {
namespace {

Thread conversation() {
  Thread thread =
      make_thread(1, {make_post(1, "asker", "2024-03-01T10:00"), make_post(2, "mover", "2024-02-01T10:00"),
                      make_post(3, "asker", "2024-03-01T11:00"), make_post(4, "system", "2024-03-01T12:00"),
                      make_post(5, "staff", "2024-03-01T13:00"), make_post(6, "helper", "2024-03-01T14:00")});
  thread.posts[3].role = Role::bot;
  thread.posts[4].kind = PostKind::notice;
  return thread;
}

Findings accepting(std::int64_t post_id) {
  Thread thread = conversation();
  thread.accepted = true;
  thread.accepted_post_id = post_id;
  return read_findings(thread);
}

Findings asking(const std::string& html) {
  return read_findings(make_thread(1, {make_post(1, "asker", "2024-03-01", html)}));
}

}  // namespace

TEST(Findings, TheFirstReplyIsLaterAndByAnotherPerson) {
  const Findings findings = read_findings(conversation());
  EXPECT_EQ(findings.first_reply_at, at("2024-03-01T14:00"));
  EXPECT_EQ(findings.first_replier, "helper");
}

TEST(Findings, ResolutionIsTimedAtTheAnswer) {
  EXPECT_EQ(accepting(6).resolved_at, at("2024-03-01T14:00"));
  EXPECT_EQ(accepting(6).self_resolved, false);
  EXPECT_EQ(accepting(3).self_resolved, true);
  for (const std::int64_t older_or_absent : {2, 99}) {
    EXPECT_TRUE(accepting(older_or_absent).resolved);
    EXPECT_FALSE(accepting(older_or_absent).resolved_at);
  }
}

TEST(Findings, NotEveryClosingResolves) {
  const auto resolved = [](const char* reason, bool by_bot) {
    Thread issue = conversation();
    issue.source.kind = SourceKind::github;
    issue.closed = true;
    issue.close_reason = reason;
    issue.closer_is_bot = by_bot;
    return read_findings(issue).resolved;
  };
  EXPECT_TRUE(resolved("completed", false));
  EXPECT_TRUE(resolved("", false));
  EXPECT_FALSE(resolved("completed", true));
  EXPECT_FALSE(resolved("not_planned", false));
  EXPECT_FALSE(resolved("duplicate", false));
}

TEST(Findings, EventsAfterAsOfAreIgnored) {
  Thread thread = conversation();
  thread.accepted = true;
  thread.accepted_post_id = 6;
  const Findings findings = read_findings(thread_as_of(thread, at("2024-03-01T13:30")));
  EXPECT_FALSE(findings.resolved);
  EXPECT_FALSE(findings.first_reply_at);
}

TEST(Findings, QuotedPostsAreNotTheAskersText) {
  const Findings findings = asking("<aside class=\"quote\"><pre>CUDA error</pre></aside><p>héllo</p>");
  EXPECT_EQ(findings.question_length, 5);
  EXPECT_EQ(findings.has_code_block, false);
  EXPECT_EQ(findings.keyword_cuda, false);
  EXPECT_EQ(asking("<pre>x.to(DEVICE)</pre>").keyword_cuda, true);
  EXPECT_EQ(asking("<pre>KeyError: 'x'</pre>").has_error_trace, true);
}

TEST(Findings, AGpuErrorAGpuQuestionAndAKeywordAreThreeThings) {
  const auto flags = [](const std::string& html) {
    const Findings findings = asking(html);
    return std::tuple(*findings.keyword_cuda, *findings.about_gpu, *findings.gpu_error);
  };
  EXPECT_EQ(flags("<pre>RuntimeError: CUDA error: out of memory</pre>"), std::tuple(true, true, true));
  EXPECT_EQ(flags("<p>Training on two GPUs is slower than on one.</p>"), std::tuple(true, true, false));
  EXPECT_EQ(
      flags("<p>Saving fails.</p><p>GPU: a T4</p><pre>x.cuda()\nOSError: No space left on device</pre>"),
      std::tuple(true, false, false));
  EXPECT_EQ(flags("<p>My plot is empty.</p><pre>W dso_loader.cc:60] Could not load dynamic library "
                  "'libcudart.so.11.0'</pre>"),
            std::tuple(true, false, false));
}

TEST(Findings, TheErrorIsTheAskersOwnAndPrintedBeforeTold) {
  EXPECT_EQ(asking("<aside class=\"quote\"><pre>KeyError: 1</pre></aside><p>Same?</p>").error_family, "");
  EXPECT_EQ(
      asking("<p>Earlier I had CUDA out of memory, and now:</p><pre>KeyError: 'x'</pre>").error_signature,
      "v1:other:KeyError: x");
  EXPECT_EQ(asking("<p>I get CUDA out of memory.</p>").error_family, "cuda.out_of_memory");
  EXPECT_EQ(asking("<p>I get CUDA out of memory.</p>").has_error_trace, false);
  Thread titled = conversation();
  titled.title = "Expected all tensors to be on the same device";
  EXPECT_EQ(read_findings(titled).error_family, "torch.device_mismatch");
}

TEST(Findings, AMissingBodyIsUnknownAndNotEmpty) {
  Thread thread = conversation();
  thread.posts[0].body.reset();
  const Findings findings = read_findings(thread);
  EXPECT_FALSE(findings.question_length || findings.has_code_block || findings.has_error_trace);
  EXPECT_EQ(asking("").question_length, 0);
}

}  // namespace cera
