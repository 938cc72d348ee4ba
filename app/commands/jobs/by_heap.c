/* Finds the largest 32-bit integers with a heap (core/order/heap.h). */
#include "app/commands/jobs/feed.h"
#include "core/order/heap.h"

/* The picture gets the root each time that the number of values read has doubled. */
static void note_root(struct job *job, const struct heap *heap, uint64_t read)
{
    struct order_picture *order = &job->figures.order;

    if (order->root_count < G_N_ELEMENTS(order->roots))
        order->roots[order->root_count++] =
            (struct point){(double)read, (double)answers_integer(&job->answers, heap->values[0])};
}

static bool fill(struct job *job, struct heap *heap)
{
    g_autoptr(Feed) feed = feed_open(job, NULL, 0, false);
    enum read_result result = READ_OK;
    uint64_t read = 0, next_noted = heap->k;
    struct keys keys;

    while ((result = feed_next(feed, &keys)) == READ_OK) {
        for (size_t i = 0; i < keys.count; i++) {
            heap_offer(heap, (uint32_t)keys.values[i]);
            if (++read == next_noted) {
                note_root(job, heap, read);
                next_noted *= 2;
            }
        }
        job_note_memory(job, heap->count * sizeof *heap->values);
    }
    if (read > heap->k && 2 * read != next_noted)
        note_root(job, heap, read);
    return result == READ_END;
}

bool job_by_heap(struct job *job)
{
    struct order_picture *order = &job->figures.order;
    size_t k = (size_t)MIN(job->request.wanted, feed_most_keys(job, NULL));

    job->figures.method = BY_HEAP;
    if (!job_check_memory(job, (double)k * sizeof(uint32_t)))
        return false;

    g_autofree uint32_t *values = g_new(uint32_t, k);
    struct heap heap = {values, k};

    if (!fill(job, &heap))
        return false;
    job->figures.passes = 1;
    order->heap_count = heap.count;
    order->entered = heap.entered;
    for (size_t i = 0; i < MIN(heap.count, G_N_ELEMENTS(order->heap_top)); i++)
        order->heap_top[i] = answers_integer(&job->answers, values[i]);

    /* Each least value goes into the place that the heap has just given up, so the array ends up descending. */
    while (heap.count > 0) {
        uint32_t least = heap_take_least(&heap);

        values[heap.count] = least;
        if (heap.count % STREAM_BATCH == 0 && !job_continue(job))
            return false;
    }
    return answers_add_values(&job->answers, 0, values, (size_t)order->heap_count);
}
