/* The k largest of a stream of integers, in room for only k.
 *
 * The largest so far are kept in a min-heap: a binary tree, stored level by level, in which no value is larger
 * than those below it. So the root is the least of those kept. A new value that does not beat the root is
 * dropped after one comparison. One that does takes the root's place, and sinks.  (Williams, CACM 1964) */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Set the first two fields, and leave the rest zero. The children of place i are 2i + 1 and 2i + 2. */
struct heap {
    uint32_t *values;
    size_t k, count;
    uint64_t entered; /* how many values have ever been in it */
};

void heap_offer(struct heap *heap, uint32_t value);

/* Removes the least value, and returns it. */
uint32_t heap_take_least(struct heap *heap);

/* The mean of `entered` for n different values in a random order. Value i enters with chance k / i. */
double heap_expected_entries(double n, double k);
