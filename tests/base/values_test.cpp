#include "base/csv.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/pipeline.hpp"
#include "base/time.hpp"
#include "base/unicode.hpp"
#include "base/url.hpp"
#include "base/wording.hpp"
#include "support/folder.hpp"
#include "support/testing.hpp"

namespace cera {

TEST(Time, ReadsIsoTimesAsUtc) {
  EXPECT_EQ(format_time(*parse_iso_time("2023-06-17T10:41:14.907Z")), "2023-06-17T10:41:14.907Z");
  EXPECT_EQ(format_time(*parse_iso_time("2023-06-17 00:30:00.123456+05:30")), "2023-06-16T19:00:00.123Z");
  EXPECT_EQ(format_time(*parse_iso_time("2024-02-29")), "2024-02-29T00:00:00Z");
  for (const char* bad :
       {"", "2023-02-29", "2023-13-01", "2023-06-17T25:00", "0001-01-01T00:00:00Z", "2023-06-17x"}) {
    EXPECT_FALSE(parse_iso_time(bad)) << bad;
  }
}

TEST(Time, ReadsLengths) {
  EXPECT_EQ(parse_hours("7d"), 168);
  EXPECT_EQ(parse_hours("1.5h"), 1.5);
  EXPECT_FALSE(parse_hours("7"));
  EXPECT_FALSE(parse_hours("nand"));
}

TEST(Csv, CellsSurviveWritingAndReading) {
  const std::vector<std::string> cells{"a,b", "say \"hi\"", "two\nlines", ""};
  std::string csv = "w,x,y,z\n";
  append_csv_row(csv, cells);
  EXPECT_EQ(parse_csv(csv).at(0), (CsvRecord{{"w", cells[0]}, {"x", cells[1]}, {"y", cells[2]}, {"z", ""}}));
}

TEST(Csv, GuardsFormulasReversibly) {
  for (const std::string risky : {"=1+1", "+x", "-x", "@x", "\t=x", " =x", "'=x"}) {
    EXPECT_EQ(guard_cell(risky), "'" + risky);
    EXPECT_EQ(unguard_cell(guard_cell(risky)), risky);
  }
  EXPECT_EQ(unguard_cell(guard_cell("'quoted' title")), "'quoted' title");
}

TEST(Unicode, MendsAndDisarmsText) {
  EXPECT_EQ(to_valid_utf8("caf\xe9 \x93ok\x94"), "café “ok”");
  EXPECT_EQ(printable("a\x1b[2Jb\xc2\x9b"), "a\ufffd[2Jb\ufffd");
  EXPECT_EQ(shorten("äöüß", 3), "äö…");
}

TEST(Url, AcceptsOnlyTheWeb) {
  EXPECT_EQ(parse_url("https://me:secret@Forum.Example:8443/sub/?q=1")->text(),
            "https://forum.example:8443/sub");
  EXPECT_FALSE(parse_url("javascript:alert(1)"));
}

TEST(Wording, CountsAndLists) {
  EXPECT_EQ(count_of(1200, "reply"), "1,200 replies");
  EXPECT_EQ(duration_words(168), "7 days");
  EXPECT_EQ(duration_words(6.906), "6.9 hours");
  EXPECT_EQ(list_words(std::vector<std::string>{"a", "b", "c", "d"}, 2), "a, b and 2 more");
}

TEST(Parallel, DoesAllWorkAndPassesFailuresOn) {
  std::vector<int> done(1000);
  parallel_for(done.size(), 4, [&](std::size_t index) { ++done[index]; });
  EXPECT_EQ(done, std::vector<int>(1000, 1));
  EXPECT_THROW(parallel_for(10, 4, [](std::size_t) { throw Error("no"); }), Error);
}

TEST(Pipeline, AFailingConsumerStopsAnEndlessProducer) {
  const auto produce = [](const std::function<void(int)>& send) {
    for (;;) send(1);
  };
  EXPECT_THROW(run_pipeline<int>(produce, [](int&) { throw Error("full"); }), Error);
}

}  // namespace cera
