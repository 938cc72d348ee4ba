/* The picture of a bitmap in which the first clear bit is the least absent value. */
#pragma once

#include "views/report/widgets.h"

enum { GAP_BITS_DRAWN = 16 };

struct arrival {
    uint64_t number; /* in the input, from 1 */
    int64_t value;
};

struct gap_picture {
    int64_t start;                           /* the search begins here */
    struct arrival arrivals[GAP_BITS_DRAWN]; /* the first values to fall among the bits drawn from there */
    size_t arrival_count;

    bool is_found;
    int64_t gap;
    uint64_t full_windows; /* that the bitmap covered before the one with the gap */
    int known_after;       /* how many of the bits after the gap have been read */
    uint32_t bits_after;   /* those bits, the nearest lowest */
};

/* It also adds a frame for each arrival. */
void panel_gap(struct report *report, const struct gap_picture *picture);
