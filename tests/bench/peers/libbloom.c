/* libbloom's side of the filter race. It has one layout, and is sized by its error rate. */
#include "tests/bench/peers/filter.h"

#include <bloom.h>
#include <math.h>
#include <stdlib.h>

void *filter_make(int is_split, uint64_t n)
{
    struct bloom *filter = malloc(sizeof *filter);

    if (is_split || bloom_init(filter, (int)n, exp(-BITS_PER_KEY * M_LN2 * M_LN2)) != 0) {
        free(filter);
        return NULL;
    }
    for (uint64_t key = 0; key < n; key++)
        bloom_add(filter, &key, sizeof key);
    return filter;
}

void filter_free(int is_split, void *filter)
{
    (void)is_split;
    bloom_free(filter);
    free(filter);
}

size_t filter_count(int is_split, void *filter, const uint64_t *keys, size_t n)
{
    size_t maybes = 0;

    (void)is_split;
    for (size_t i = 0; i < n; i++)
        maybes += bloom_check(filter, &keys[i], sizeof *keys) == 1;
    return maybes;
}
