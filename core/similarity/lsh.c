#include "core/similarity/lsh.h"

#include "core/base/sort.h"
#include "core/hashing/hash.h"
#include "core/similarity/minhash.h"

enum { PREFETCHED = 16 }; /* signatures, which lie far apart in memory */

static int compare_entries(const void *left, const void *right);

void lsh_fill_buckets(struct banding banding, unsigned band, const uint64_t *const *signatures, size_t n,
                      struct lsh_entry *entries)
{
    size_t start = (size_t)band * banding.rows;

    for (size_t i = 0; i < n; i++) {
        struct key rows = {(const char *)(signatures[i] + start), banding.rows * sizeof(uint64_t)};

        if (i + PREFETCHED < n) {
            __builtin_prefetch(signatures[i + PREFETCHED] + start);
            __builtin_prefetch(signatures[i + PREFETCHED] + start + banding.rows - 1);
        }
        entries[i] = (struct lsh_entry){.bucket = hash_key((struct hasher){HASH_XXH3}, rows), .set = i};
    }
    sort_by_hash(entries, n, sizeof *entries, compare_entries);
}

size_t lsh_rows_that_agree(struct banding banding, unsigned band, const uint64_t *first, const uint64_t *second)
{
    size_t start = (size_t)band * banding.rows;

    return minhash_agreement(first + start, second + start, banding.rows);
}

unsigned lsh_first_shared_band(struct banding banding, const uint64_t *first, const uint64_t *second)
{
    for (unsigned band = 0; band < banding.bands; band++) {
        size_t start = (size_t)band * banding.rows;

        if (first[start] == second[start] &&
            minhash_agreement(first + start, second + start, banding.rows) == banding.rows)
            return band;
    }
    return banding.bands;
}

/* Pairs the first of `count` entries of a bucket with each later one. A pair that shares an earlier band was
 * already visited there. Returns false if the visitor stops the search. */
static bool visit_pairs(struct banding banding, unsigned band, const uint64_t *const *signatures,
                        const struct lsh_entry *entries, size_t count, struct lsh_visitor visitor)
{
    size_t first = entries[0].set;

    for (size_t i = 1; i < count; i++) {
        size_t second = entries[i].set;

        if (lsh_first_shared_band(banding, signatures[first], signatures[second]) != band)
            continue;
        if (!visitor.pair(visitor.context, first, second))
            return false;
    }
    return true;
}

bool lsh_visit_candidates(struct banding banding, unsigned band, const uint64_t *const *signatures, size_t n,
                          const struct lsh_entry *entries, struct lsh_visitor visitor)
{
    for (size_t i = 0, end = 0; i < n; i++) {
        if (i == end)
            end = lsh_bucket_end(entries, n, i);
        if (end == i + 1) /* No later entry is in this bucket. */
            continue;
        if (!visitor.progress(visitor.context, (band + (double)i / (double)n) / banding.bands))
            return false;
        if (!visit_pairs(banding, band, signatures, entries + i, end - i, visitor))
            return false;
    }
    return true;
}

/* Bookkeeping. */

size_t lsh_bucket_end(const struct lsh_entry *entries, size_t n, size_t start)
{
    size_t end = start + 1;

    while (end < n && entries[end].bucket == entries[start].bucket)
        end++;
    return end;
}

/* Entries of one bucket are ordered by set, so that the result does not depend on how qsort breaks ties. */
static int compare_entries(const void *left, const void *right)
{
    const struct lsh_entry *a = left, *b = right;

    if (a->bucket != b->bucket)
        return a->bucket < b->bucket ? -1 : 1;
    return (a->set > b->set) - (a->set < b->set);
}
