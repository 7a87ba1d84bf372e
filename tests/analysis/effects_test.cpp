#include "analysis/effects.hpp"

#include "base/error.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "support/tables.hpp"
#include "support/testing.hpp"

namespace cera {
namespace {

constexpr int forums = 200;

bool covers(Interval interval, double truth) { return interval.lower <= truth && truth <= interval.upper; }

}  // namespace

TEST(Effects, TheHeadlineCoversTheTruthWhereTheRawDifferenceDoesNot) {
  int adjusted = 0;
  int raw = 0;
  for (int seed = 1; seed <= forums; ++seed) {
    const ForumPlan plan{.threads = 1000, .effect = -0.05, .seed = static_cast<std::uint64_t>(seed)};
    const Table table = simulated_table(plan);
    Notes notes;
    const Effects effects = estimate_effects(all_rows(table), keyword_study(), notes);
    adjusted += covers(effects.headline, plan.effect);
    raw += covers(effects.methods.at(0).interval, plan.effect);
  }
  RecordProperty("covered", adjusted);
  EXPECT_GE(adjusted, 0.9 * forums);
  EXPECT_LT(raw, 0.5 * forums);
}

TEST(Effects, ClusteredIntervalsCoverWhenSourcesDiffer) {
  constexpr int sources = 30;
  Table table = simulated_table({.threads = 2000});
  int covered = 0;
  for (int seed = 1; seed <= forums; ++seed) {
    Random random(seed);
    for (ThreadRow& row : table) {
      // Sources differ in size, in their share of GPU threads, in their rate, and in an effect that averages
      // 0.
      const auto source = static_cast<int>(std::pow(random.uniform(), 2) * sources);
      Random traits(hash_pair(seed, source));
      const double level = traits.uniform();
      row.source.name = std::to_string(source);
      row.category.clear();
      row.found.keyword_cuda = random.chance(0.1 + 0.5 * level);
      row.found.resolved =
          random.chance(0.25 + 0.5 * level + (*row.found.keyword_cuda ? 0.4 * traits.uniform() - 0.2 : 0));
      row.found.resolved_at = row.found.resolved ? std::optional(add_hours(row.created_at, 1)) : std::nullopt;
    }
    covered += covers(estimate_headline(all_rows(table), keyword_study()), 0);
  }
  RecordProperty("covered", covered);
  EXPECT_GE(covered, 0.9 * forums);
}

TEST(Effects, IntervalsCoverWhenTheGroupIsRareAndOverlapFails) {
  Table table = simulated_table({.threads = 3000});
  int covered = 0;
  for (int seed = 1; seed <= forums; ++seed) {
    Random random(seed);
    for (ThreadRow& row : table) {
      const bool is_long = row.found.question_length > 300;
      row.found.keyword_cuda = random.chance(row.category > "2" ? 0 : is_long ? 0.12 : 0.03);
      row.found.resolved = random.chance((row.category > "2" ? 0.6 : 0.25) + (is_long ? 0.15 : 0));
      row.found.resolved_at = row.found.resolved ? std::optional(add_hours(row.created_at, 1)) : std::nullopt;
    }
    covered += covers(estimate_headline(all_rows(table), keyword_study()), 0);
  }
  RecordProperty("covered", covered);
  EXPECT_GE(covered, 0.9 * forums);
}

TEST(Effects, SourcesWithoutATreatedThreadMakeNoDifferenceAppear) {
  Table table = simulated_table({.threads = 6000});
  Random random(1);
  for (ThreadRow& row : table) {
    const std::size_t source = random.below(40);
    row.source.name = std::to_string(source);
    row.category.clear();
    row.found.keyword_cuda = source < 20 && random.chance(0.4);
    row.found.resolved = random.chance(source < 20 ? 0.2 : 0.8);
    row.found.resolved_at = row.found.resolved ? std::optional(add_hours(row.created_at, 1)) : std::nullopt;
  }
  EXPECT_NEAR(estimate_headline(all_rows(table), keyword_study()).estimate, 0, 0.05);
}

TEST(Effects, WhatComesAfterPostingChangesNothing) {
  Table table = simulated_table({.threads = 800});
  const double before = estimate_headline(all_rows(table), keyword_study()).estimate;
  for (ThreadRow& row : table) row.views = row.likes = row.found.replies = row.found.resolved * 100;
  EXPECT_EQ(estimate_headline(all_rows(table), keyword_study()).estimate, before);
}

TEST(Effects, AThreadTooYoungIsLeftOutEvenIfResolved) {
  Table table = simulated_table({.threads = 800});
  Notes notes;
  const std::size_t before = estimate_effects(all_rows(table), keyword_study(), notes).n;
  ThreadRow young = table.front();
  young.created_at = add_hours(*young.observed_until, -100);
  young.found.resolved = true;
  young.found.resolved_at = add_hours(young.created_at, 1);
  table.push_back(young);
  EXPECT_EQ(estimate_effects(all_rows(table), keyword_study(), notes).n, before);
}

TEST(Effects, SaysWhichCovariatesItDrops) {
  Table table = simulated_table({.threads = 800});
  table.front().source.name = "titles.example";
  table.front().found.question_length.reset();
  Notes notes;
  const Effects effects = estimate_effects(all_rows(table), {group_named("has_code_block")}, notes);
  EXPECT_TRUE(holds(join(notes, " "),
                    "question_length is not adjusted for, because it is unknown for all of titles.example"));
  EXPECT_TRUE(holds(join(notes, " "), "has_code_block is not adjusted for, because it defines the group"));
  EXPECT_FALSE(holds(join(effects.covariates, " "), "length"));
  EXPECT_THROW(group_named("resolved"), UsageError);
}

}  // namespace cera
