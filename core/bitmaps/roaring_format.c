/* Roaring's portable format. Every number is little-endian.
 *
 *     a cookie and the number of containers; if any has runs, a bit for each that says which
 *     for each container, its high bits and its count less one, in 16 bits each
 *     for each, where it starts, in 32 bits; this is left out if there are runs and fewer than four containers
 *     the containers; a run is its first value and its length less one
 *
 * (github.com/RoaringBitmap/RoaringFormatSpec) */
#include "core/bitmaps/roaring.h"

#include "core/base/cancel.h"

#include <math.h>
#include <string.h>

enum { COOKIE_WITHOUT_RUNS = 12346, COOKIE_WITH_RUNS = 12347, FEWEST_WITH_OFFSETS = 4 };

static bool has_runs(const struct roaring *set)
{
    for (uint32_t i = 0; i < set->size; i++)
        if (set->containers[i].form == FORM_RUNS)
            return true;
    return false;
}

static bool has_offsets(const struct roaring *set)
{
    return set->size >= FEWEST_WITH_OFFSETS || !has_runs(set);
}

static uint64_t header_bytes(const struct roaring *set)
{
    return (has_runs(set) ? 4 + (set->size + 7) / 8 : 8) + (uint64_t)set->size * (has_offsets(set) ? 8 : 4);
}

static uint32_t bytes_of(const struct container *container)
{
    return container_bytes(container->form, container->count, container->run_count);
}

uint64_t roaring_bytes(const struct roaring *set)
{
    uint64_t bytes = header_bytes(set);

    for (uint32_t i = 0; i < set->size; i++)
        bytes += bytes_of(&set->containers[i]);
    return bytes;
}

static unsigned char *put(unsigned char *at, uint64_t number, unsigned bytes)
{
    for (unsigned i = 0; i < bytes; i++)
        *at++ = (unsigned char)(number >> 8 * i);
    return at;
}

static unsigned char *put_cookie(unsigned char *at, const struct roaring *set)
{
    if (!has_runs(set))
        return put(put(at, COOKIE_WITHOUT_RUNS, 4), set->size, 4);
    at = memset(put(put(at, COOKIE_WITH_RUNS, 2), set->size - 1, 2), 0, (set->size + 7) / 8);
    for (uint32_t i = 0; i < set->size; i++)
        at[i / 8] |= (unsigned char)((roaring_container(set, i)->form == FORM_RUNS) << i % 8);
    return at + (set->size + 7) / 8;
}

static unsigned char *put_container(unsigned char *at, const struct container *container)
{
    for (uint32_t i = 0; container->form == FORM_ARRAY && i < container->count; i++)
        at = put(at, container->values[i], 2);
    for (uint32_t i = 0; container->form == FORM_BITMAP && i < CONTAINER_WORDS; i++)
        at = put(at, container->words[i], 8);
    if (container->form != FORM_RUNS)
        return at;
    at = put(at, container->run_count, 2);
    for (const struct run_of_values *run = container->runs; run < container->runs + container->run_count; run++)
        at = put(put(at, run->first, 2), (uint16_t)(run->last - run->first), 2);
    return at;
}

void roaring_write(const struct roaring *set, unsigned char *bytes)
{
    unsigned char *at = put_cookie(bytes, set);
    uint64_t offset = header_bytes(set);
    bool lists_offsets = has_offsets(set);

    for (uint32_t i = 0; i < set->size; i++)
        at = put(put(at, set->entries[i].high, 2), roaring_container(set, i)->count - 1, 2);
    for (uint32_t i = 0; lists_offsets && i < set->size; offset += bytes_of(roaring_container(set, i++)))
        at = put(at, offset, 4);
    for (uint32_t i = 0; i < set->size; i++)
        at = put_container(at, roaring_container(set, i));
}

/* Reading. */

struct cursor {
    const unsigned char *bytes;
    uint64_t at, length; /* `at` goes past the length if the bytes are cut short */
};

static uint64_t take(struct cursor *cursor, unsigned bytes)
{
    uint64_t number = 0;

    for (unsigned i = 0; i < bytes; i++, cursor->at++)
        number |= (uint64_t)(cursor->at < cursor->length ? cursor->bytes[cursor->at] : 0) << 8 * i;
    return number;
}

/* Returns false if the values do not ascend, or are not `count` in all. */
static bool take_container(struct cursor *cursor, bool is_runs, uint32_t count, uint64_t words[CONTAINER_WORDS])
{
    uint64_t found = 0;

    memset(words, 0, BITMAP_CONTAINER_BYTES);
    if (!is_runs && 2 * count > BITMAP_CONTAINER_BYTES) {
        for (uint32_t i = 0; i < CONTAINER_WORDS; i++)
            found += (uint64_t)__builtin_popcountll(words[i] = take(cursor, 8));
        return found == count;
    }
    /* An array is read as runs of one value each. */
    for (uint64_t runs = is_runs ? take(cursor, 2) : count, end = 0; runs > 0; runs--) {
        uint64_t first = take(cursor, 2);

        if (first < end)
            return false;
        end = first + 1 + (is_runs ? take(cursor, 2) : 0);
        if (end > CONTAINER_VALUES)
            return false;
        found += end - first;
        for (uint64_t bits = 0; first < end; first += bits) {
            bits = end - first < 64 - first % 64 ? end - first : 64 - first % 64;
            words[first / 64] |= UINT64_MAX >> (64 - bits) << first % 64;
        }
    }
    return found == count;
}

enum status roaring_read(struct roaring *set, const unsigned char *bytes, size_t length)
{
    struct cursor header = {bytes, 0, length};
    uint64_t cookie = take(&header, 4), words[CONTAINER_WORDS];
    bool may_have_runs = (cookie & 0xffff) == COOKIE_WITH_RUNS;
    uint64_t size = may_have_runs ? (cookie >> 16) + 1 : take(&header, 4);

    header.at += may_have_runs ? (size + 7) / 8 : 0;

    struct cursor body = {bytes, header.at + size * (!may_have_runs || size >= FEWEST_WITH_OFFSETS ? 8 : 4),
                          length};

    if ((!may_have_runs && cookie != COOKIE_WITHOUT_RUNS) || body.at > length)
        return STATUS_MALFORMED;
    for (uint32_t i = 0; i < size; i++) {
        uint32_t high = (uint32_t)take(&header, 2), count = (uint32_t)take(&header, 2) + 1;
        bool is_runs = may_have_runs && (bytes[4 + i / 8] >> i % 8 & 1) != 0;

        if ((i > 0 && high <= set->entries[i - 1].high) || !take_container(&body, is_runs, count, words) ||
            body.at > length)
            return STATUS_MALFORMED;
        if (roaring_add_container(set, high, words) != STATUS_OK)
            return STATUS_NO_MEMORY;
        if (should_stop())
            return STATUS_STOPPED;
    }
    return body.at == length ? STATUS_OK : STATUS_MALFORMED;
}

/* Theory. */

/* A container of k values among `width` has about k(width - k + 1)/width runs. It also takes 8 bytes of header.
 */
static double bytes_with(double k, double width)
{
    return 8 + fmin(fmin(2 * k, BITMAP_CONTAINER_BYTES), 2 + 4 * k * (width - k + 1) / width);
}

/* The number of values in a range of `width` is taken to be binomial. */
static double mean_bytes(double width, double density)
{
    double mean = width * density, reach = 8 * sqrt(mean * (1 - density)) + 8, sum = 0;

    if (density >= 1)
        return bytes_with(width, width);
    for (int k = (int)fmax(mean - reach, 1); k <= (int)fmin(mean + reach, width); k++)
        sum += bytes_with(k, width) * exp(lgamma(width + 1) - lgamma(k + 1) - lgamma(width - k + 1) +
                                          k * log(density) + (width - k) * log1p(-density));
    return sum;
}

double roaring_bytes_in_theory(double n, double m)
{
    double whole = floor(m / CONTAINER_VALUES), rest = m - whole * CONTAINER_VALUES;

    if (n <= 0 || n > m)
        return n > m ? NAN : 8;
    if (m <= CONTAINER_VALUES)
        return 8 + bytes_with(n, m);
    return 8 + whole * mean_bytes(CONTAINER_VALUES, n / m) + (rest > 0 ? mean_bytes(rest, n / m) : 0);
}
