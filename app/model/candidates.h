/* Finds the pairs of documents that share a band, and the exact similarity of each. Workers sort the bands and
 * compare the texts; the pairs are reported on the calling thread, in an order that does not depend on the
 * workers. */
#pragma once

#include "app/model/corpus.h"

struct candidate_search {
    const struct corpus *corpus;
    struct banding banding;
    const uint64_t *const *signatures;
    const guint *positions; /* in the corpus, for each signature */
    size_t count;

    /* These get positions in the corpus, the earlier first. A pair that is not wanted is not compared. */
    bool (*is_wanted)(void *context, guint a, guint b);
    bool (*take)(void *context, guint a, guint b, double exact); /* if it fails, it has set the error */
    void *context;
};

bool candidates_visit(struct candidate_search search, struct task *task, struct error *error);
