#include "core/bitmaps/roaring.h"

#include "core/base/cancel.h"

#include <stdlib.h>
#include <string.h>

static struct container *lookup(const struct roaring *set, uint32_t high);
static struct container *lookup_or_make(struct roaring *set, uint32_t high);
static void drop_container(struct roaring *set, uint32_t high);

bool roaring_contains(const struct roaring *set, uint32_t x, struct trace *trace)
{
    uint16_t high = x >> 16, low = x & 0xffff;
    TRACE_START(trace, x, high, low);
    const struct container *box = lookup(set, high);
    bool is_in = box != NULL && container_contains(box, low);

    trace_read(trace, (struct probe){ROARING_LOOK, x, x}, is_in);
    TRACE_LINE(trace, high, low, is_in);
    return is_in;
}

/* A change can make another form the smallest. */
static enum status choose_form(struct container *box, uint32_t x, bool is_in, struct trace *trace)
{
    enum container_form best = container_best_form(box);

    if (best == box->form)
        return STATUS_OK;
    TRACE_NEXT_LINE(trace, box->count, box->run_count);
    trace_read(trace, (struct probe){ROARING_CONVERT, box->form, x}, is_in);
    return container_convert(box, best);
}

enum status roaring_add(struct roaring *set, uint32_t x, struct trace *trace)
{
    uint16_t high = x >> 16, low = x & 0xffff;
    TRACE_START(trace, x, high, low);
    struct container *box = lookup_or_make(set, high);

    if (box == NULL)
        return STATUS_NO_MEMORY;

    bool was_in = container_contains(box, low);

    trace_read(trace, (struct probe){ROARING_FIND, x, x}, was_in);
    TRACE_LINE(trace, high, low, was_in);
    if (was_in)
        return STATUS_OK;
    TRACE_NEXT_LINE(trace, high, low);
    trace_write(trace, (struct probe){ROARING_LOOK, x, x}, 0, 1);
    if (container_flip(box, low, was_in) != STATUS_OK)
        return STATUS_NO_MEMORY;
    set->count++;
    return choose_form(box, x, true, trace);
}

enum status roaring_remove(struct roaring *set, uint32_t x, struct trace *trace)
{
    uint16_t high = x >> 16, low = x & 0xffff;
    TRACE_START(trace, x, high, low);
    struct container *box = lookup(set, high);
    bool was_in = box != NULL && container_contains(box, low);

    trace_read(trace, (struct probe){ROARING_FIND, x, x}, was_in);
    TRACE_LINE(trace, high, low, was_in);
    if (!was_in)
        return STATUS_OK;
    TRACE_NEXT_LINE(trace, high, low);
    trace_write(trace, (struct probe){ROARING_LOOK, x, x}, 1, 0);
    if (container_flip(box, low, was_in) != STATUS_OK)
        return STATUS_NO_MEMORY;
    set->count--;
    if (box->count > 0)
        return choose_form(box, x, false, trace);
    drop_container(set, high);
    return STATUS_OK;
}

/* Set algebra goes container by container, 64 values at a time, and skips the ranges that neither set has. */

static uint64_t combine_words(uint64_t a, uint64_t b, enum set_operation operation)
{
    switch (operation) {
    case SET_AND:
        return a & b;
    case SET_OR:
        return a | b;
    case SET_XOR:
        return a ^ b;
    default:
        return a & ~b;
    }
}

static enum status combine_containers(struct roaring *result, uint32_t high, const struct container *first,
                                      const struct container *second, enum set_operation operation)
{
    static const struct container EMPTY;
    uint64_t words[CONTAINER_WORDS], others[CONTAINER_WORDS], any = 0;

    if (combine_words(first != NULL, second != NULL, operation) == 0 && (first == NULL || second == NULL))
        return STATUS_OK;
    container_to_words(first != NULL ? first : &EMPTY, words);
    container_to_words(second != NULL ? second : &EMPTY, others);
    for (size_t i = 0; i < CONTAINER_WORDS; i++) {
        words[i] = combine_words(words[i], others[i], operation);
        any |= words[i];
    }
    return any != 0 ? roaring_add_container(result, high, words) : STATUS_OK;
}

enum status roaring_combine(struct roaring *set, const struct roaring *other, enum set_operation operation)
{
    struct roaring result = {0};
    enum status status = STATUS_OK;

    for (uint32_t high = 0;
         high < CONTAINER_VALUES && status == STATUS_OK && (high % 256 != 0 || !should_stop()); high++)
        status = combine_containers(&result, high, lookup(set, high), lookup(other, high), operation);
    roaring_destroy(set);
    *set = result;
    return status;
}

/* The list of containers. */

enum status roaring_add_container(struct roaring *set, uint32_t high, const uint64_t words[CONTAINER_WORDS])
{
    struct container *box = lookup_or_make(set, high);

    if (box == NULL || container_from_words(box, words) != STATUS_OK)
        return STATUS_NO_MEMORY;
    set->count += box->count;
    return STATUS_OK;
}

/* The high bits are all different, so entry i has at least i, which narrows the search in a crowded set. */
uint32_t roaring_find(const struct roaring *set, uint32_t high)
{
    uint32_t missing = CONTAINER_VALUES - set->size;
    uint32_t first = high > missing ? high - missing : 0, count = (high < set->size ? high : set->size) - first;

    while (count > 0) {
        uint32_t half = count / 2;
        bool is_below = set->entries[first + half].high < high;

        first += is_below ? half + 1 : 0;
        count = is_below ? count - half - 1 : half;
    }
    return first;
}

static struct container *lookup(const struct roaring *set, uint32_t high)
{
    uint32_t entry = roaring_find(set, high);

    return entry < set->size && set->entries[entry].high == high ? roaring_container(set, entry) : NULL;
}

void roaring_prefetch(const struct roaring *set, const uint64_t *values, size_t count)
{
    const struct container *boxes[ROARING_PREFETCHED];

    count = count < ROARING_PREFETCHED ? count : ROARING_PREFETCHED;
    for (size_t i = 0; i < count; i++) {
        boxes[i] = lookup(set, (uint32_t)(values[i] >> 16));
        __builtin_prefetch(boxes[i]);
    }
    for (size_t i = 0; i < count; i++)
        if (boxes[i] != NULL)
            __builtin_prefetch(boxes[i]->memory);
}

static enum status grow(struct roaring *set)
{
    uint32_t capacity = set->capacity > 0 ? 2 * set->capacity : 4;
    struct roaring_entry *entries = realloc(set->entries, capacity * sizeof *entries);

    if (entries == NULL)
        return STATUS_NO_MEMORY;
    set->entries = entries;

    struct container *containers = realloc(set->containers, capacity * sizeof *containers);

    if (containers == NULL)
        return STATUS_NO_MEMORY;
    set->containers = containers;
    set->capacity = capacity;
    return STATUS_OK;
}

static struct container *lookup_or_make(struct roaring *set, uint32_t high)
{
    uint32_t entry = roaring_find(set, high);

    if (entry < set->size && set->entries[entry].high == high)
        return roaring_container(set, entry);
    if (set->size == set->capacity && grow(set) != STATUS_OK)
        return NULL;
    memmove(set->entries + entry + 1, set->entries + entry, (set->size - entry) * sizeof *set->entries);
    set->entries[entry] = (struct roaring_entry){(uint16_t)high, (uint16_t)set->size};
    set->containers[set->size] = (struct container){.high = (uint16_t)high};
    return &set->containers[set->size++];
}

/* The last container takes the place that becomes free. */
static void drop_container(struct roaring *set, uint32_t high)
{
    uint32_t entry = roaring_find(set, high);
    uint16_t place = set->entries[entry].place;

    container_destroy(&set->containers[place]);
    set->containers[place] = set->containers[set->size - 1];
    set->entries[roaring_find(set, set->containers[place].high)].place = place;
    memmove(set->entries + entry, set->entries + entry + 1, (--set->size - entry) * sizeof *set->entries);
}

uint64_t roaring_count(const struct roaring *set, uint64_t from, uint64_t to)
{
    uint64_t count = 0;

    for (uint32_t i = roaring_find(set, (uint32_t)(from >> 16));
         i < set->size && (uint64_t)set->entries[i].high << 16 < to; i++) {
        uint64_t start = (uint64_t)set->entries[i].high << 16;

        count +=
            container_count_below(roaring_container(set, i),
                                  to - start < CONTAINER_VALUES ? (uint32_t)(to - start) : CONTAINER_VALUES) -
            container_count_below(roaring_container(set, i), from > start ? (uint32_t)(from - start) : 0);
    }
    return count;
}

uint64_t roaring_next(const struct roaring *set, uint64_t from)
{
    for (uint32_t i = roaring_find(set, (uint32_t)(from >> 16)); i < set->size; i++) {
        uint64_t start = (uint64_t)set->entries[i].high << 16;
        uint32_t low = container_next(roaring_container(set, i), from > start ? (uint32_t)(from - start) : 0);

        if (low < CONTAINER_VALUES)
            return start + low;
    }
    return UINT64_C(1) << 32;
}

uint64_t roaring_end(const struct roaring *set)
{
    if (set->size == 0)
        return 0;

    const struct container *last = roaring_container(set, set->size - 1);
    uint32_t end = 0;

    for (uint32_t step = CONTAINER_VALUES; step > 0; step /= 2)
        if (end + step <= CONTAINER_VALUES && container_next(last, end + step - 1) < CONTAINER_VALUES)
            end += step;
    return ((uint64_t)last->high << 16) + end;
}

void roaring_destroy(struct roaring *set)
{
    for (uint32_t i = 0; i < set->size; i++)
        container_destroy(&set->containers[i]);
    free(set->entries);
    free(set->containers);
}
