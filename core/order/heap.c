#include "core/order/heap.h"

#include <math.h>

/* Puts `value` in place of the root, and moves it down until neither child is smaller. */
static void sink(struct heap *heap, uint32_t value)
{
    size_t place = 0;

    for (size_t child = 1; child < heap->count; child = 2 * place + 1) {
        if (child + 1 < heap->count && heap->values[child + 1] < heap->values[child])
            child++;
        if (value <= heap->values[child])
            break;
        heap->values[place] = heap->values[child];
        place = child;
    }
    heap->values[place] = value;
}

/* Adds `value` as the last leaf, and moves it up until its parent is no larger. */
static void rise(struct heap *heap, uint32_t value)
{
    size_t place = heap->count++;

    for (; place > 0 && value < heap->values[(place - 1) / 2]; place = (place - 1) / 2)
        heap->values[place] = heap->values[(place - 1) / 2];
    heap->values[place] = value;
}

void heap_offer(struct heap *heap, uint32_t value)
{
    if (heap->count < heap->k)
        rise(heap, value);
    else if (value > heap->values[0])
        sink(heap, value);
    else
        return;
    heap->entered++;
}

uint32_t heap_take_least(struct heap *heap)
{
    uint32_t least = heap->values[0];

    heap->count--;
    sink(heap, heap->values[heap->count]);
    return least;
}

/* The sum of 1/i from k + 1 to n is close to ln((n + 1/2) / (k + 1/2)). */
double heap_expected_entries(double n, double k)
{
    return n <= k ? n : k + k * log((n + 0.5) / (k + 0.5));
}
