/* Roaring bitmap: an exact set of 32-bit integers that is small whether they are sparse, dense or in long runs.
 *
 * A plain bitmap of all 2^32 values takes 512 MiB, however few are in it. Roaring cuts each value in two. The
 * high 16 bits choose a container, which exists only if it has values, and the low 16 bits are stored in it.
 * Each container takes the form that suits its own values: see container.h. (Chambi, Lemire, Kaser and Godin,
 * 2016; Lemire, Ssi-Yan-Kai and Kaser, 2016. Their libraries look for runs only when asked. Here the form is
 * always the smallest.) */
#pragma once

#include "core/base/trace.h"
#include "core/bitmaps/bitmap.h"
#include "core/bitmaps/container.h"

/* The index of a step's probe. Its cell is the whole value. */
enum roaring_step { ROARING_FIND, ROARING_LOOK, ROARING_CONVERT };

struct roaring_entry {
    uint16_t high, place; /* `place` is an index into the containers */
};

/* A zeroed struct is an empty set. */
struct roaring {
    struct roaring_entry *entries; /* in order of `high` */
    struct container *containers;  /* in no order */
    uint32_t size, capacity;       /* of both */
    uint64_t count;
};

void roaring_destroy(struct roaring *set);

/* The first entry whose high bits are not below `high`, or the size if there is none. */
uint32_t roaring_find(const struct roaring *set, uint32_t high);

static inline struct container *roaring_container(const struct roaring *set, uint32_t entry)
{
    return &set->containers[set->entries[entry].place];
}

bool roaring_contains(const struct roaring *set, uint32_t x, struct trace *trace);

/* If one of these fails, the set can only be destroyed. */
enum status roaring_add(struct roaring *set, uint32_t x, struct trace *trace);
enum status roaring_remove(struct roaring *set, uint32_t x, struct trace *trace);
enum status roaring_combine(struct roaring *set, const struct roaring *other, enum set_operation operation);

/* Adds a container, from a bit for each of its values. It has at least one, and the set has none with these
 * high bits. */
enum status roaring_add_container(struct roaring *set, uint32_t high, const uint64_t words[CONTAINER_WORDS]);

/* Fetches into the cache the containers of the first ROARING_PREFETCHED of these values. */
enum { ROARING_PREFETCHED = 32 };
void roaring_prefetch(const struct roaring *set, const uint64_t *values, size_t count);

/* The number of values from `from` up to, but not including, `to`. */
uint64_t roaring_count(const struct roaring *set, uint64_t from, uint64_t to);
/* The least value from `from` on, or 2^32 if there is none. */
uint64_t roaring_next(const struct roaring *set, uint64_t from);
/* One more than the greatest value, or 0. */
uint64_t roaring_end(const struct roaring *set);

/* The portable format, which the Roaring libraries share. See roaring_format.c. */

uint64_t roaring_bytes(const struct roaring *set);
void roaring_write(const struct roaring *set, unsigned char *bytes);
/* Fills an empty set. If it fails, the set can only be destroyed. */
enum status roaring_read(struct roaring *set, const unsigned char *bytes, size_t length);

/* The mean size in that format of n different values, drawn at random from those below m. */
double roaring_bytes_in_theory(double n, double m);
