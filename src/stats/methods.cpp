#include "stats/methods.hpp"

#include "stats/matching.hpp"
#include "stats/metalearners.hpp"
#include "stats/summary.hpp"

namespace cera {

MethodEstimate raw_method(const Observations& data, const Population& population) {
  return {"raw", "Raw difference", "difference", raw_difference(data, population)};
}

std::vector<MethodEstimate> adjusted_methods(const Observations& data, const Population& population,
                                             const Propensity& logistic, const CrossFitting& fitting) {
  const bool uses_trees = fitting.learner == Learner::trees;
  const Propensity own = uses_trees ? fit_propensity(data.design, data.treated, fitting) : logistic;
  const Metalearners learners = fit_metalearners(data, logistic, fitting);
  const Outcomes& arms = learners.t;
  const std::string models = uses_trees ? ", trees" : ", linear";
  const auto corrected = [&](const char* method, const char* label, const Outcomes& outcomes) {
    return MethodEstimate{method, label + models, "ATE",
                          estimate_from(ate_scores(data, outcomes, logistic), population),
                          mean(pick(outcomes.effects(), population.rows))};
  };
  return {
      {"matching", "Propensity matching", "ATT",
       estimate_by_matching(data, population, fitting.shrinkage, arms.if_control)},
      corrected("s_learner", "S-learner", learners.s),
      corrected("t_learner", "T-learner", learners.t),
      corrected("x_learner", "X-learner", learners.x),
      {"dml", "Double ML" + models, "ATO",
       estimate_from(partialling_out_scores(data, arms.pooled, own.unclipped), population)},
      {"aipw", "AIPW" + models, "ATE", estimate_from(ate_scores(data, arms, own), population)},
      {"aipw_att", "AIPW on the treated" + models, "ATT",
       estimate_from(att_scores(data, arms, own), population)},
  };
}

}  // namespace cera
