// Against the results of R's and Python's established packages, within the tolerances stated beside them.

#include "support/reference.hpp"

#include <set>

#include "base/text.hpp"
#include "stats/aipw.hpp"
#include "stats/distributions.hpp"
#include "stats/summary.hpp"
#include "stats/survival.hpp"

namespace cera {
namespace {

std::vector<Spell> spells(const Reference& reference, const std::string& column = "",
                          const std::string& level = "") {
  std::vector<Spell> chosen;
  for (const CsvRecord& row : reference.rows) {
    if (column.empty() || row.at(column) == level)
      chosen.push_back({*parse_real(row.at("time")), row.at("status") == "1"});
  }
  return chosen;
}

void check_curve(const SurvivalCurve& curve, Json expected) {
  const auto item = [&](const char* block, const char* name, std::size_t index) {
    return expected[block][name].items().at(index);
  };
  ASSERT_EQ(curve.steps.size(), expected["curve"]["time"].items().size());
  for (std::size_t index = 0; index < curve.steps.size(); ++index) {
    const SurvivalStep& step = curve.steps[index];
    EXPECT_TRUE(matches(step.at_risk, item("curve", "n_risk", index), 0));
    EXPECT_TRUE(matches(step.survival, item("curve", "surv", index)));
    if (step.survival == 0) continue;
    EXPECT_TRUE(matches(step.survival * std::sqrt(step.greenwood), item("curve", "se", index)));
    EXPECT_TRUE(matches(survival_at(curve, step.time).lower, item("curve", "loglog_lower", index)));
    EXPECT_TRUE(matches(survival_at(curve, step.time).upper, item("curve", "loglog_upper", index)));
  }
  for (std::size_t index = 0; index < 3; ++index) {
    const Interval time = survival_quantile(curve, *expected["quantile_probs"].items()[index].real());
    EXPECT_TRUE(matches(time.estimate, expected["quantile"].items()[index]));
    EXPECT_TRUE(matches(time.lower, expected["quantile_lower"].items()[index]));
    EXPECT_TRUE(matches(time.upper, expected["quantile_upper"].items()[index]));
  }
}

void check_test(const TestResult& test, Json expected, const char* statistic, const char* df) {
  EXPECT_TRUE(matches(test.statistic, expected[statistic]));
  EXPECT_TRUE(matches(test.df, expected[df]));
  EXPECT_TRUE(matches_p(test.p, expected["p"]));
  if (expected.has("df2")) {
    EXPECT_TRUE(matches(test.df2, expected["df2"]));
  }
}

void check_coefficients(const LinearModel& model, Json expected, double relative) {
  EXPECT_TRUE(matches(model.intercept, expected.items().at(0), relative));
  for (std::size_t index = 0; index < model.slopes.size(); ++index) {
    EXPECT_TRUE(matches(model.slopes[index], expected.items().at(index + 1), relative, 0));
  }
}

}  // namespace

TEST(Reference, Quantiles) {
  SKIP_WITHOUT_SHARED_DATA();
  for_each_reference("quantile", [](const Reference& reference) {
    for (const Json expected : reference["cases"].items()) {
      Values values = reference.column(expected["column"]);
      std::erase_if(values, std::not_fn(is_known));
      std::ranges::sort(values);
      EXPECT_TRUE(matches(summarize(values).mean, expected["mean"], 1e-12));
      EXPECT_TRUE(matches(summarize(values).sd, expected["sd"], 1e-12));
      for (std::size_t index = 0; const Json probability : reference["probs"].items()) {
        EXPECT_TRUE(
            matches(quantile(values, *probability.real()), expected["quantiles"].items()[index++], 1e-12));
      }
    }
  });
}

TEST(Reference, WelchT) {
  SKIP_WITHOUT_SHARED_DATA();
  for_each_reference("welch", [](const Reference& reference) {
    const std::vector<Values> groups = reference.grouped(reference["y"], reference["group"]);
    const WelchResult result = welch_t(groups.at(0), groups.at(1));
    check_test(result.test, reference.root, "t", "df");
    EXPECT_TRUE(matches(result.difference.lower, reference["lower"]));
    EXPECT_TRUE(matches(result.difference.upper, reference["upper"]));
  });
}

TEST(Reference, ChiSquare) {
  SKIP_WITHOUT_SHARED_DATA();
  for_each_reference("chisq", [](const Reference& reference) {
    for (const Json expected : reference["cases"].items()) {
      std::vector<Values> table;
      for (const Json row : expected["table"].items()) {
        table.emplace_back();
        for (const Json count : row.items()) table.back().push_back(*count.real());
      }
      check_test(chi_square(table, expected["yates"].is_true()), expected, "chisq", "df");
    }
  });
}

TEST(Reference, AnovaAndKruskalWallis) {
  SKIP_WITHOUT_SHARED_DATA();
  for_each_reference("anova", [](const Reference& reference) {
    const std::vector<Values> groups = reference.grouped(reference["y"], reference["group"]);
    check_test(anova(groups), reference["anova"], "f", "df1");
    check_test(welch_anova(groups), reference["welch_anova"], "f", "df1");
    check_test(kruskal_wallis(groups), reference["kruskal"], "h", "df");
  });
}

TEST(Reference, Correlations) {
  SKIP_WITHOUT_SHARED_DATA();
  for_each_reference("correlation", [](const Reference& reference) {
    for (const Json expected : reference["cases"].items()) {
      const Values x = reference.column(expected["x"]);
      const Values y = reference.column(expected["y"]);
      EXPECT_TRUE(matches(pearson(x, y).r.estimate, expected["pearson"]));
      EXPECT_TRUE(matches(pearson(x, y).r.lower, expected["pearson_lower"]));
      EXPECT_TRUE(matches(pearson(x, y).r.upper, expected["pearson_upper"]));
      EXPECT_TRUE(matches_p(pearson(x, y).p, expected["pearson_p"]));
      EXPECT_TRUE(matches(spearman(x, y).r.estimate, expected["spearman"]));
      EXPECT_TRUE(matches_p(spearman(x, y).p, expected["spearman_p"]));
    }
  });
}

TEST(Reference, KaplanMeier) {
  SKIP_WITHOUT_SHARED_DATA();
  for_each_reference("km", [](const Reference& reference) {
    check_curve(kaplan_meier(spells(reference)), reference["all"]);
    for (const auto& [level, expected] : reference["by_group"].members()) {
      check_curve(kaplan_meier(spells(reference, reference["group"].text(), std::string(level))), expected);
    }
  });
}

TEST(Reference, LogRank) {
  SKIP_WITHOUT_SHARED_DATA();
  for_each_reference("logrank", [](const Reference& reference) {
    for (const Json expected : reference["cases"].items()) {
      const std::string column = expected["group"].text();
      std::set<std::string> levels;
      for (const CsvRecord& row : reference.rows) levels.insert(row.at(column));
      levels.erase("");
      SpellGroups groups;
      for (const std::string& level : levels) groups.push_back(spells(reference, column, level));
      check_test(log_rank({groups}), expected, "chisq", "df");
    }
  });
}

TEST(Reference, RestrictedMean) {
  SKIP_WITHOUT_SHARED_DATA();
  for_each_reference("rmst", [](const Reference& reference) {
    const std::int64_t level = *reference["arm1_value"].integer();
    for (const Json expected : reference["cases"].items()) {
      for (const auto& [arm, value] : {std::pair("arm1", level), std::pair("arm0", 3 - level)}) {
        const auto [estimate, se] =
            restricted_mean(kaplan_meier(spells(reference, reference["group"].text(), std::to_string(value))),
                            *expected["tau"].real());
        EXPECT_TRUE(matches(estimate, expected[arm]["rmst"]));
        EXPECT_TRUE(matches(se, expected[arm]["se"]));
      }
    }
  });
}

TEST(Reference, LeastSquares) {
  SKIP_WITHOUT_SHARED_DATA();
  for_each_reference("ols", [](const Reference& reference) {
    const LinearModel model = fit_linear(reference.design(reference["terms"]),
                                         reference.column(reference["y"]), reference.all_rows());
    check_coefficients(model, (reference.root.has("exact") ? reference["exact"] : reference.root)["coef"],
                       1e-9);
  });
}

TEST(Reference, Logistic) {
  SKIP_WITHOUT_SHARED_DATA();
  for_each_reference("logistic", [](const Reference& reference) {
    check_coefficients(fit_logistic(reference.design(reference["terms"]), reference.column(reference["y"]),
                                    reference.all_rows()),
                       reference["coef"], 1e-7);
  });
}

TEST(Reference, Aipw) {
  SKIP_WITHOUT_SHARED_DATA();
  for_each_reference("aipw", [](const Reference& reference) {
    const Design design = reference.design(reference["covariates"]);
    const Values treated = reference.column(reference["treatment"]);
    for (const Json expected : reference["cases"].items()) {
      if (expected["estimand"].text() != "ATE") continue;
      const CrossFitting fitting{.fold = reference.folds(), .clip = *expected["clip"].real()};
      const Propensity propensity = fit_propensity(design, treated, fitting);
      const Estimate effect =
          mean_of_scores(aipw_scores(design, treated, reference.column(reference["y"]), propensity, fitting));
      EXPECT_TRUE(matches(propensity.clipped, expected["n_clipped"], 0));
      EXPECT_TRUE(matches(effect.interval.estimate, expected["estimate"], 1e-7));
      EXPECT_TRUE(matches(effect.se, expected["se"], 1e-7));
      EXPECT_TRUE(matches(effect.interval.lower, expected["lower"], 1e-7));
      EXPECT_TRUE(matches_p(effect.p, expected["p"]));
    }
  });
}

}  // namespace cera
