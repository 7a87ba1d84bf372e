#include "stats/distributions.hpp"

#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>

#include <numbers>

#include "stats/numbers.hpp"

namespace cera {
namespace {

namespace policies = boost::math::policies;
constexpr policies::policy<policies::promote_double<false>, policies::overflow_error<policies::ignore_error>>
    policy;

bool is_positive(double value) { return std::isfinite(value) && value > 0; }

}  // namespace

double normal_p(double z) { return std::erfc(std::abs(z) / std::numbers::sqrt2); }

double student_p(double t, double df) { return fisher_p(square(t), 1, df); }

double chi_square_p(double chi2, double df) {
  if (!std::isfinite(chi2) || !is_positive(df)) return unknown;
  return boost::math::gamma_q(df / 2, std::max(chi2, 0.0) / 2, policy);
}

double fisher_p(double f, double df1, double df2) {
  if (!is_known(f) || !is_positive(df1) || !is_positive(df2)) return unknown;
  return boost::math::ibeta(df2 / 2, df1 / 2, df2 / (df2 + df1 * std::max(f, 0.0)), policy);
}

double binomial_p(double successes, double trials, double chance) {
  if (!(chance >= 0 && chance <= 1)) return unknown;
  return successes >= trials ? 1 : boost::math::ibetac(successes + 1, trials - successes, chance, policy);
}

double critical_value(double alpha, double df) {
  if (is_known(df) && !is_positive(df)) return unknown;
  // Bisection, because Boost's inverse triples the time to compile this file.
  double low = 0;
  double high = 1e5;
  for (int step = 0; step < 72; ++step) {
    const double middle = (low + high) / 2;
    ((is_known(df) ? student_p(middle, df) : normal_p(middle)) > alpha ? low : high) = middle;
  }
  return low;
}

double student_95(double df) { return is_known(df) ? critical_value(0.05, df) : unknown; }

}  // namespace cera
