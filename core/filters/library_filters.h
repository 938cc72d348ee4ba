/* How three libraries size their Bloom filters. Each rounds in its own way, and two keep all of a key's bits in
 * one block, so the textbook's plan is not what they build. */
#pragma once

struct library_filter {
    double bytes;
    unsigned k;
    double rate; /* with n keys */
};

/* Guava takes the textbook's m and the nearest k, and rounds the bits up to 64-bit words. */
struct library_filter guava_filter(double n, double p);

/* RocksDB's default filter takes bits per key, from 1 to 100, and a key's bits are in one cache line. Some
 * lines get more than their share of keys, which costs more the lower the rate is. */
struct library_filter rocksdb_filter(double n, double bits_per_key);
/* The least bits per key, in tenths, that meet p; or 100 if none do. */
double rocksdb_least_bits(double n, double p);

/* Parquet's writers size a split-block filter as if it were a plain one with k = 8, and round up to a power of
 * two. */
struct library_filter parquet_filter(double n, double p);
