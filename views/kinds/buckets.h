/* The hash laboratory's pictures: loads against Poisson's law, the birthday bound, and the avalanche matrix. */
#pragma once

#include "core/avalanche.h"
#include "core/buckets.h"
#include "views/kinds/scene.h"

void view_buckets(struct report *report, const struct buckets *buckets, const struct scene *scene);
void view_avalanche(struct report *report, const struct avalanche *avalanche, const char *function);

/* The chance of a collision against n. `first_collision` is marked, unless it is 0. */
void panel_birthday(struct report *report, uint64_t m, uint64_t first_collision);

/* "looks random", "too lumpy" or "too even", by the chi-square test; NULL if the test does not apply. */
const char *buckets_verdict(const struct buckets *buckets);
/* The chance that an ideal hash is at least this uneven; NaN if the test does not apply. */
double buckets_p_value(const struct buckets *buckets);
