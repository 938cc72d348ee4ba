/* Finds the largest 32-bit integers with a heap (core/order/heap.h). */
#include "app/commands/jobs/feed.h"
#include "core/order/heap.h"

/* The picture gets the root each time that the number of values read has doubled. */
static void note_root(struct job *job, const struct heap *heap, uint64_t read)
{
    struct heap_picture *picture = &job->figures.heap;

    if (picture->root_count < G_N_ELEMENTS(picture->roots))
        picture->roots[picture->root_count++] =
            (struct point){(double)read, (double)answers_integer(&job->answers, heap->values[0])};
}

static struct heap_state state_of(const struct job *job, const struct heap *heap, uint64_t read)
{
    struct heap_state state = {read, heap->count};

    for (size_t i = 0; i < MIN(heap->count, HEAP_PLACES_DRAWN); i++)
        state.top[i] = answers_integer(&job->answers, heap->values[i]);
    return state;
}

/* A heap that is too large to be drawn whole is filmed from when it is full. */
static bool is_filmed(const struct heap *heap, uint64_t read)
{
    return read <= heap->k + OFFERS_WHEN_FULL && (read >= heap->k || heap->k <= HEAP_PLACES_DRAWN);
}

/* `next` is NULL at the end of the input. */
static void film(struct job *job, const struct heap *heap, uint64_t read, const uint64_t *next)
{
    struct heap_state *state = &job->figures.heap.states[job->figures.heap.state_count++];

    *state = state_of(job, heap, read);
    state->has_next = next != NULL;
    state->next = next != NULL ? answers_integer(&job->answers, *next) : 0;
}

static bool fill(struct job *job, struct heap *heap)
{
    g_autoptr(Feed) feed = feed_open(job, NULL, 0, false);
    enum read_result result = READ_OK;
    uint64_t read = 0, next_noted = heap->k;
    struct keys keys;

    while ((result = feed_next(feed, &keys)) == READ_OK) {
        for (size_t i = 0; i < keys.count; i++) {
            if (is_filmed(heap, read))
                film(job, heap, read, &keys.values[i]);
            heap_offer(heap, (uint32_t)keys.values[i]);
            if (++read == next_noted) {
                note_root(job, heap, read);
                next_noted *= 2;
            }
        }
        job_note_memory(job, heap->count * sizeof *heap->values);
    }
    if (is_filmed(heap, read))
        film(job, heap, read, NULL);
    job->figures.heap.end = state_of(job, heap, read);
    job->figures.heap.entered = heap->entered;
    if (read > heap->k && 2 * read != next_noted)
        note_root(job, heap, read);
    return result == READ_END;
}

bool job_by_heap(struct job *job)
{
    size_t k = (size_t)MIN(job->request.wanted, feed_most_keys(job, NULL));

    job->figures.method = BY_HEAP;
    if (!job_check_memory(job, (double)k * sizeof(uint32_t)))
        return false;

    g_autofree uint32_t *values = g_new(uint32_t, k);
    struct heap heap = {values, k};

    if (!fill(job, &heap))
        return false;
    job->figures.passes = 1;
    /* Each least value goes into the place that the heap has just given up, so the array ends up descending. */
    while (heap.count > 0) {
        uint32_t least = heap_take_least(&heap);

        values[heap.count] = least;
        if (heap.count % STREAM_BATCH == 0 && !job_continue(job))
            return false;
    }
    return answers_add_values(&job->answers, 0, values, (size_t)job->figures.heap.end.count);
}
