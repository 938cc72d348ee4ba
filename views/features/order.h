/* The panels of the jobs that go by the order of integers: selection, a heap, and sorting on disk. */
#pragma once

#include "views/report/widgets.h"

enum { NARROWING_BARS = 48, MOST_NARROWINGS = 8 };

/* One reading of a selection. */
struct narrowing {
    uint64_t counters, keys; /* the keys in the range that it counted */
    uint64_t rank, below;    /* the rank wanted among those, and the keys in the bins before its own */
    int64_t first, last;     /* the values of that bin */
    int64_t first_bar;
    uint64_t bar_width, bars[NARROWING_BARS];
};

struct sort_picture {
    const char *title;
    uint64_t records, runs, merges, disk_bytes;
};

struct order_picture {
    uint64_t rank;
    struct narrowing narrowings[MOST_NARROWINGS];
    size_t narrowing_count;

    uint64_t heap_count, entered;
    int64_t heap_top[7];    /* its first three levels, at the end of the input */
    struct point roots[64]; /* its root, against the number of values read */
    size_t root_count;

    int64_t start, gap; /* the least absent value from `start` on */
    bool has_gap;

    struct sort_picture sorts[2];
    size_t sort_count;
};

void panels_of_selection(struct report *report, const struct order_picture *picture);
void panels_of_heap(struct report *report, const struct order_picture *picture, uint64_t keys_read);
void panel_gap(struct report *report, const struct order_picture *picture);
void panel_sorts(struct report *report, const struct order_picture *picture);
