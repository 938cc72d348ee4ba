/* Finds the value of one rank among 32-bit integers (core/order/selection.h). The input is read once, and the
 * later readings are of a copy on disk. */
#include "app/commands/jobs/feed.h"
#include "core/base/bit_length.h"
#include "core/order/selection.h"

#include <math.h>

enum { MOST_BIN_BITS = 16, LARGEST_BUFFER = 1 << 17 };

/* With no `from`, it reads the input, and copies it to `copy`. */
static bool count_values(struct job *job, struct selection *selection, const struct part *from,
                         struct part *copy)
{
    g_autoptr(Feed) feed = feed_open(job, from, 0, false);
    enum read_result result = READ_OK;
    struct keys keys;

    if (from == NULL)
        spill_begin(&job->spill, copy, 1, 0);
    job_note_memory(job, sizeof(uint64_t) << selection->bin_bits);
    while ((result = feed_next(feed, &keys)) == READ_OK) {
        selection_count(selection, keys.values, keys.count);
        for (size_t i = 0; from == NULL && i < keys.count; i++)
            if (!spill_value(&job->spill, 0, (uint32_t)keys.values[i], job->error))
                return false;
        if (from == NULL)
            job->figures.keys_spilled += keys.count * (31 / selection->bin_bits);
    }
    job->figures.passes++;
    return result == READ_END && spill_end(&job->spill, job->error);
}

static bool choose_rank(struct job *job)
{
    uint64_t n = job->figures.keys_read, rank = job->request.rank;

    /* The product is taken a hair lower, because 0.07 * 100 comes to just over 7. */
    job->figures.selection.rank =
        rank > 0 ? rank : (uint64_t)ceil(job->request.quantile * (double)n * (1 - 1e-15));
    if (n == 0)
        return FAIL(job->error, NOWHERE, ERROR_MISSING,
                    _("The input has no integers, so it has no median.\nCheck that it is the right file."));
    if (rank > n)
        return FAIL(job->error, job->request.rank_place, ERROR_RANGE,
                    _("There are only %s, so none has the rank %s.\nGive a rank= from 1 to %s."),
                    COUNTED(n, "%s integer", "%s integers"), SHOW_COUNT(rank), SHOW_COUNT(n));
    return true;
}

/* Keeps the bin that holds the rank, and the nearest bins on each side that are not empty. */
static void note_bins(struct narrowing *shown, const uint64_t *counts)
{
    uint64_t total = 0;

    for (uint64_t bin = 0; bin < shown->counters && shown->bin_count <= shown->wanted + BINS_EACH_SIDE; bin++) {
        bool is_before_rank = total < shown->rank;

        if (counts[bin] == 0)
            continue;
        if (is_before_rank && shown->bin_count > BINS_EACH_SIDE)
            memmove(shown->bins, shown->bins + 1, (size_t)--shown->bin_count * sizeof *shown->bins);
        if (is_before_rank)
            shown->wanted = shown->bin_count;
        total += counts[bin];
        shown->bins[shown->bin_count++] = (struct counted_bin){bin, counts[bin], total};
    }
}

static uint64_t narrow(struct job *job, struct selection *selection, uint64_t rank)
{
    struct selection_picture *picture = &job->figures.selection;
    struct narrowing *shown = &picture->narrowings[picture->narrowing_count++];
    unsigned shift = selection_shift(selection);
    *shown = (struct narrowing){.counters = (uint64_t)1 << (selection->range_bits - shift), .rank = rank};
    for (size_t bin = 0; bin < shown->counters; bin++)
        shown->keys += selection->counts[bin];
    note_bins(shown, selection->counts);
    rank = selection_narrow(selection, rank);
    shown->below = shown->rank - rank;
    shown->first = answers_integer(&job->answers, selection->first);
    shown->last = shown->first + (int64_t)(((uint64_t)1 << shift) - 1);
    return rank;
}

bool job_by_selection(struct job *job)
{
    uint64_t budget = job->figures.budget;
    unsigned bin_bits = MIN(bit_length(budget * 3 / 4 / sizeof(uint64_t)) - 1, MOST_BIN_BITS);
    g_autofree uint64_t *counts = g_new(uint64_t, (size_t)1 << bin_bits);
    struct selection selection = selection_begin(counts, bin_bits);
    struct part copy = {0};

    job->figures.method = BY_SELECTION;
    job->spill.buffer_bytes = (size_t)MIN(budget / 4, LARGEST_BUFFER);
    if (!count_values(job, &selection, NULL, &copy) || !choose_rank(job))
        return false;

    uint64_t rank = narrow(job, &selection, job->figures.selection.rank);

    while (!selection_is_done(&selection)) {
        if (!count_values(job, &selection, &copy, NULL))
            return false;
        rank = narrow(job, &selection, rank);
    }
    return answers_add_values(&job->answers, selection.first, &(uint32_t){0}, 1);
}
