#include "core/twobit.h"

enum { LOOKAHEAD = 16 };

enum status twobit_init(struct twobit *twobit, uint64_t size, const struct kernels *kernels)
{
    enum status more = bitmap_init(&twobit->more, size, kernels),
                once = bitmap_init(&twobit->once, size, kernels);

    return more != STATUS_OK ? more : once;
}

void twobit_destroy(struct twobit *twobit)
{
    bitmap_destroy(&twobit->more);
    bitmap_destroy(&twobit->once);
}

enum occurrences twobit_get(const struct twobit *twobit, uint64_t x, struct trace *trace)
{
    enum occurrences seen = 2 * bitmap_test(&twobit->more, x) + bitmap_test(&twobit->once, x);

    trace_read(trace, (struct probe){.hash = x, .cell = x}, seen);
    return seen;
}

void twobit_add(struct twobit *twobit, uint64_t x, struct trace *trace)
{
    enum occurrences before = twobit_get(twobit, x, NULL);

    if (before == SEEN_NEVER) {
        bitmap_set(&twobit->once, x);
    } else if (before == SEEN_ONCE) {
        bitmap_reset(&twobit->once, x);
        bitmap_set(&twobit->more, x);
    }
    trace_write(trace, (struct probe){.hash = x, .cell = x}, before,
                before == SEEN_NEVER ? SEEN_ONCE : SEEN_MORE);
}

void twobit_add_many(struct twobit *twobit, const uint64_t *values, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        if (i + LOOKAHEAD < n) {
            __builtin_prefetch(&twobit->more.words[values[i + LOOKAHEAD] / 64], 1);
            __builtin_prefetch(&twobit->once.words[values[i + LOOKAHEAD] / 64], 1);
        }
        twobit_add(twobit, values[i], NULL);
    }
}
