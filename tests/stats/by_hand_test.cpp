// Cases small enough to work out on paper.

#include "stats/concordance.hpp"
#include "stats/cox.hpp"
#include "stats/distributions.hpp"
#include "stats/lasso.hpp"
#include "stats/ols.hpp"
#include "stats/scoring.hpp"
#include "stats/summary.hpp"
#include "stats/survival.hpp"
#include "support/testing.hpp"

namespace cera {

constexpr double tiny = 1e-10;

TEST(Summary, SkipsUnknownsAndInterpolates) {
  const Summary summary = summarize({4, unknown, 1, 2, 3});
  EXPECT_EQ(summary.n, 4);
  EXPECT_EQ(summary.q1, 1.75);
  EXPECT_NEAR(summary.sd, std::sqrt(5.0 / 3), tiny);
  EXPECT_EQ(mid_ranks(Values{5, 1, 5}), (Values{2.5, 1, 2.5}));
}

TEST(Distributions, MatchClosedForms) {
  EXPECT_NEAR(normal_p(z95), 0.05, tiny);
  EXPECT_NEAR(student_p(1, 1), 0.5, tiny);
  EXPECT_NEAR(student_95(1), std::tan(0.475 * std::numbers::pi), 1e-8);
  EXPECT_NEAR(chi_square_p(400, 2) / std::exp(-200), 1, tiny);
  EXPECT_NEAR(binomial_p(1, 3, 0.5), 0.5, tiny);
  EXPECT_FALSE(is_known(fisher_p(1, 0, 5)));
}

TEST(Comparisons, OnTwoSmallGroups) {
  const std::vector<Values> groups{{1, 2, 3}, {4, 5, 6}};
  EXPECT_NEAR(anova(groups).statistic, 13.5, tiny);
  EXPECT_NEAR(welch_anova(groups).statistic, 13.5, tiny);
  EXPECT_NEAR(welch_t(groups[0], groups[1]).test.statistic, -std::sqrt(13.5), tiny);
  EXPECT_NEAR(kruskal_wallis(groups).statistic, 27.0 / 7, tiny);
  EXPECT_NEAR(chi_square({{30, 10}, {10, 30}}, false).statistic, 20, tiny);
  EXPECT_NEAR(spearman(Values{1, 2, 3, 4, 5}, Values{1, 10, 100, 1000, unknown}).r.estimate, 1, tiny);
  EXPECT_NEAR(pearson(Values{1, 2, 3, 4}, Values{1, 3, 2, 4}).r.estimate, 0.8, tiny);
}

TEST(Survival, CensorsAndCountsAnEventAtTheLimit) {
  const SurvivalCurve curve = kaplan_meier({{1, true}, {2, false}, {3, true}, {4, false}});
  EXPECT_NEAR(survival_at(curve, 2.9).estimate, 0.75, tiny);
  EXPECT_NEAR(survival_at(curve, 3).estimate, 0.375, tiny);
  EXPECT_FALSE(is_known(survival_at(curve, 5).estimate));
  EXPECT_NEAR(restricted_mean(curve, 4).estimate, 1 + 2 * 0.75 + 0.375, tiny);
  EXPECT_EQ(survival_quantile(curve, 0.5).estimate, 3);
  EXPECT_FALSE(is_known(survival_quantile(curve, 0.75).estimate));
}

TEST(Survival, NoEventsIsNotCertainty) {
  EXPECT_LT(survival_at(kaplan_meier(std::vector<Spell>(10, {9, false})), 5).lower, 0.75);
}

TEST(Survival, LogRankOfTwoSubjects) {
  // One event among two at risk: (1 - 1/2)^2 / (1/4).
  EXPECT_NEAR(log_rank({{{{1, true}}, {{2, false}}}}).statistic, 1, tiny);
}

TEST(Regression, AbsorbsAFactorAndSurvivesCollinearity) {
  const Design design{{{0, 1, 2, 3, 4, 5}, {0, 2, 4, 6, 8, 10}, {7, 7, 7, 7, 7, 7}}, {0, 1, 0, 1, 0, 1}};
  const Values outcome{1, 13, 5, 17, 9, 21};
  const LinearModel model = fit_linear(design, outcome, {0, 1, 2, 3}, {.levels = 1e-9});
  EXPECT_NEAR(predict(model, design, 6)[4], 9, 1e-6);
  EXPECT_NEAR(predict(model, design, 6)[5], 21, 1e-6);
}

TEST(Regression, LogisticFitsTheLogOdds) {
  const LinearModel model =
      fit_logistic({{{0, 0, 0, 0, 1, 1, 1, 1}}}, Values{1, 0, 0, 0, 1, 1, 1, 0}, {0, 1, 2, 3, 4, 5, 6, 7});
  EXPECT_NEAR(model.intercept, -std::log(3), 1e-8);
  EXPECT_NEAR(model.slopes.at(0), std::log(9), 1e-8);
}

TEST(Cox, FitsTwoPairsAsWorkedByHand) {
  // The partial likelihood is r / (2r + 2) * 1 / (r + 2) * r / (r + 1), which is greatest where r^2 = r + 4.
  const std::vector<Spell> spells{{1, true}, {2, true}, {3, true}, {4, false}};
  const CoxModel model = fit_cox({{{1, 0, 1, 0}}}, spells);
  EXPECT_NEAR(std::exp(model.slopes.at(0)), (1 + std::sqrt(17)) / 2, 1e-6);
  EXPECT_NEAR(concordance(spells, Values{1, 0, 1, 0}).estimate, 4.0 / 6, tiny);
}

TEST(Lasso, ShrinksASlopeByLambdaAndThenToNothing) {
  const std::vector<LinearModel> path = fit_lasso({{-1, -1, 1, 1}}, Values{2, 2, 8, 8}, Values{4, 1});
  EXPECT_EQ(path.at(0).slopes.at(0), 0);
  EXPECT_NEAR(path.at(1).slopes.at(0), 2, tiny);
  EXPECT_NEAR(path.at(1).intercept, 5, tiny);
}

TEST(Ols, GivesNoSlopeToAColumnThatOthersSpan) {
  const Ols fit = fit_ols({{{0, 1, 2, 3}, {5, 5, 5, 5}}}, Values{1, 2, 5, 8});
  EXPECT_NEAR(fit.slopes.at(0).estimate, 2.4, tiny);
  EXPECT_NEAR(fit.slopes.at(0).se, std::sqrt(0.6 / 5), tiny);
  EXPECT_FALSE(is_known(fit.slopes.at(1).estimate));
}

TEST(Scoring, CountsTiesAsHalf) {
  const Values chances{0.2, 0.6, 0.6, 1};
  const Values outcomes{0, 0, 1, 1};
  EXPECT_NEAR(area_under_roc(chances, outcomes), 3.5 / 4, tiny);
  EXPECT_NEAR(brier_score(chances, outcomes), 0.56 / 4, tiny);
  EXPECT_EQ(calibration(Values(4, 0.5), outcomes, 2).size(), 1);
}

}  // namespace cera
