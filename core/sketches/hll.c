#include "core/sketches/hll.h"

#include <math.h>

/* Keeps the larger of the register and `rank`, and returns what the register held before. */
static uint64_t raise_to(struct hll *sketch, uint64_t cell, uint64_t rank)
{
    uint64_t before = counters_get(&sketch->registers, cell);

    if (rank > before) {
        counters_put(&sketch->registers, cell, rank);
        sketch->census[before]--;
        sketch->census[rank]++;
    }
    return before;
}

void hll_add(struct hll *sketch, struct key key, struct trace *trace)
{
    struct probe probe = hll_probe(sketch, key);
    uint64_t rank = hll_rank(probe.hash, sketch->precision);
    uint64_t before = raise_to(sketch, probe.cell, rank);

    trace_write(trace, probe, before, rank > before ? rank : before);
    TRACE_LINE(trace, probe.hash, probe.cell, rank, before);
}

/* The number of registers is a power of two, so the first bits of the hash choose the register. */
struct probe hll_probe(const struct hll *sketch, struct key key)
{
    struct probes probes = probes_begin(&sketch->hashing, key);

    return probes_next(&probes);
}

/* A one bit is put after the last bit of the hash, so that a hash of all zeros also has a rank. */
unsigned hll_rank(uint64_t hash, unsigned precision)
{
    return 1 + (unsigned)__builtin_clzll(hash << precision | UINT64_C(1) << (precision - 1));
}

/* Ertl's sigma: x + x² + 2x⁴ + 4x⁸ + ..., for the share x of registers that are empty. */
static double weigh_empty(double x)
{
    enum { TERMS = 64 }; /* After this many squarings, any double below 1 is 0. */
    double sum = x;

    for (int i = 0; i < TERMS; i++) {
        x *= x;
        sum += ldexp(x, i);
    }
    return sum;
}

/* The estimate is m² / (2·ln 2 · the sum of 2^-rank over the registers). */
double hll_estimate(const struct hll *sketch)
{
    if (sketch->census[0] == sketch->registers.size)
        return 0;

    double m = (double)sketch->registers.size, share_empty = (double)sketch->census[0] / m;
    double sum = m * weigh_empty(share_empty);

    for (int rank = 1; rank < HLL_RANKS; rank++)
        sum += ldexp((double)sketch->census[rank], -rank);

    /* With few registers the estimate is too high: by a share of 0.5/m while they are empty, and by
     * Flajolet's 1.079/m when all are in use. */
    double bias = (0.5 + 0.579 * (1 - share_empty)) / m;

    return m * m / (2 * M_LN2 * sum) / (1 + bias);
}

void hll_merge(struct hll *into, const struct hll *other)
{
    for (uint64_t cell = 0; cell < into->registers.size; cell++)
        raise_to(into, cell, counters_get(&other->registers, cell));
}

double hll_standard_error(unsigned precision)
{
    return 1.04 / sqrt(exp2(precision));
}

/* Bookkeeping. */

enum status hll_init(struct hll *sketch, unsigned precision, uint64_t seed)
{
    uint64_t m = UINT64_C(1) << precision;

    *sketch = (struct hll){.hashing = hashing_mixed(m, 1, seed), .precision = precision, .census = {m}};
    return counters_init(&sketch->registers, m, HLL_BITS);
}

enum status hll_load(struct hll *sketch, const char *bytes)
{
    enum status status = counters_load(&sketch->registers, bytes);

    for (uint64_t cell = 0; status == STATUS_OK && cell < sketch->registers.size; cell++) {
        uint64_t rank = counters_get(&sketch->registers, cell);

        if (rank > hll_rank(0, sketch->precision))
            return STATUS_MALFORMED;
        sketch->census[0]--;
        sketch->census[rank]++;
    }
    return status;
}

void hll_destroy(struct hll *sketch)
{
    counters_destroy(&sketch->registers);
}
