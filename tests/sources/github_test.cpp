#include "support/fixtures.hpp"
#include "support/testing.hpp"

namespace cera {

TEST(GitHub, ReadsPaginatedIssuesAndComments) {
  const Reading reading =
      read_text("[" + comment_json(1, 900) + "][" + issue_json(1, R"("labels": ["bug", {"name": "gpu"}],)") +
                "," + issue_json(2, R"("pull_request": {},)") + "]");
  ASSERT_EQ(reading.threads.size(), 1);
  const Thread& issue = reading.threads[0];
  EXPECT_EQ(issue.source.name, "github.com/lab/trainer");
  EXPECT_EQ(issue.category, "lab/trainer");
  EXPECT_EQ(issue.url, "https://github.com/lab/trainer/issues/1");
  EXPECT_EQ(issue.labels, (Labels{"bug", "gpu"}));
  EXPECT_EQ(issue.posts.at(0).body, "It *fails*");
  EXPECT_EQ(reading.posts.at(0).source, issue.source);
  EXPECT_EQ(reading.posts.at(0).post.role, Role::maintainer);
  EXPECT_EQ(reading.left_out, std::vector<std::string>{"pull request"});
}

TEST(GitHub, TellsBotsFromPeopleAndIgnoresAReopenedIssuesCloser) {
  const auto closed_by = [](const std::string& account) {
    return read_text(
               issue_json(1, R"("state": "closed", "closed_at": "2024-03-02T10:00:00Z", "closed_by": )" +
                                 account + ","))
        .threads.at(0);
  };
  EXPECT_TRUE(closed_by(R"({"login": "stale[bot]", "type": "Bot"})").closer_is_bot);
  EXPECT_FALSE(closed_by(R"({"login": "talbot", "type": "User"})").closer_is_bot);
  EXPECT_EQ(closed_by("null").closer, "");
  EXPECT_EQ(read_text(issue_json(1, R"("closed_by": {"login": "helper"},)")).threads.at(0).closer, "");
}

TEST(GitHub, ANullBodyIsEmptyAndAGhostIsNobody) {
  const Post opening =
      read_text(issue_json(1, R"("body": null, "user": {"login": "ghost"},)")).threads.at(0).posts.at(0);
  EXPECT_EQ(opening.body, "");
  EXPECT_EQ(opening.author, "");
}

TEST(GitHub, ReadsTheOutputOfGh) {
  const Thread issue =
      read_text(
          R"([{"number": 5, "title": "T", "url": "https://github.com/lab/trainer/issues/5", "state": "CLOSED",
    "stateReason": "NOT_PLANNED", "closedAt": "2024-03-03T00:00:00Z", "createdAt": "2024-03-01T00:00:00Z", "author": {"login": "asker"},
    "comments": [{"id": "IC_x", "author": {"login": "github-actions"}, "body": "Stale", "createdAt": "2024-03-02T00:00:00Z",
    "url": "https://github.com/lab/trainer/issues/5#issuecomment-4000000000",
    "reactionGroups": [{"content": "THUMBS_UP", "users": {"totalCount": 2}}]}]}])")
          .threads.at(0);
  EXPECT_EQ(issue.close_reason, "not_planned");
  EXPECT_FALSE(issue.posts.at(0).body);
  EXPECT_EQ(issue.posts.at(1).id, 4'000'000'000);
  EXPECT_EQ(issue.posts.at(1).role, Role::bot);
  EXPECT_EQ(issue.posts.at(1).reactions, (Reactions{{"+1", 2}}));
}

TEST(GitHub, NamesTheFieldThatGhWasNotAskedFor) {
  const Reading reading = read_text(
      R"([{"number": 5, "title": "T", "url": "https://github.com/lab/trainer/issues/5", "state": "OPEN"}])");
  EXPECT_TRUE(holds(reading.problems.at(0).cause, "createdAt is missing"));
}

}  // namespace cera
