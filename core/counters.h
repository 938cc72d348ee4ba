/* An array of small counters, packed with no gaps: counter i is bits i·width to (i+1)·width - 1. */
#pragma once

#include "core/status.h"

#include <stdint.h>

struct counters {
    uint64_t size;
    unsigned width;  /* in bits, up to 32 */
    uint64_t in_use; /* those above zero */
    unsigned char *bytes;
    uint64_t *block_sums; /* so that adding up a range need not read every counter */
};

uint64_t counters_bytes(uint64_t size, unsigned width);
enum status counters_init(struct counters *counters, uint64_t size, unsigned width);
void counters_destroy(struct counters *counters);

static inline uint64_t counters_max(const struct counters *counters)
{
    return (UINT64_C(1) << counters->width) - 1;
}

static inline void counters_prefetch(const struct counters *counters, uint64_t i)
{
    __builtin_prefetch(counters->bytes + i * counters->width / 8);
}

uint64_t counters_get(const struct counters *counters, uint64_t i);
/* A value that does not fit is stored as the maximum. */
void counters_put(struct counters *counters, uint64_t i, uint64_t value);

/* From `from` up to, but not including, `to`. */
uint64_t counters_sum(const struct counters *counters, uint64_t from, uint64_t to);
/* The first counter above zero, from `from` on; the size if there is none. */
uint64_t counters_next(const struct counters *counters, uint64_t from);
