/* What each contestant's shared object gives race.py. A key is the 8 bytes of an integer. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { BITS_PER_KEY = 10, PROBES = 7 };

/* A Bloom filter, or a split-block one, of the keys 0 to n-1. NULL if there is no memory. */
void *filter_make(int is_split, uint64_t n);
void filter_free(int is_split, void *filter);

/* The number of keys that get "maybe". */
size_t filter_count(int is_split, void *filter, const uint64_t *keys, size_t n);

#ifdef __cplusplus
}
#endif
