#include "core/cuckoo.h"

#include <math.h>

#define NO_SLOT UINT64_MAX

enum status cuckoo_init(struct cuckoo *filter, uint64_t buckets, unsigned bucket_slots, unsigned bits,
                        uint64_t seed)
{
    *filter = (struct cuckoo){
        .hashing = hashing_mixed(buckets, 2, seed),
        .bucket_slots = bucket_slots,
        .random = {seed},
    };
    return counters_init(&filter->slots, buckets * bucket_slots, bits);
}

void cuckoo_destroy(struct cuckoo *filter)
{
    counters_destroy(&filter->slots);
}

/* The two buckets add up to a hash of the fingerprint, mod m, so each gives the other. The sum is odd, so with
 * an even m they differ. */
static uint64_t other_bucket(const struct cuckoo *filter, uint64_t bucket, uint64_t fingerprint)
{
    uint64_t m = filter->hashing.m, sum = scale_to(mix64(fingerprint + GOLDEN_GAMMA), m) | (m % 2 == 0);

    return sum >= bucket ? sum - bucket : sum + m - bucket;
}

static struct nest nest_of(const struct cuckoo *filter, uint64_t hash)
{
    uint64_t fingerprint = 1 + scale_to(mixed_probe(hash, 1), counters_max(&filter->slots)),
             first = scale_to(mixed_probe(hash, 0), filter->hashing.m);

    return (struct nest){fingerprint, {first, other_bucket(filter, first, fingerprint)}};
}

struct nest cuckoo_nest(const struct cuckoo *filter, struct key key)
{
    return nest_of(filter, probes_begin(&filter->hashing, key).hash);
}

/* The first slot of the bucket that holds `wanted`. It is traced as one read: of that slot, or of the first. */
static uint64_t find(const struct cuckoo *filter, uint64_t bucket, uint64_t wanted, struct trace *trace)
{
    uint64_t first = bucket * filter->bucket_slots, slot = first;

    while (slot < first + filter->bucket_slots && counters_get(&filter->slots, slot) != wanted)
        slot++;

    bool is_there = slot < first + filter->bucket_slots;

    if (trace != NULL)
        trace_read(trace, (struct probe){0, wanted, is_there ? slot : first},
                   counters_get(&filter->slots, is_there ? slot : first));
    return is_there ? slot : NO_SLOT;
}

static uint64_t find_in_nest(const struct cuckoo *filter, struct nest nest, uint64_t wanted,
                             struct trace *trace)
{
    uint64_t slot = find(filter, nest.buckets[0], wanted, trace);

    return slot != NO_SLOT ? slot : find(filter, nest.buckets[1], wanted, trace);
}

static uint64_t swap_in(struct cuckoo *filter, uint64_t slot, uint64_t fingerprint, struct trace *trace)
{
    uint64_t evicted = counters_get(&filter->slots, slot);

    counters_put(&filter->slots, slot, fingerprint);
    trace_write(trace, (struct probe){0, fingerprint, slot}, evicted, fingerprint);
    return evicted;
}

static bool holds_only_copies(const struct cuckoo *filter, struct nest nest)
{
    for (unsigned i = 0; i < 2 * filter->bucket_slots; i++)
        if (counters_get(&filter->slots, nest.buckets[i % 2] * filter->bucket_slots + i / 2) !=
            nest.fingerprint)
            return false;
    return true;
}

static enum status insert(struct cuckoo *filter, struct nest nest, struct trace *trace)
{
    uint64_t path[CUCKOO_MOST_EVICTIONS], homeless = nest.fingerprint,
                                          free_slot = find_in_nest(filter, nest, 0, trace);
    uint64_t bucket = nest.buckets[free_slot == NO_SLOT && random_below(&filter->random, 2) == 1];
    size_t evictions = 0;

    if (free_slot == NO_SLOT && holds_only_copies(filter, nest))
        return STATUS_TOO_MANY_COPIES;
    for (; free_slot == NO_SLOT && evictions < CUCKOO_MOST_EVICTIONS; evictions++) {
        path[evictions] = bucket * filter->bucket_slots + random_below(&filter->random, filter->bucket_slots);
        homeless = swap_in(filter, path[evictions], homeless, trace);
        bucket = other_bucket(filter, bucket, homeless);
        free_slot = find(filter, bucket, 0, NULL);
    }
    if (free_slot != NO_SLOT) {
        swap_in(filter, free_slot, homeless, trace);
        return STATUS_OK;
    }
    while (evictions > 0) /* the homeless one is some earlier key's, which must not be lost */
        homeless = swap_in(filter, path[--evictions], homeless, NULL);
    return STATUS_FULL;
}

enum status cuckoo_add(struct cuckoo *filter, struct key key, struct trace *trace)
{
    return insert(filter, cuckoo_nest(filter, key), trace);
}

enum status cuckoo_add_many(struct cuckoo *filter, const struct key *keys, size_t n, size_t *added)
{
    enum { GROUP = 32 };
    struct nest nests[GROUP];
    enum status status = STATUS_OK;

    for (*added = 0; *added < n && status == STATUS_OK; *added += status == STATUS_OK) {
        for (size_t i = 0; *added % GROUP == 0 && i < GROUP && *added + i < n; i++) {
            nests[i] = cuckoo_nest(filter, keys[*added + i]);
            counters_prefetch(&filter->slots, nests[i].buckets[0] * filter->bucket_slots);
            counters_prefetch(&filter->slots, nests[i].buckets[1] * filter->bucket_slots);
        }
        status = insert(filter, nests[*added % GROUP], NULL);
    }
    return status;
}

bool cuckoo_may_contain(const struct cuckoo *filter, struct key key, struct trace *trace)
{
    struct nest nest = cuckoo_nest(filter, key);

    return find_in_nest(filter, nest, nest.fingerprint, trace) != NO_SLOT;
}

void cuckoo_remove(struct cuckoo *filter, struct key key, struct trace *trace)
{
    struct nest nest = cuckoo_nest(filter, key);
    uint64_t slot = find_in_nest(filter, nest, nest.fingerprint, trace);

    if (slot != NO_SLOT)
        swap_in(filter, slot, 0, trace);
}

/* Each of the n keys is taken for a stranger if it has the stranger's fingerprint and one of its buckets. */
double cuckoo_rate(double buckets, unsigned bits, double n)
{
    return -expm1(n * log1p(-fmin(2 / buckets, 1) / (exp2(bits) - 1)));
}

double cuckoo_published_load(unsigned bucket_slots)
{
    return bucket_slots >= 8 ? 0.98 : bucket_slots >= 4 ? 0.95 : bucket_slots >= 2 ? 0.84 : 0.5;
}
