#include "core/tables/keyset.h"

#include "core/base/cancel.h"
#include "core/base/platform.h"
#include "core/hashing/hash.h"

#include <stdlib.h>

enum { FIRST_SLOT_COUNT = 64, SPARE_BYTES = 256 };

struct keyset_slot {
    uint32_t hash;
    uint32_t ordinal; /* the key's number plus one; 0 in an empty slot */
};

/* The set has its own seed, so that its collisions are independent of those in the structure under test. */
static const struct hasher HASHER = {.function = HASH_XXH3, .seed = 0x7472757468};

static enum status append_bytes(struct keyset *set, struct key key);

/* Returns the slot that holds `key`, or the empty slot where it would go. */
static struct keyset_slot *slot_for(const struct keyset *set, struct key key, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        struct keyset_slot *slot = &set->slots[at & (set->slot_count - 1)];

        if (slot->ordinal == 0 || (slot->hash == hash && key_equals(keyset_key(set, slot->ordinal - 1), key)))
            return slot;
    }
}

static size_t number_in(const struct keyset_slot *slot)
{
    return slot->ordinal == 0 ? KEYSET_ABSENT : slot->ordinal - 1;
}

size_t keyset_find(const struct keyset *set, struct key key)
{
    if (set->count == 0)
        return KEYSET_ABSENT;
    return number_in(slot_for(set, key, (uint32_t)hash_key(HASHER, key)));
}

/* Returns the key's number, old or new, or KEYSET_ABSENT if memory runs out. There must be an empty slot. */
static size_t insert(struct keyset *set, struct key key, uint32_t hash)
{
    struct keyset_slot *slot = slot_for(set, key, hash);

    if (slot->ordinal == 0) {
        if (append_bytes(set, key) != STATUS_OK)
            return KEYSET_ABSENT;
        *slot = (struct keyset_slot){hash, (uint32_t)set->count};
    }
    return slot->ordinal - 1;
}

size_t keyset_count_shared(const struct keyset *a, const struct keyset *b)
{
    size_t shared = 0;

    for (size_t i = 0; i < a->count && !should_stop_at(i); i++)
        shared += keyset_find(b, keyset_key(a, i)) != KEYSET_ABSENT;
    return shared;
}

/* Bookkeeping. */

struct key keyset_key(const struct keyset *set, size_t number)
{
    size_t start = number == 0 ? 0 : set->ends[number - 1];

    return (struct key){set->bytes + start, set->ends[number] - start};
}

/* Doubles the slots. A slot holds enough of its key's hash to find its new place, so no key is hashed again. */
static enum status grow_table(struct keyset *set)
{
    uint64_t wanted = set->slot_count == 0 ? FIRST_SLOT_COUNT : 2 * (uint64_t)set->slot_count;

    if (wanted > UINT32_MAX || !memory_can_address(wanted, sizeof *set->slots))
        return STATUS_NO_MEMORY;

    size_t slot_count = (size_t)wanted;
    size_t *ends = realloc(set->ends, slot_count / 2 * sizeof *ends);

    if (ends == NULL)
        return STATUS_NO_MEMORY;
    set->ends = ends;

    struct keyset_slot *slots = memory_zeroed(wanted * sizeof *slots);

    if (slots == NULL)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < set->slot_count; i++) {
        size_t at = set->slots[i].hash;

        if (set->slots[i].ordinal == 0)
            continue;
        while (slots[at & (slot_count - 1)].ordinal != 0)
            at++;
        slots[at & (slot_count - 1)] = set->slots[i];
    }
    memory_release(set->slots, set->slot_count * sizeof *slots);
    set->slots = slots;
    set->slot_count = slot_count;
    return STATUS_OK;
}

static enum status grow_bytes(struct keyset *set, size_t extra)
{
    uint64_t capacity = 2 * ((uint64_t)set->used_bytes + extra) + SPARE_BYTES;

    if (!memory_can_address(capacity, 1))
        return STATUS_NO_MEMORY;

    char *bytes = realloc(set->bytes, (size_t)capacity);

    if (bytes == NULL)
        return STATUS_NO_MEMORY;
    set->bytes = bytes;
    set->byte_capacity = (size_t)capacity;
    return STATUS_OK;
}

static enum status append_bytes(struct keyset *set, struct key key)
{
    if (key.length >= set->byte_capacity - set->used_bytes) {
        if (grow_bytes(set, key.length) != STATUS_OK)
            return STATUS_NO_MEMORY;
    }
    memcpy(set->bytes + set->used_bytes, key.bytes, key.length);
    set->used_bytes += key.length;
    set->ends[set->count++] = set->used_bytes;
    return STATUS_OK;
}

void keyset_clear(struct keyset *set)
{
    if (set->count > 0)
        memset(set->slots, 0, set->slot_count * sizeof *set->slots);
    set->count = 0;
    set->used_bytes = 0;
}

void keyset_destroy(struct keyset *set)
{
    memory_release(set->slots, set->slot_count * sizeof *set->slots);
    free(set->ends);
    free(set->bytes);
    *set = (struct keyset){0};
}

/* Tuning. The slots of a whole batch are prefetched before the first one is read. */

static void hash_and_prefetch(const struct keyset *set, const struct key *keys, size_t n, uint64_t *hashes)
{
    hash_keys(HASHER, keys, n, hashes, NULL);
    for (size_t i = 0; i < n; i++)
        __builtin_prefetch(&set->slots[hashes[i] & (set->slot_count - 1)]);
}

void keyset_find_many(const struct keyset *set, const struct key *keys, size_t n, size_t *numbers)
{
    uint64_t hashes[KEY_BATCH];

    for (size_t i = 0; i < n; i++) {
        if (set->count == 0) {
            numbers[i] = KEYSET_ABSENT;
            continue;
        }
        if (i % KEY_BATCH == 0)
            hash_and_prefetch(set, keys + i, key_batch_size(i, n), hashes);
        numbers[i] = number_in(slot_for(set, keys[i], (uint32_t)hashes[i % KEY_BATCH]));
    }
}

enum status keyset_insert_many(struct keyset *set, const struct key *keys, size_t n, size_t *numbers)
{
    uint64_t hashes[KEY_BATCH];

    for (size_t i = 0; i < n; i++) {
        if (should_stop_at(i))
            return STATUS_STOPPED;
        if (set->count == set->slot_count / 2) {
            if (grow_table(set) != STATUS_OK)
                return STATUS_NO_MEMORY;
        }
        if (i % KEY_BATCH == 0)
            hash_and_prefetch(set, keys + i, key_batch_size(i, n), hashes);

        size_t number = insert(set, keys[i], (uint32_t)hashes[i % KEY_BATCH]);

        if (number == KEYSET_ABSENT)
            return STATUS_NO_MEMORY;
        if (numbers != NULL)
            numbers[i] = number;
    }
    return STATUS_OK;
}
