/* The statistics that put a measurement beside its theory. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct interval {
    double low, high;
};

/* Wilson's 95% interval for a proportion. Unlike p ± 1.96σ it stays inside 0..1, and has width even when there
 * were no hits. NaN when there were no trials. */
struct interval wilson_interval(uint64_t hits, uint64_t trials);

/* p ± 1.96σ, within 0..1: where the share of hits lands in about 95% of runs, when the chance p is known. */
struct interval sampling_band(double p, double trials);

/* The mean of n samples, ± 1.96 standard errors. NaN for a single one. */
struct interval mean_interval(const double *samples, size_t n);

/* Sorts the n > 0 samples, and returns the one that a share `fraction` of them lie below. */
double quantile(double *samples, size_t n, double fraction);

/* The chance of exactly `count` events when `mean` are expected. */
double poisson(uint64_t count, double mean);
/* The chance of `count` or more. */
double poisson_tail(uint64_t count, double mean);

/* The chance that a chi-square variable is this large or larger. It has at least one degree of freedom. */
double chi_square_tail(double statistic, double degrees_of_freedom);
