/* An array of small counters, packed with no gaps: counter i is bits i·width to (i+1)·width - 1.
 *
 * A counter saturates rather than wraps. One at its maximum has lost count, and only means "at least this". */
#pragma once

#include "core/base/status.h"
#include "core/base/trace.h"

struct counters {
    uint64_t size;
    unsigned width;  /* in bits, from 1 to 32 */
    uint64_t in_use; /* the number of counters above zero */
    unsigned char *bytes;
    uint64_t *block_sums; /* so that adding up a range need not read every counter */
};

/* Returns the bytes that the counters take, without the block sums. The result must be below 2^64. */
uint64_t counters_bytes(uint64_t size, unsigned width);

/* The counters start at zero. */
enum status counters_init(struct counters *counters, uint64_t size, unsigned width);
void counters_destroy(struct counters *counters);

static inline uint64_t counters_max(const struct counters *counters)
{
    return (UINT64_C(1) << counters->width) - 1;
}

uint64_t counters_get(const struct counters *counters, uint64_t i);
/* A value that does not fit is stored as the maximum. */
void counters_put(struct counters *counters, uint64_t i, uint64_t value);

/* Adds `change`, which is 1 or -1, to the probe's counter, and returns what it was. A counter is never taken
 * below zero, nor down from its maximum. */
uint64_t counters_step(struct counters *counters, struct probe probe, int change, struct trace *trace);

/* Adds counter i of `other` to counter i of `into`, for every i. Both arrays have the same size. */
void counters_merge(struct counters *into, const struct counters *other);

/* Fills counters that are all zero from counters_bytes bytes. It is STATUS_MALFORMED if they set a bit beyond
 * the last counter. */
enum status counters_load(struct counters *counters, const char *bytes);

/* Adds up the counters from `from` up to, but not including, `to`. */
uint64_t counters_sum(const struct counters *counters, uint64_t from, uint64_t to);
/* Returns the index of the first counter above zero from `from` on, or the size if there is none. */
uint64_t counters_next(const struct counters *counters, uint64_t from);

/* Tuning. */

static inline void counters_prefetch(const struct counters *counters, uint64_t i)
{
    __builtin_prefetch(counters->bytes + i * counters->width / 8);
}
