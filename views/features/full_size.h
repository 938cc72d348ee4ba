/* What a small job would need at the size of the interview question. Sizes are in powers of 1,000 here, so that
 * the arithmetic can be done in the head. */
#pragma once

#include "core/bitmaps/sieve.h"
#include "views/report/widgets.h"

struct full_size {
    uint64_t keys, memory;
};

void panel_full_size_bitmap(struct report *report, struct full_size size, enum question question,
                            bool seeks_gap);

/* `key_bytes` is the mean length of a key. One split makes at most `most_parts` parts. */
void panel_full_size_partition(struct report *report, struct full_size size, double key_bytes, int most_parts);

void panel_full_size_filter(struct report *report, struct full_size size);

void panel_full_size_selection(struct report *report, struct full_size size);
/* The heap keeps `k` values. */
void panel_full_size_heap(struct report *report, struct full_size size, uint64_t k);
void panel_full_size_sort(struct report *report, struct full_size size);
