/* HyperLogLog: how many different keys have been added, from m = 2^precision registers of six bits.
 *
 * One hash in 2^r starts with r-1 zeros and then a one, so having seen that rank suggests about 2^r different
 * keys. A repeat has the same hash and changes nothing. One such guess is very rough, so a hash's first bits
 * choose one of m registers, each keeps its highest rank, and their harmonic mean has a standard error
 * of 1.04/sqrt(m). (Flajolet, Fusy, Gandouet and Meunier, AofA 2007)
 *
 * That paper switches to another formula for small counts, with a bump in the error where they meet. Here the
 * empty registers are weighed by a series instead, and one formula serves every count.  (Ertl, 2017) */
#pragma once

#include "core/bitmaps/counters.h"
#include "core/hashing/probes.h"

enum { HLL_BITS = 6, HLL_RANKS = 1 << HLL_BITS };

struct hll {
    struct hashing hashing;
    unsigned precision;
    struct counters registers;
    uint64_t census[HLL_RANKS]; /* how many registers hold each rank */
};

/* `precision` is from 4 to 63. */
enum status hll_init(struct hll *sketch, unsigned precision, uint64_t seed);
void hll_destroy(struct hll *sketch);

/* Returns the key's hash and its register. */
struct probe hll_probe(const struct hll *sketch, struct key key);

/* Returns the position of the first one bit, counted from 1, after the bits that choose the register. */
unsigned hll_rank(uint64_t hash, unsigned precision);

void hll_add(struct hll *sketch, struct key key, struct trace *trace);
double hll_estimate(const struct hll *sketch);
/* The error is given as a share of the true count. */
double hll_standard_error(unsigned precision);

/* Makes `into` the sketch of the union. Both sketches must have the same precision and seed. */
void hll_merge(struct hll *into, const struct hll *other);

/* Fills an empty sketch from the bytes of its registers. It is STATUS_MALFORMED for a rank that no hash has. */
enum status hll_load(struct hll *sketch, const char *bytes);
