#include "core/tables/partition.h"

#include "core/base/cancel.h"
#include "core/base/platform.h"
#include "simd/cells.h"

#include <math.h>

/* An empty slot is 0. Any other slot has a counter's offset in its high bits, and a tag in its low bits. The
 * tag is part of the key's hash, so most other keys are rejected without comparing bytes. */
enum { TAG_BITS = 24, TAG_MASK = (1 << TAG_BITS) - 1 };

/* The slots take at most 1/SLOT_SHARE of the memory, and the counters take the rest. */
enum { SLOT_SHARE = 4, LEAST_SLOTS = 4 };

/* A large table starts with at least this many slots, and has eight times as many whenever half are in use. */
enum { FIRST_SLOTS = 1 << 15, GROWTH = 8 };

#define MOST_LOAD 0.75

static size_t counter_bytes(size_t length);
static struct counter *counter_in(const struct count_table *table, uint64_t slot);
static struct counter *append(struct count_table *table, struct key key, uint64_t hash, uint64_t *slot);

size_t partition_of(uint64_t hash, size_t parts)
{
    return (size_t)scale_to(mix64(hash), parts);
}

/* Finds the key's counter by linear probing. Returns NULL if the key has none and cannot be given one. */
static struct counter *find(struct count_table *table, struct key key, uint64_t hash, bool may_append)
{
    uint64_t *slots = (uint64_t *)table->memory;
    uint64_t at = scale_to(hash, table->slot_count);

    while (slots[at] != 0) {
        struct counter *counter = counter_in(table, slots[at]);
        bool has_same_tag = ((slots[at] ^ hash) & TAG_MASK) == 0;

        if (has_same_tag && key_equals(key, (struct key){counter->bytes, counter->length}))
            return counter;
        at = at + 1 < table->slot_count ? at + 1 : 0;
    }
    if (!may_append)
        return NULL;
    return append(table, key, hash, &slots[at]);
}

/* Returns false if the key has no counter, so that it must go to a part on disk. */
static bool count_key(struct count_table *table, struct key key, uint64_t hash, bool is_second_file)
{
    struct counter *counter = find(table, key, hash, !is_second_file);

    if (counter == NULL)
        return false;
    if (is_second_file)
        counter->is_in_second_file = 1;
    else
        counter->count++;
    return true;
}

/* After one key is refused, every new key must be refused, even a shorter one that would fit. Otherwise a key
 * could be counted both here and in a part. */
static struct counter *append(struct count_table *table, struct key key, uint64_t hash, uint64_t *slot)
{
    struct counter *counter = (struct counter *)(table->memory + table->used);
    bool lacks_bytes = table->used + counter_bytes(key.length) > table->bytes;
    bool lacks_slots = (double)table->key_count >= MOST_LOAD * (double)table->slot_count;

    if (table->key_count > 0 && (lacks_bytes || lacks_slots))
        table->is_full = true;
    if (table->is_full)
        return NULL;
    counter->count = 0;
    counter->is_in_second_file = 0;
    counter->length = (uint32_t)key.length;
    memcpy(counter->bytes, key.bytes, key.length);
    *slot = (uint64_t)table->used << TAG_BITS | (hash & TAG_MASK);
    table->used += counter_bytes(key.length);
    table->key_count++;
    return counter;
}

/* Bookkeeping. */

/* The size includes padding, so that the next counter is aligned. */
static size_t counter_bytes(size_t length)
{
    size_t alignment = _Alignof(struct counter);

    return (offsetof(struct counter, bytes) + length + alignment - 1) / alignment * alignment;
}

static struct counter *counter_in(const struct count_table *table, uint64_t slot)
{
    return (struct counter *)(table->memory + (slot >> TAG_BITS));
}

enum status count_table_init(struct count_table *table, uint64_t bytes, size_t longest)
{
    *table = (struct count_table){0};
    if (!memory_can_address(bytes, 1) || !memory_can_address(longest, 1))
        return STATUS_NO_MEMORY;
    table->bytes = (size_t)bytes;
    table->slack = counter_bytes(longest);
    table->memory = memory_zeroed(bytes + table->slack);
    return table->memory != NULL ? STATUS_OK : STATUS_NO_MEMORY;
}

void count_table_destroy(struct count_table *table)
{
    memory_release(table->memory, (uint64_t)table->bytes + table->slack);
}

void count_table_reset(struct count_table *table, uint64_t most_keys, struct hasher hasher)
{
    size_t affordable = table->bytes / SLOT_SHARE / sizeof(uint64_t);

    table->most_slots = most_keys < affordable / 2 ? 2 * (size_t)most_keys + LEAST_SLOTS : affordable;
    table->slot_count = table->most_slots;
    while (table->slot_count / GROWTH >= FIRST_SLOTS)
        table->slot_count /= GROWTH;
    memset(table->memory, 0, table->slot_count * sizeof(uint64_t));
    table->used = table->most_slots * sizeof(uint64_t);
    table->hasher = hasher;
    table->key_count = 0;
    table->is_full = false;
}

double count_table_need(double keys, double bytes)
{
    double slots = keys * sizeof(uint64_t) / MOST_LOAD, counters = keys * sizeof(struct counter) + bytes;

    return fmax(counters * SLOT_SHARE / (SLOT_SHARE - 1), slots * SLOT_SHARE);
}

const struct counter *count_table_next(const struct count_table *table, const struct counter *counter)
{
    const char *next = table->memory + table->most_slots * sizeof(uint64_t);

    if (counter != NULL)
        next = (const char *)counter + counter_bytes(counter->length);
    if (next >= table->memory + table->used)
        return NULL;
    return (const struct counter *)next;
}

/* Tuning. */

/* The counters stay where they are, and each gets a new slot. */
static void grow(struct count_table *table)
{
    uint64_t *slots = (uint64_t *)table->memory, moved = 0;
    size_t larger = table->most_slots;

    while (larger / GROWTH > table->slot_count)
        larger /= GROWTH;
    table->slot_count = larger;
    for (size_t at = 0; at < larger && !should_stop_at(at); at++)
        slots[at] = 0;
    for (const struct counter *each = NULL;
         (each = count_table_next(table, each)) != NULL && !work_was_stopped();) {
        uint64_t hash = hash_key(table->hasher, (struct key){each->bytes, each->length});
        uint64_t at = scale_to(hash, larger);

        while (slots[at] != 0)
            at = at + 1 < larger ? at + 1 : 0;
        slots[at] = (uint64_t)((const char *)each - table->memory) << TAG_BITS | (hash & TAG_MASK);
        (void)should_stop_at(moved++);
    }
}

size_t count_table_take(struct count_table *table, const struct key *keys, const uint64_t *hashes, size_t n,
                        bool is_second_file, size_t *left_over)
{
    enum { SLOT_LOOKAHEAD = 24, COUNTER_LOOKAHEAD = 12 };
    const uint64_t *slots = (uint64_t *)table->memory;
    size_t left = 0;

    while (table->slot_count < table->most_slots && table->key_count + n > table->slot_count / 2)
        grow(table);
    if (work_was_stopped()) /* The slots may be unfinished. */
        return 0;
    for (size_t i = 0; i < n; i++) {
        /* Prefetch the slot of a later key, and the counter of a nearer key whose slot is already cached. */
        if (i + SLOT_LOOKAHEAD < n) {
            uint64_t hash = hashes[i + COUNTER_LOOKAHEAD], slot = slots[scale_to(hash, table->slot_count)];

            __builtin_prefetch(&slots[scale_to(hashes[i + SLOT_LOOKAHEAD], table->slot_count)]);
            __builtin_prefetch(counter_in(table, ((slot ^ hash) & TAG_MASK) == 0 ? slot : 0));
        }
        if (!count_key(table, keys[i], hashes[i], is_second_file))
            left_over[left++] = i;
    }
    return left;
}
