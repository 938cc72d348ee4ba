/* Answers by sorting all of the 32-bit integers, when the answer itself is too large for the memory. */
#include "app/commands/jobs/feed.h"

/* Where the budget is less than the least that a sorter needs, the answers' room makes up the rest. */
static struct sorter *new_sorter(struct job *job, uint64_t memory)
{
    return sorter_new(MAX(memory, LEAST_SORTER), false, job->request.folder, job->task, job->error);
}

static void note_sorter(struct job *job, const struct sorter *sorter)
{
    struct sort_picture figures = sorter_figures(sorter);

    job->figures.passes += 1 + figures.rounds;
    job_note_memory(job, MIN(job->figures.memory + figures.memory_bytes, job->memory));
    job_note_sort(job, figures, _("by value"));
}

/* Each value is sorted XOR this, which turns the order round for `largest`. */
static uint32_t order_mask(const struct job *job)
{
    return job->request.top > 0 ? 0 : UINT32_MAX;
}

static struct shown name_value(struct record record, const void *context)
{
    const struct job *job = context;

    return value_show(value_integer(answers_integer(&job->answers, record.order ^ order_mask(job))));
}

static bool sort_input(struct job *job, struct sorter *sorter)
{
    uint32_t mask = order_mask(job);
    g_autoptr(Feed) feed = feed_open(job, NULL, 0, false);
    enum read_result result = READ_OK;
    struct keys keys;

    while ((result = feed_next(feed, &keys)) == READ_OK)
        for (size_t i = 0; i < keys.count; i++)
            if (!sorter_add_order(sorter, keys.values[i] ^ mask))
                return false;
    return result == READ_END && sorter_finish(sorter, (struct record_namer){name_value, job});
}

static bool give_largest(struct job *job, struct sorter *sorter)
{
    uint32_t batch[STREAM_BATCH];
    struct record record;

    for (size_t count = STREAM_BATCH; count == STREAM_BATCH;) {
        uint64_t wanted = MIN(job->request.wanted - job->answers.count, STREAM_BATCH);

        for (count = 0; count < wanted && sorter_next(sorter, &record); count++)
            batch[count] = ~(uint32_t)record.order;
        if (sorter_has_failed(sorter) || !job_continue(job) ||
            !answers_add_values(&job->answers, 0, batch, count))
            return false;
    }
    return true;
}

/* Equal values are now next to each other, so counting them takes no memory. */
static bool give_counts(struct job *job, struct sorter *sorter)
{
    struct record record = {0};
    bool has_more = sorter_next(sorter, &record);

    while (has_more) {
        uint64_t value = record.order, count = 0;

        for (; has_more && record.order == value; count++)
            has_more = sorter_next(sorter, &record);
        if (!answers_add_counted_value(&job->answers, (uint32_t)value, count))
            return false;
    }
    return !sorter_has_failed(sorter);
}

bool job_by_sorting(struct job *job)
{
    bool is_ranked = job->request.top > 0;
    g_autoptr(Sorter) sorter = new_sorter(job, job->memory);

    job->figures.method = BY_SORTING;
    if (!sort_input(job, sorter) || !(is_ranked ? give_counts : give_largest)(job, sorter))
        return false;
    note_sorter(job, sorter);
    return true;
}
