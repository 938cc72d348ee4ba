#include "core/base/sort.h"

#include "core/base/bit_length.h"
#include "core/base/cancel.h"

#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 256, WORTH_SPLITTING = 48, FEW = 4096, LARGEST_RECORD = 16 };

typedef int compare_fn(const void *, const void *);

static uint64_t hash_of(const char *record)
{
    uint64_t hash = 0;

    memcpy(&hash, record, sizeof hash);
    return hash;
}

/* A record is its first eight bytes and its last eight, which may overlap. Copies of a fixed size are fast. */
static void copy(char *to, const char *from, size_t size)
{
    size_t last = size - sizeof(uint64_t);
    uint64_t start = hash_of(from), end = hash_of(from + last);

    memcpy(to, &start, sizeof start);
    memcpy(to + last, &end, sizeof end);
}

static void swap(char *a, char *b, size_t size)
{
    size_t last = size - sizeof(uint64_t);
    uint64_t start = hash_of(a), end = hash_of(a + last);

    copy(a, b, size);
    memcpy(b, &start, sizeof start);
    memcpy(b + last, &end, sizeof end);
}

static bool goes_after(const char *a, const char *b, compare_fn *compare)
{
    return hash_of(a) != hash_of(b) ? hash_of(a) > hash_of(b) : compare(a, b) > 0;
}

static void sort_by_insertion(char *records, size_t n, size_t size, compare_fn *compare)
{
    for (size_t i = 1; i < n; i++)
        for (char *at = records + i * size; at > records && goes_after(at - size, at, compare); at -= size)
            swap(at - size, at, size);
}

/* Deals up to FEW records into more piles than there are records, which leaves them nearly in order. Returns
 * false, and changes nothing, if a pile would be large. */
__attribute__((noinline)) static bool deal_finely(char *records, size_t n, size_t size, unsigned bits)
{
    unsigned digit_bits = bit_length(n);
    size_t piles = (size_t)1 << digit_bits;
    uint16_t next[2 * FEW];
    char dealt[FEW * LARGEST_RECORD];

    if (n > FEW || digit_bits > bits)
        return false;
    memset(next, 0, piles * sizeof *next);
    for (size_t i = 0; i < n; i++)
        if (++next[hash_of(records + i * size) >> (bits - digit_bits) & (piles - 1)] == WORTH_SPLITTING)
            return false;
    for (size_t pile = 0, start = 0; pile < piles; pile++) {
        start += next[pile];
        next[pile] = (uint16_t)(start - next[pile]);
    }
    for (const char *at = records; at < records + n * size; at += size)
        copy(dealt + next[hash_of(at) >> (bits - digit_bits) & (piles - 1)]++ * size, at, size);
    memcpy(records, dealt, n * size);
    return true;
}

/* The hashes are equal above their lowest `bits` bits. */
static enum status sort_below(char *records, size_t n, size_t size, unsigned bits, compare_fn *compare)
{
    size_t starts[BUCKETS + 1] = {0}, next[BUCKETS];
    unsigned shift = bits - 8;

    for (size_t i = 0; i < n; i++)
        starts[(hash_of(records + i * size) >> shift) % BUCKETS + 1]++;
    for (size_t bucket = 0; bucket < BUCKETS; bucket++) {
        starts[bucket + 1] += starts[bucket];
        next[bucket] = starts[bucket];
    }
    /* Each swap moves one record into its final bucket. A sweep does not wait to see what it got in exchange,
     * so the CPU can overlap the swaps, and the next sweep deals with what is left. */
    for (size_t placed = 0; placed < n;) {
        for (size_t bucket = 0; bucket < BUCKETS; bucket++) {
            for (size_t i = next[bucket]; i < starts[bucket + 1]; i++) {
                char *record = records + i * size;

                swap(record, records + next[(hash_of(record) >> shift) % BUCKETS]++ * size, size);
                if (should_stop_at(placed++))
                    return STATUS_STOPPED;
            }
        }
    }
    for (size_t bucket = 0; bucket < BUCKETS; bucket++) {
        char *first = records + starts[bucket] * size;
        size_t count = starts[bucket + 1] - starts[bucket];

        if (count < WORTH_SPLITTING || deal_finely(first, count, size, shift))
            sort_by_insertion(first, count, size, compare);
        else if (shift == 0)
            qsort(first, count, size, compare);
        else if (should_stop() || sort_below(first, count, size, shift, compare) != STATUS_OK)
            return STATUS_STOPPED;
    }
    return STATUS_OK;
}

enum status sort_by_hash(void *records, size_t n, size_t size, int (*compare)(const void *, const void *))
{
    return sort_below(records, n, size, 64, compare);
}
