/* The pictures of a min-heap that keeps the largest integers of a stream. */
#pragma once

#include "views/report/widgets.h"

/* Four levels are drawn at most. The film shows the heap being filled, if it is that small, and then some more
 * values. */
enum { HEAP_PLACES_DRAWN = 15, OFFERS_WHEN_FULL = 10 };

struct heap_state {
    uint64_t read, count;
    int64_t top[HEAP_PLACES_DRAWN];
    bool has_next;
    int64_t next; /* the value that is offered to it next */
};

struct heap_picture {
    struct heap_state states[HEAP_PLACES_DRAWN + OFFERS_WHEN_FULL + 1]; /* each one value after the last */
    size_t state_count;
    struct heap_state end;
    uint64_t entered;
    struct point roots[64]; /* its root, against the number of values read */
    size_t root_count;
};

/* It also adds a frame for each state. */
void panels_of_heap(struct report *report, const struct heap_picture *picture);
