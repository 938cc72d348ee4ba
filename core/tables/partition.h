/* Hash partitioning: counting more keys than fit in memory.
 *
 * Keys are counted in a hash table until it is full. From then on, a key that is in the table is still counted
 * there, and any other goes to one of P parts on disk, chosen by its hash. Equal keys hash alike, so each key's
 * copies all end in one place, and each part is a smaller job of the same kind.
 *
 * A part that overflows the table is split in turn, with a new seed: its keys are together because the old hash
 * gave them one part, and it would do so again. No hash can separate a billion copies of one key, but they need
 * only one counter.  (The hybrid hash method: DeWitt and others, SIGMOD 1984) */
#pragma once

#include "core/base/key.h"
#include "core/base/status.h"
#include "core/hashing/hash.h"

#include <stdint.h>

/* The key's bytes follow it. */
struct counter {
    uint64_t count : 63, is_in_second_file : 1;
    _Alignas(8) uint32_t length; /* The alignment gives the struct the same size on a 32-bit machine. */
    char bytes[];
};

/* A table in a fixed piece of memory: slots first, then counters in the order that their keys first came. */
struct count_table {
    char *memory;
    size_t bytes;
    size_t slack; /* room beyond `bytes`, for a first key that is too long for it */
    size_t slot_count, key_count;
    size_t most_slots;    /* it has room for these, but starts with fewer, which stay in the cache */
    struct hasher hasher; /* of the keys */
    size_t used;          /* bytes */
    bool is_full;
};

/* `bytes` is from 128 to 2^40. An empty table always accepts one key of up to `longest` bytes, so that every
 * pass makes progress. Reset the table before use. */
enum status count_table_init(struct count_table *table, uint64_t bytes, size_t longest);
void count_table_destroy(struct count_table *table);

/* Empties the table, and prepares it for at most `most_keys` keys, whose hashes come from `hasher`. */
void count_table_reset(struct count_table *table, uint64_t most_keys, struct hasher hasher);

/* Estimates the memory needed for `keys` different keys whose lengths add up to `bytes`. */
double count_table_need(double keys, double bytes);

/* A key of the first file is counted. A key of the second file only marks its counter, if it has one. The
 * positions of the keys without a counter go into `left_over`, and their number is returned. */
size_t count_table_take(struct count_table *table, const struct key *keys, const uint64_t *hashes, size_t n,
                        bool is_second_file, size_t *left_over);

/* Returns the counter after `counter`, or the first one if `counter` is NULL. Returns NULL at the end. */
const struct counter *count_table_next(const struct count_table *table, const struct counter *counter);

/* Chooses a key's part. The hash is mixed first, so that the keys of one part still spread over all slots. */
size_t partition_of(uint64_t hash, size_t parts);
