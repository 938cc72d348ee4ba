/* Counting Bloom filter tuning: many keys at a time.
 *
 * The keys of a group make each probe together, so that all their counters can be prefetched before the first
 * one is read. */
#include "core/filters/counting.h"

#include "simd/cells.h"

enum { GROUP = 64 };

static size_t begin_group(const struct counting *filter, const struct key *keys, size_t n,
                          struct probes iterators[GROUP])
{
    size_t count = n < GROUP ? n : GROUP;
    bool is_mixed = filter->hashing.scheme == PROBES_MIXED;
    uint64_t hashes[GROUP];

    if (is_mixed)
        probes_hash_keys(&filter->hashing, keys, count, hashes, NULL);
    for (size_t i = 0; i < count; i++)
        iterators[i] = is_mixed ? (struct probes){.hash = hashes[i]} : probes_begin(&filter->hashing, keys[i]);
    return count;
}

/* The usual scheme is worked out here, where the compiler can inline it. */
static inline struct probe prefetch_next(const struct counting *filter, struct probes *iterator)
{
    struct probe probe = {0};

    if (filter->hashing.scheme == PROBES_MIXED)
        probe.cell = scale_to(mixed_probe(iterator->hash, iterator->index++), filter->hashing.m);
    else
        probe = probes_next(iterator);

    counters_prefetch(&filter->counters, probe.cell);
    return probe;
}

void counting_add_many(struct counting *filter, const struct key *keys, size_t n)
{
    struct probes iterators[GROUP];
    struct probe probes[GROUP];

    for (size_t first = 0; first < n; first += GROUP) {
        size_t count = begin_group(filter, keys + first, n - first, iterators);

        for (unsigned probe = 0; probe < filter->hashing.k; probe++) {
            for (size_t i = 0; i < count; i++)
                probes[i] = prefetch_next(filter, &iterators[i]);
            for (size_t i = 0; i < count; i++)
                counters_step(&filter->counters, probes[i], 1, NULL);
        }
    }
}

void counting_may_contain_many(const struct counting *filter, const struct key *keys, size_t n, bool *answers)
{
    struct probes iterators[GROUP];
    uint64_t cells[GROUP];
    size_t undecided[GROUP] = {0};

    memset(answers, false, n);
    for (size_t first = 0; first < n; first += GROUP) {
        size_t count = begin_group(filter, keys + first, n - first, iterators);

        for (size_t i = 0; i < count; i++)
            undecided[i] = i;
        for (unsigned probe = 0; probe < filter->hashing.k; probe++) {
            size_t kept = 0;

            for (size_t i = 0; i < count; i++)
                cells[i] = prefetch_next(filter, &iterators[undecided[i]]).cell;
            for (size_t i = 0; i < count; i++) { /* A key with a zero counter is absent, so it is not kept. */
                undecided[kept] = undecided[i];
                kept += counters_get(&filter->counters, cells[i]) > 0;
            }
            count = kept;
        }
        for (size_t i = 0; i < count; i++)
            answers[first + undecided[i]] = true;
    }
}
