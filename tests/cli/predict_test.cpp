#include "support/process.hpp"
#include "support/testing.hpp"

namespace cera {

TEST(Predict, KeepsItsModelUntilTheStoreChanges) {
  const TempFolder folder;
  folder.write("q.md", "# CUDA out of memory\n\nWhy?\n");
  const Finished run = shell(
      folder,
      R"(set -e; cera demo --threads 1500 -q > /dev/null; head -900 cera-demo/simulated-forum.jsonl | cera import - -q > /dev/null
    cera predict q.md --json > first; cp .local/share/cera/cera.db trained
    cera predict --title 'CUDA out of memory' --body 'Why?' --json | diff first -; cmp trained .local/share/cera/cera.db
    cera import cera-demo/simulated-forum.jsonl -q > /dev/null; cera predict --json < q.md > second; cera predict q.md)");
  ASSERT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_TRUE(holds(run.out, "had a block of code"));
  const ParsedJson first(read_file(folder.path("first")));
  const ParsedJson second(read_file(folder.path("second")));
  const Json week = second["chances"].items().at(2);
  EXPECT_GT(week["trained_on"].integer(), first["chances"].items().at(2)["trained_on"].integer());
  EXPECT_NEAR(*week["chance"].real(), 0.35, 0.25);
  EXPECT_EQ(second["error_family"].text(), "cuda.out_of_memory");
}

TEST(Predict, SaysWhatItNeeds) {
  const TempFolder folder;
  EXPECT_TRUE(holds(shell(folder, "echo Why | cera predict").err, "there is no store"));
  EXPECT_EQ(shell(folder, "cera predict < /dev/null").status, 2);
  const Finished run = shell(
      folder,
      "cera demo --threads 50 -q; cera import cera-demo/simulated-forum.jsonl; echo Why | cera predict");
  EXPECT_TRUE(holds(run.out, "not enough data: needs 200"));
}

}  // namespace cera
