#include "search/answers.hpp"

#include "support/testing.hpp"

namespace cera {
namespace {

struct Asked {
  std::int64_t source = 1;
  std::string title;
  std::string message;
  bool is_gpu = false;
};

ThreadRow open_thread(const Asked& asked) {
  return {.title = asked.title,
          .found = {.gpu_error = asked.is_gpu,
                    .error_signature = asked.message.empty() ? "" : "signature",
                    .error_message = asked.message},
          .source_id = asked.source};
}

ThreadRow fixed_thread(const Asked& asked, std::int64_t certainty, Remedy remedy = Remedy::less_memory) {
  ThreadRow row = open_thread(asked);
  row.found.outcome = Outcome::confirmed;
  row.found.fix_certainty = certainty;
  row.found.remedy = remedy;
  return row;
}

std::ptrdiff_t answer_to(const Asked& asked, const Table& table) {
  const ThreadRow* best = Answers(table).best_for(open_thread(asked)).first;
  return best == nullptr ? -1 : best - table.data();
}

}  // namespace

TEST(Answers, AGpuErrorTakesItsOwnSourceFirstAndNoOtherProjectsPatch) {
  const Table table{fixed_thread({1, "", "oom", true}, 600), fixed_thread({1, "", "oom", true}, 700),
                    fixed_thread({2, "", "oom", true}, 1000, Remedy::upstream_fix),
                    fixed_thread({3, "", "oom", true}, 900)};
  EXPECT_EQ(answer_to({1, "", "oom", true}, table), 1);
  EXPECT_EQ(answer_to({2, "", "oom", true}, table), 2);
  EXPECT_EQ(answer_to({4, "", "oom", true}, table), 3);
}

TEST(Answers, AnotherErrorNeedsTheSameSourceAndName) {
  const Table table{fixed_thread({1, "", "ImportError: no module named 'a'"}, 1000),
                    fixed_thread({1, "", "ImportError: no module named 'b'"}, 600)};
  EXPECT_EQ(answer_to({1, "", "ImportError: no module named 'b'"}, table), 1);
  EXPECT_EQ(answer_to({1, "", "ImportError: no module named 'c'"}, table), -1);
  EXPECT_EQ(answer_to({2, "", "ImportError: no module named 'b'"}, table), -1);
}

TEST(Answers, ALongTitleIsFoundThoughItsRarestWordsAreNew) {
  const std::string title = "a b c d e f g h i j k l m n o p q r s t";
  const Table table{fixed_thread({1, "a b c d"}, 1000), fixed_thread({1, title}, 1000)};
  EXPECT_EQ(answer_to({1, title + " 1 2 3 4"}, table), 1);
  EXPECT_EQ(answer_to({1, title + " 1 2 3 4 5"}, table), -1);
}

}  // namespace cera
