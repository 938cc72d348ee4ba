/* What a small job would need at the size of the interview question: `keys` keys in 1 GB of memory. */
#pragma once

#include "core/bitmaps/sieve.h"
#include "views/report/widgets.h"

void panel_full_size_bitmap(struct report *report, uint64_t keys, enum question question);

/* `key_bytes` is the mean length of a key. One split makes at most `most_parts` parts. */
void panel_full_size_partition(struct report *report, uint64_t keys, double key_bytes, int most_parts);

void panel_full_size_filter(struct report *report, uint64_t keys);

void panel_full_size_selection(struct report *report, uint64_t keys);
/* The heap keeps `k` values. */
void panel_full_size_heap(struct report *report, uint64_t keys, uint64_t k);
void panel_full_size_sort(struct report *report, uint64_t keys);
