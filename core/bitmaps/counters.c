#include "core/bitmaps/counters.h"

#include "core/base/bytes.h"
#include "core/base/cancel.h"
#include "core/base/platform.h"

#include <stdbool.h>

enum { BLOCK = 1024 }; /* This many counters share one entry of block_sums. */

/* A counter has at most 32 bits, so it lies within the eight bytes that start at its first byte. */
uint64_t counters_get(const struct counters *counters, uint64_t i)
{
    uint64_t bit = i * counters->width;
    uint64_t word = load_little_endian_64(counters->bytes + bit / 8);

    return word >> (bit % 8) & counters_max(counters);
}

void counters_put(struct counters *counters, uint64_t i, uint64_t value)
{
    uint64_t bit = i * counters->width;
    uint64_t word = load_little_endian_64(counters->bytes + bit / 8);
    uint64_t before = word >> (bit % 8) & counters_max(counters);
    uint64_t after = value < counters_max(counters) ? value : counters_max(counters);

    /* Flipping only the bits that differ leaves the neighbouring counters alone. */
    store_little_endian_64(counters->bytes + bit / 8, word ^ (before ^ after) << (bit % 8));
    counters->block_sums[i / BLOCK] += after - before;
    counters->in_use += (after > 0) - (before > 0);
}

uint64_t counters_step(struct counters *counters, struct probe probe, int change, struct trace *trace)
{
    uint64_t before = counters_get(counters, probe.cell);
    bool is_stuck = before == counters_max(counters) || (before == 0 && change < 0);
    uint64_t after = is_stuck ? before : before + (uint64_t)change;

    counters_put(counters, probe.cell, after);
    trace_write(trace, probe, before, after);
    return before;
}

void counters_merge(struct counters *into, const struct counters *other)
{
    for (uint64_t i = counters_next(other, 0); i < other->size && !should_stop();
         i = counters_next(other, i + 1))
        counters_put(into, i, counters_get(into, i) + counters_get(other, i));
}

/* Bookkeeping. */

uint64_t counters_bytes(uint64_t size, unsigned width)
{
    return size / 8 * width + (size % 8 * width + 7) / 8;
}

/* Each counter is read as eight bytes, so the last one needs spare bytes after it. */
static uint64_t padded_bytes(const struct counters *counters)
{
    return counters_bytes(counters->size, counters->width) + sizeof(uint64_t);
}

static uint64_t sums_bytes(const struct counters *counters)
{
    return (counters->size / BLOCK + 1) * sizeof(uint64_t);
}

enum status counters_init(struct counters *counters, uint64_t size, unsigned width)
{
    *counters = (struct counters){.size = size, .width = width};
    counters->bytes = memory_zeroed(padded_bytes(counters));
    counters->block_sums = memory_zeroed(sums_bytes(counters));
    if (counters->bytes == NULL || counters->block_sums == NULL)
        return STATUS_NO_MEMORY;
    return STATUS_OK;
}

enum status counters_load(struct counters *counters, const char *bytes)
{
    size_t length = (size_t)counters_bytes(counters->size, counters->width);
    unsigned bits_in_last = counters->size % 8 * counters->width % 8;

    if (bits_in_last != 0 && (unsigned char)bytes[length - 1] >> bits_in_last != 0)
        return STATUS_MALFORMED;
    memcpy(counters->bytes, bytes, length);
    for (uint64_t i = 0; i < counters->size; i++) {
        counters->block_sums[i / BLOCK] += counters_get(counters, i);
        counters->in_use += counters_get(counters, i) > 0;
        if (should_stop_at(i))
            return STATUS_STOPPED;
    }
    return STATUS_OK;
}

void counters_destroy(struct counters *counters)
{
    memory_release(counters->bytes, padded_bytes(counters));
    memory_release(counters->block_sums, sums_bytes(counters));
}

/* Tuning. The sum of each block lets these functions pass over the block without reading its counters. */

uint64_t counters_sum(const struct counters *counters, uint64_t from, uint64_t to)
{
    uint64_t sum = 0;

    while (from < to) {
        if (from % BLOCK == 0 && to - from >= BLOCK) {
            sum += counters->block_sums[from / BLOCK];
            from += BLOCK;
        } else {
            sum += counters_get(counters, from);
            from++;
        }
    }
    return sum;
}

uint64_t counters_next(const struct counters *counters, uint64_t from)
{
    while (from < counters->size) {
        if (counters->block_sums[from / BLOCK] == 0)
            from += BLOCK - from % BLOCK;
        else if (counters_get(counters, from) == 0)
            from++;
        else
            return from;
    }
    return counters->size;
}
