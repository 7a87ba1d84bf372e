#include "support/fixtures.hpp"
#include "support/folder.hpp"
#include "support/testing.hpp"

namespace cera {
namespace {

constexpr std::string_view dump = R"(<?xml version="1.0" encoding="utf-8"?>
<posts>
  <row Id="2" PostTypeId="2" ParentId="1" CreationDate="2020-01-01T03:00:00.000" Body="&lt;p&gt;Yes&#x1B;&lt;/p&gt;" />
  <row Id="1" PostTypeId="1" AcceptedAnswerId="2" CreationDate="2020-01-01T01:00:00.000" Title="a &amp; b" Body="&lt;p&gt;x &amp;lt; y&lt;/p&gt;" Tags="&lt;c++&gt;&lt;io&gt;" OwnerUserId="8" ContentLicense="CC BY-SA 4.0" />
  <row Id="3" PostTypeId="5" CreationDate="2020-01-01T01:00:00.000" />
  <row Id="4" PostTypeId="1" CreationDate="2020-01-01T01:00:00.000" Title="bare & bad" />
  <row Id="5" PostTypeId="1" CreationDate="2020-01-02T01:00:00.000" Tags="|a|b|" />
</posts>)";

}  // namespace

TEST(StackExchange, ReadsADumpAndSkipsABadRow) {
  const TempFolder folder;
  const Reading reading = read_paths({folder.write("qa.example/Posts.xml", std::string(dump))});
  ASSERT_EQ(reading.threads.size(), 2);
  const Thread& question = reading.threads[0];
  EXPECT_EQ(question.source.name, "qa.example");
  EXPECT_EQ(question.title, "a & b");
  EXPECT_EQ(question.labels, (Labels{"c++", "io"}));
  EXPECT_EQ(question.posts.at(0).body, "<p>x &lt; y</p>");
  EXPECT_EQ(question.posts.at(0).licence, "CC BY-SA 4.0");
  EXPECT_EQ(reading.threads[1].labels, (Labels{"a", "b"}));
  EXPECT_EQ(reading.posts.at(0).thread_id, 1);
  ASSERT_EQ(reading.problems.size(), 1);
  EXPECT_EQ(reading.problems[0].position, "line 6");
}

TEST(StackExchange, ACutDumpKeepsItsWholeRows) {
  const Reading reading =
      read_text(std::string(dump.substr(0, dump.find("PostTypeId=\"5\""))), "https://qa.example");
  EXPECT_EQ(reading.threads.at(0).url, "https://qa.example/questions/1");
  EXPECT_EQ(reading.problems.back().kind, ProblemKind::cut_short);
}

TEST(StackExchange, ReadsNumbersAsADataFramePassesThemOn) {
  const Thread thread =
      read_text(R"({"question_id": 12.0, "view_count": "7", "creation_date": 1600000000000})").threads.at(0);
  EXPECT_EQ(thread.id, 12);
  EXPECT_EQ(thread.views, 7);
  EXPECT_EQ(thread.created_at, at("2020-09-13T12:26:40Z"));
}

TEST(StackExchange, ReadsApiPages) {
  const Reading reading = read_text(R"({"items": [
    {"question_id": 1, "title": "&quot;x&quot;", "link": "https://qa.example/questions/1/x", "creation_date": 1600000000, "is_answered": true, "answer_count": 2},
    {"question_id": 2, "title": "y", "creation_date": 1600000000, "accepted_answer_id": 3, "answers": [{"answer_id": 3, "creation_date": 1600003600, "body": "z"}]},
    {"question_id": 1, "answer_id": 4, "creation_date": 1600000060}], "has_more": false})");
  ASSERT_EQ(reading.threads.size(), 2);
  EXPECT_EQ(reading.threads[0].title, "\"x\"");
  EXPECT_FALSE(reading.threads[0].accepted);
  EXPECT_FALSE(reading.threads[0].posts.at(0).body);
  EXPECT_EQ(accepted_post(reading.threads[1])->body, "z");
  EXPECT_EQ(reading.threads[1].url, "https://qa.example/questions/2");
  EXPECT_EQ(reading.posts.at(0).source.name, "qa.example");
}

}  // namespace cera
