/* Locality-sensitive hashing: finding the similar pairs without looking at all pairs.
 *
 * Each signature is cut into b bands of r rows, and each band has buckets of its own. Two sets whose signatures
 * agree in every row of some band fall into the same bucket there, and become a candidate pair. Similar sets
 * nearly always do and others hardly ever: see lsh_theory.h. (Indyk and Motwani, STOC 1998; Leskovec, Rajaraman
 * and Ullman, Mining of Massive Datasets, chapter 3) */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct banding {
    unsigned bands, rows;
};

size_t lsh_rows_that_agree(struct banding banding, unsigned band, const uint64_t *first,
                           const uint64_t *second);

/* Returns the first band in which two signatures agree in every row, or `bands` if there is none. */
unsigned lsh_first_shared_band(struct banding banding, const uint64_t *first, const uint64_t *second);

struct lsh_entry {
    uint64_t bucket; /* a hash of the band's rows */
    size_t set;      /* its index among the signatures */
};

/* Makes one entry for each of n signatures, sorted so that each bucket's entries lie together. */
void lsh_fill_buckets(struct banding banding, unsigned band, const uint64_t *const *signatures, size_t n,
                      struct lsh_entry *entries);

/* Returns the index after the last entry of the bucket that starts at `start`. */
size_t lsh_bucket_end(const struct lsh_entry *entries, size_t n, size_t start);

/* Each returns false to stop the search. */
struct lsh_visitor {
    bool (*pair)(void *context, size_t first, size_t second);
    bool (*progress)(void *context, double fraction);
    void *context;
};

/* Visits the candidate pairs of one band, given its `entries`, the earlier set first. A pair belongs to the
 * first band that it shares, so over all the bands it is visited once, and no list of pairs is kept. Returns
 * false if it was stopped. */
bool lsh_visit_candidates(struct banding banding, unsigned band, const uint64_t *const *signatures, size_t n,
                          const struct lsh_entry *entries, struct lsh_visitor visitor);
