/* Sorting records by a hash. */
#pragma once

#include "core/base/status.h"

#include <stddef.h>
#include <stdint.h>

/* Sorts like qsort. Each record has 8 to 16 bytes, and starts with a uint64_t hash, which `compare` must
 * compare first. Hashes are spread evenly, so the records are split into 256 buckets by the top byte, and each
 * bucket by the next byte. That is faster than comparing them, and the user can stop it between buckets. */
enum status sort_by_hash(void *records, size_t n, size_t size, int (*compare)(const void *, const void *));

/* Compares two uint64_t, for either sort. */
static inline int compare_numbers(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}
