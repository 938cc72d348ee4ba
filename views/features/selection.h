/* The pictures of a selection, which counts values in bins until one value is left. */
#pragma once

#include "views/report/widgets.h"

enum { MOST_NARROWINGS = 8, BINS_EACH_SIDE = 4 };

struct counted_bin {
    uint64_t number, count;
    uint64_t total; /* of the counts up to and with this one */
};

/* One reading of a selection. */
struct narrowing {
    uint64_t counters, keys; /* the keys in the range that it counted */
    uint64_t rank, below;    /* the rank wanted among those, and the keys in the bins before its own */
    int64_t first, last;     /* the values of that bin */
    struct counted_bin bins[2 * BINS_EACH_SIDE + 1]; /* that bin, and the nearest ones that are not empty */
    int bin_count, wanted;
};

struct selection_picture {
    uint64_t rank;
    struct narrowing narrowings[MOST_NARROWINGS];
    size_t narrowing_count;
};

/* With `has_frames`, it also adds two frames for each reading. */
void panels_of_selection(struct report *report, const struct selection_picture *picture, bool has_frames);
