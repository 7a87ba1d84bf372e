#pragma once

// Tails are computed directly, so tiny p-values keep their digits. Impossible arguments give `unknown`.

namespace cera {

// Two-sided.
double normal_p(double z);
double student_p(double t, double df);
// Upper tails.
double chi_square_p(double chi2, double df);
double fisher_p(double f, double df1, double df2);
// The chance of `successes` or fewer.
double binomial_p(double successes, double trials, double chance);

// The size of t, or of z where `df` is unknown, whose two-sided p is `alpha`.
double critical_value(double alpha, double df);
// The multiple of a standard error that gives a 95% interval.
double student_95(double df);

}  // namespace cera
