#include "stats/methods.hpp"

#include "base/error.hpp"
#include "base/random.hpp"
#include "stats/confounding.hpp"
#include "stats/matching.hpp"
#include "support/testing.hpp"

namespace cera {
namespace {

// The effect is 2, and one confounder bears on both the treatment and the outcome through `shape`.
std::map<std::string, Interval> estimates(double (*shape)(double), double noise, Learner learner,
                                          unsigned jobs = 1) {
  constexpr std::size_t n = 2000;
  Random random(1);
  Design design{{{}}};
  Values treated;
  Values outcome;
  CrossFitting fitting{.jobs = jobs};
  for (std::size_t row = 0; row < n; ++row) {
    const double confounder = shape(design.columns[0].emplace_back(2 * random.uniform() - 1));
    treated.push_back(random.chance(logistic(2 * confounder)));
    outcome.push_back(5 * confounder + 2 * treated.back() + noise * random.normal());
    fitting.fold.push_back(row % 5);
  }
  const Propensity propensity = fit_propensity(design, treated, fitting);
  fitting.learner = learner;
  std::map<std::string, Interval> found;
  for (const MethodEstimate& one :
       adjusted_methods({design, treated, outcome}, {first_rows(n)}, propensity, fitting))
    found[one.method] = one.estimate.interval;
  return found;
}

double straight(double value) { return value; }
double bowl(double value) { return 2 * square(value) - 1; }

}  // namespace

TEST(Methods, RemoveLinearConfoundingExactlyWithoutNoise) {
  const auto found = estimates(straight, 0, Learner::linear);
  for (const char* method : {"s_learner", "t_learner", "x_learner", "aipw", "aipw_att"})
    EXPECT_NEAR(found.at(method).estimate, 2, 1e-8) << method;
  EXPECT_NEAR(found.at("dml").estimate, 2, 0.02);
  EXPECT_NEAR(found.at("matching").estimate, 2, 0.02);
}

TEST(Methods, TreesRemoveConfoundingThatLinesCannot) {
  EXPECT_GT(estimates(bowl, 1, Learner::linear).at("aipw").lower, 4);
  const auto found = estimates(bowl, 1, Learner::trees);
  for (const char* method : {"s_learner", "t_learner", "x_learner", "dml", "aipw", "aipw_att"})
    EXPECT_NEAR(found.at(method).estimate, 2, 0.2) << method;
  EXPECT_EQ(estimates(bowl, 1, Learner::trees, 4).at("aipw").lower, found.at("aipw").lower);
}

TEST(Methods, ClusteredErrorsCountClustersAndNotRows) {
  // The clusters' means are 0, 1 and 2.
  EXPECT_NEAR(estimate_from({{0, 0, 1, 1, 2, 2}}, {first_rows(6), {0, 0, 1, 1, 2, 2}}).se, std::sqrt(1.0 / 3),
              1e-12);
}

TEST(Methods, BonferroniWidensAnInterval) {
  EXPECT_NEAR(widened_for(estimate_with(0, 1), 5).interval.upper, 2.5758293035, 1e-9);
}

TEST(Matching, TiedControlsShareAMatch) {
  const Matching found =
      match(Values{0.2, 0.2, 0.2, 0.8, 0.7}, Values{1, 0, 0, 1, 0}, Values{10, 2, 4, 20, 11});
  EXPECT_NEAR(found.att, 8, 1e-12);
  EXPECT_EQ(found.weights, (Values{1, 0.5, 0.5, 1, 1}));
}

TEST(Confounding, AnEValueIsOneWhenTheIntervalHoldsOne) {
  EXPECT_NEAR(e_value({0.5, 0.2, 1.1}).of_estimate, 2 + std::sqrt(2), 1e-12);
  EXPECT_EQ(e_value({0.5, 0.2, 1.1}).of_interval, 1);
}

TEST(Trees, PredictEachRowOfALongTableAsTheyDoItAlone) {
  const Matrix few{{0, 1, 2, 0, 1, 2}};
  const Values start(6, 0.5);
  const Trees trees = Trees::grow({few, few[0], start}, {0, 1, 2}, {3, 4, 5}, {.min_leaf_weight = 1});
  const Values alone = trees.correct(few, start);
  ASSERT_NE(alone[0], alone[2]);
  Rows many(40'000);
  for (std::size_t row = 0; row < many.size(); ++row) many[row] = row % 3;
  EXPECT_TRUE(trees.correct({pick(few[0], many)}, pick(start, many)) == pick(alone, many));
}

TEST(Trees, PredictAlikeAfterSavingAndRefuseOtherBytes) {
  const Matrix columns{{0, 1, 0, 1, 0, 1}};
  const Values start(6);
  const Trees trees = Trees::grow({columns, columns[0], start}, {0, 1, 2, 3}, {4, 5}, {.min_leaf_weight = 1});
  EXPECT_NEAR(trees.correct(columns, start)[5], 1, 0.01);
  EXPECT_EQ(Trees::load(trees.save()).correct(columns, start), trees.correct(columns, start));
  EXPECT_THROW(Trees::load("{not a model"), Error);
}

}  // namespace cera
