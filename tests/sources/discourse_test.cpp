#include "base/text.hpp"
#include "support/fixtures.hpp"
#include "support/folder.hpp"
#include "support/testing.hpp"

namespace cera {
namespace {

std::string without_host(const std::string& topic) {
  return replace_all(topic, "/user_avatar/forum.example/", "/letter_avatar/");
}

// As a viewer shows it, and as it is after copying.
std::string indented(const std::string& json) {
  std::string text;
  bool in_string = false;
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char c = json[at];
    if (c == '"' && json[at - 1] != '\\') in_string = !in_string;
    if (!in_string && (c == '}' || c == ']')) text += "\n ";
    text += c;
    if (!in_string && (c == '{' || c == '[' || c == ',')) text += "\n ";
  }
  return text;
}

std::string numbered(const std::string& text) {
  std::string copy = "some/project\n12\n";
  for (int number = 0; const std::string_view line : split(text, '\n'))
    copy += std::to_string(++number) + std::string(line);
  return copy;
}

}  // namespace

TEST(Discourse, KeepsWhatATopicSays) {
  const Thread thread = read_text(topic_json(7, R"("tags": [{"id": 1, "name": "amp"}],)")).threads.at(0);
  EXPECT_EQ(thread.source.name, "forum.example");
  EXPECT_EQ(thread.url, "https://forum.example/t/slug/7");
  EXPECT_EQ(thread.labels, Labels{"amp"});
  EXPECT_TRUE(thread.lists_all_posts);
  const Post& reply = thread.posts.at(1);
  EXPECT_EQ(reply.body, "<p>Try this</p>");
  EXPECT_EQ(reply.role, Role::maintainer);
  EXPECT_EQ(reply.reply_to, 1);
  EXPECT_EQ(reply.reactions, (Reactions{{"like", 3}}));
}

TEST(Discourse, ReadsEveryArrangement) {
  const std::string a = topic_json(1);
  const std::string b = topic_json(2);
  const std::string list = "[" + a + "," + b + "]";
  for (const std::string& text : {list, a + "\r\n" + b + "\r\n", "[" + a + "][" + b + "]",
                                  "[[" + a + "],[" + b + "]]", indented(list), numbered(indented(list))}) {
    const Reading reading = read_text(text);
    EXPECT_TRUE(reading.threads == read_text(a + b).threads) << text;
    EXPECT_EQ(reading.threads.size(), 2);
    EXPECT_EQ(reading.problems.size(), 0) << text;
  }
}

TEST(Discourse, KnowsOldAndNewSolvedFields) {
  const auto accepted = [](const std::string& topic) {
    const Thread thread = read_text(topic).threads.at(0);
    return thread.accepted ? accepted_post(thread)->id : 0;
  };
  EXPECT_EQ(accepted(topic_json(7, R"("accepted_answer": {"post_number": 2},)")), 72);
  EXPECT_EQ(accepted(topic_json(7, R"("accepted_answers": [{"id": 72, "post_number": 2}, {"id": 71}],)")),
            72);
  EXPECT_EQ(accepted(topic_json(7)), 0);
  const auto flagged = [](const std::string& topic) {
    return replace_all(topic, R"("staff")", R"("accepted_answer": true, "staff")");
  };
  EXPECT_EQ(accepted(flagged(topic_json(7))), 72);
  EXPECT_EQ(accepted(flagged(topic_json(7, R"("accepted_answer": null,)"))), 0);
}

TEST(Discourse, AFirstPageIsNotComplete) {
  const Thread thread = read_text(replace_all(topic_json(7), "[71, 72]", "[71, 72, 73]")).threads.at(0);
  EXPECT_EQ(thread.stated_posts, 3);
  EXPECT_FALSE(thread.lists_all_posts);
}

TEST(Discourse, NeverKeepsPrivateText) {
  EXPECT_EQ(read_text(topic_json(7, R"("archetype": "private_message",)")).threads.size(), 0);
  const Reading reading = read_text(replace_all(topic_json(7), R"("post_number": 2, "post_type": 1)",
                                                R"("post_number": 2, "post_type": 4)"));
  EXPECT_EQ(reading.threads.at(0).posts.size(), 1);
  EXPECT_EQ(reading.left_out, std::vector<std::string>{"whisper"});
}

TEST(Discourse, ReadsCategoryNames) {
  const TempFolder folder;
  folder.write(
      "a",
      R"({"category_list": {"categories": [{"id": 4, "name": "Vision", "subcategory_list": [{"id": 5, "name": "Video", "parent_category_id": 4}]}]}})");
  folder.write("b", R"({"categories": [{"id": 6, "name": "Audio"}]})");
  folder.write("c", topic_json(7));
  const Reading reading = read_paths({folder.path()});
  ASSERT_EQ(reading.categories.size(), 3);
  EXPECT_EQ(reading.categories[1].parent_id, "4");
  EXPECT_EQ(reading.categories[2].source.name, "forum.example");
}

TEST(Sites, ATopicWithoutAHostTakesItsNeighboursOrTheInputsName) {
  const TempFolder folder;
  folder.write("all/one/1.json", without_host(topic_json(1)));
  folder.write("all/one/2.json", topic_json(2));
  folder.write("all/two/3.json", replace_all(topic_json(3), "/user_avatar/forum", "/help/user_avatar/other"));
  const std::vector<Thread> threads = read_paths({folder.path("all")}).threads;
  EXPECT_EQ(threads.at(1).url, "https://other.example/help/t/slug/3");
  EXPECT_EQ(threads.at(2).url, "https://forum.example/t/slug/1");

  const Thread alone = read_text(without_host(topic_json(1))).threads.at(0);
  EXPECT_EQ(alone.source.name, "input");
  EXPECT_EQ(alone.url, "");
  EXPECT_EQ(read_text(topic_json(1), "https://new.example/f/").threads.at(0).url,
            "https://new.example/f/t/slug/1");
}

TEST(Sites, TopicsThatWaitAreAllKeptWhenTheyOutgrowMemory) {
  const std::string body(std::size_t{3} << 20U, 'x');
  std::string topics;
  for (int id = 1; id <= 8; ++id)
    topics += replace_all(without_host(topic_json(id)), "Try this", body) + "\n";
  const std::vector<Thread> threads = read_text(topics + topic_json(9)).threads;
  ASSERT_EQ(threads.size(), 9);
  for (int id = 1; id <= 8; ++id) {
    EXPECT_EQ(threads[id].url, "https://forum.example/t/slug/" + std::to_string(id));
    EXPECT_TRUE(threads[id].posts.at(1).body == "<p>" + body + "</p>");
  }
}

TEST(Damage, ABadRecordIsNamedAndTheRestIsRead) {
  const std::string good = topic_json(2);
  for (const std::string& bad :
       {replace_all(good, R"("views": 30)", R"("views": 3x)"),
        replace_all(good, "2024-03-01T10", "yesterday"), good.substr(0, 40),
        good.substr(0, good.find(':') + 1), std::string("<html>Bad gateway</html>"), std::string("{}")}) {
    const Reading reading =
        read_text(topic_json(1) + "\n" + bad + "\n" + topic_json(3) + "\n" + topic_json(4) + "\n");
    ASSERT_EQ(reading.threads.size(), 3) << bad;
    ASSERT_EQ(reading.problems.size(), 1) << bad;
    EXPECT_EQ(reading.problems[0].position, "line 2");
    EXPECT_TRUE(reading.problems[0].file.ends_with("input.txt"));
  }
}

TEST(Damage, ALostQuotationMarkInAOneLineListCostsOneRecord) {
  const Reading reading =
      read_text("[" + topic_json(1) + "," + replace_all(topic_json(2), R"("asker",)", "\"asker,") + "," +
                topic_json(3) + "]");
  ASSERT_EQ(reading.threads.size(), 2);
  EXPECT_EQ(reading.threads[1].id, 3);
  EXPECT_EQ(reading.problems.at(0).kind, ProblemKind::lost_thread);
}

TEST(Damage, AFileCutAtAnyByteGivesOnlyWholePostsAndSaysSo) {
  const std::string list = "[" + topic_json(1) + "," + topic_json(2) + "]";
  const std::vector<Thread> whole = read_text(list).threads;
  for (const std::string& text : {list, numbered(indented(list))}) {
    std::size_t posts_before = 0;
    for (std::size_t size = 1; size < text.size(); ++size) {
      const Reading reading = read_text(text.substr(0, size));
      ASSERT_FALSE(reading.problems.empty()) << size;
      std::size_t posts = 0;
      for (const Thread& thread : reading.threads) {
        const Thread& original = whole.at(thread.id - 1);
        ASSERT_TRUE(thread.detail == Detail::fragment || thread == original) << size;
        ASSERT_TRUE(std::equal(thread.posts.begin(), thread.posts.end(), original.posts.begin())) << size;
        posts += thread.posts.size();
      }
      ASSERT_GE(posts, posts_before) << size;
      posts_before = posts;
    }
    EXPECT_EQ(posts_before, 4);
  }
}

TEST(Damage, AForeignFileIsNamedOnce) {
  for (const char* text : {"{\"name\": \"x\"}\n{\"name\": \"y\"}\n", "# Notes\n", "",
                           "<?xml version=\"1.0\"?><votes><row Id=\"1\"/></votes>"}) {
    const Reading reading = read_text(text);
    ASSERT_EQ(reading.problems.size(), 1) << text;
    EXPECT_EQ(reading.problems[0].kind, ProblemKind::unknown_file);
  }
}

}  // namespace cera
