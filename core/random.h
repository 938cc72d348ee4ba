/* The one source of randomness, so that a seed gives the same answer on every machine.
 *
 * `random` is SplitMix64 (Steele, Lea and Flood, OOPSLA 2014): a counter, mixed. `shuffle` is a random order of
 * 0..size-1 that needs no table and can be run backwards, which is how billions of generated keys are
 * recognised without being stored. */
#pragma once

#include "simd/cells.h"

#include <stddef.h>

struct random {
    uint64_t state;
};

static inline uint64_t random_next(struct random *random)
{
    return mix64(random->state += GOLDEN_GAMMA);
}

/* From 0 to limit-1. */
static inline uint64_t random_below(struct random *random, uint64_t limit)
{
    return scale_to(random_next(random), limit);
}

/* A rank from 1 to n > 0, drawn with probability proportional to 1/rank. */
uint64_t random_zipf(struct random *random, uint64_t n);

enum { SHUFFLE_ROUNDS = 4 };

struct shuffle {
    uint64_t size;
    unsigned low_bits, high_bits;
    uint64_t round_keys[SHUFFLE_ROUNDS];
};

/* `size` is from 1 to 2^63. */
struct shuffle shuffle_of(uint64_t size, uint64_t seed);

/* Positions and values are below the size. */
uint64_t shuffle_value_at(const struct shuffle *shuffle, uint64_t position);
void shuffle_values_from(const struct shuffle *shuffle, uint64_t position, size_t count, uint64_t *values);
uint64_t shuffle_position_of(const struct shuffle *shuffle, uint64_t value);
