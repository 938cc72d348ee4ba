#include "core/filters/library_filters.h"

#include "core/filters/bloom_theory.h"
#include "core/filters/splitblock.h"
#include "core/statistics/statistics.h"

#include <math.h>

enum {
    LINE_BYTES = 64,
    LINE_BITS = 8 * LINE_BYTES,
    TRAILER_BYTES = 5,
    MOST_BITS_PER_KEY = 100,
    BLOCK_BYTES = 32
};

struct library_filter guava_filter(double n, double p)
{
    double bits = floor(-n * log(p) / (log(2) * log(2))), k = fmax(round(-log2(p)), 1);
    double bytes = 8 * fmax(ceil(bits / 64), 1);

    return (struct library_filter){bytes, (unsigned)k, bloom_rate_approximate(8 * bytes, k, n)};
}

/* RocksDB chose these by experiment. With at most the ith number of bits per key, it makes i probes. */
static unsigned rocksdb_probes(double bits_per_key)
{
    static const double MOST_BITS[] = {2.08,  3.58,   5.1,   6.64, 8.3,    10.07,
                                       11.72, 14.001, 16.05, 18.3, 22.001, 25.501};

    for (unsigned i = 0; i < sizeof MOST_BITS / sizeof *MOST_BITS; i++)
        if (bits_per_key <= MOST_BITS[i])
            return i + 1;
    return (unsigned)fmin(ceil(bits_per_key / 2) - 2, 24);
}

/* A line with j keys is a small plain filter, and j follows Poisson's law. */
struct library_filter rocksdb_filter(double n, double bits_per_key)
{
    double lines = ceil(n * round(1000 * bits_per_key) / (1000.0 * LINE_BITS)), mean = n / lines, rate = 0;
    double most_keys = mean + 10 * sqrt(mean) + 40;
    unsigned k = rocksdb_probes(bits_per_key);

    for (uint64_t j = 1; (double)j < most_keys; j++)
        rate += poisson(j, mean) * bloom_rate_classic(LINE_BITS, k, (double)j);
    return (struct library_filter){lines * LINE_BYTES + TRAILER_BYTES, k, rate};
}

double rocksdb_least_bits(double n, double p)
{
    unsigned tenths = 10;

    while (tenths < 10 * MOST_BITS_PER_KEY && rocksdb_filter(n, tenths / 10.0).rate > p)
        tenths++;
    return tenths / 10.0;
}

struct library_filter parquet_filter(double n, double p)
{
    double k = SPLITBLOCK_WORDS, bits = -k * n / log1p(-pow(p, 1 / k));
    double bytes = exp2(ceil(log2(fmax(floor(bits / 8), BLOCK_BYTES))));

    return (struct library_filter){bytes, SPLITBLOCK_WORDS, splitblock_rate(bytes / BLOCK_BYTES, n)};
}
