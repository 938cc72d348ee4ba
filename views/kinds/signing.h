/* How signatures are made, one element at a time: for one text, or as the textbook's characteristic matrix. */
#pragma once

#include "views/kinds/minhash.h"

enum { WALK_SETS = 6, WALK_SLOTS = 8 };

/* An element, the sets that have it, and how the slots in view rank it. */
struct walk_row {
    struct key element;
    unsigned sets; /* bit i is set i */
    uint64_t ranks[WALK_SLOTS];
};

struct walk {
    struct side sides[WALK_SETS];
    size_t side_count;
    struct shingling shingling;
    GArray *rows;
    size_t shown; /* rows taken in so far */
    size_t k, first_slot, slots;
    double rank_limit; /* ranks are shown as fractions of this; 0 for whole numbers */
};

/* Of one side. */
void view_signing(struct report *report, const struct walk *walk);
void view_matrix(struct report *report, const struct walk *walk);
