#include "core/order/selection.h"

#include <string.h>

void selection_count(struct selection *selection, const uint64_t *values, size_t n)
{
    unsigned shift = selection_shift(selection);

    for (size_t i = 0; i < n; i++) {
        uint64_t place = values[i] - selection->first; /* a smaller value wraps round, and is far too large */

        if (place >> selection->range_bits == 0)
            selection->counts[place >> shift]++;
    }
}

uint64_t selection_narrow(struct selection *selection, uint64_t rank)
{
    uint64_t bin = 0;

    while (rank > selection->counts[bin])
        rank -= selection->counts[bin++];
    selection->range_bits = selection_shift(selection);
    selection->first += bin << selection->range_bits;
    memset(selection->counts, 0, sizeof *selection->counts << selection->bin_bits);
    return rank;
}

unsigned selection_shift(const struct selection *selection)
{
    return selection->range_bits > selection->bin_bits ? selection->range_bits - selection->bin_bits : 0;
}

struct selection selection_begin(uint64_t *counts, unsigned bin_bits)
{
    memset(counts, 0, sizeof *counts << bin_bits);
    return (struct selection){0, 32, bin_bits, counts};
}
