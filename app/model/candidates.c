#include "app/model/candidates.h"

#include "app/base/workers.h"
#include "app/model/overlap.h"

enum { QUEUED_PAIRS = 1 << 16, PAIRS_PER_ITEM = 128, FEWEST_TO_SORT_APART = 4096, MOST_BANDS_TOGETHER = 8 };

/* The memory for comparing two texts: the most that an overlap keeps, and what it needs for each byte of them.
 */
enum { OVERLAP_BYTES = 96 << 20, OVERLAP_PER_BYTE = 64 };

struct candidate {
    guint a, b;
    double exact;
};

/* A worker sorts a band, and lists its pairs if they are few. Otherwise the calling thread goes through them.
 */
struct band {
    struct lsh_entry *entries;
    GArray *pairs; /* of guint: each pair's two signatures */
    size_t most_pairs;
    bool is_listed;
};

struct visit {
    struct candidate_search search;
    struct task *task;
    struct error *error;
    unsigned first_band; /* of those being sorted */
    struct band bands[MOST_BANDS_TOGETHER];
    GArray *queue;             /* of struct candidate */
    size_t longest_text;       /* in the queue */
    struct overlap **overlaps; /* one for each worker, made when it is needed */
    double checked, queued;    /* how far through the bands each has come, from 0 to 1 */
};

static bool list_pair(void *context, size_t first, size_t second)
{
    struct band *band = context;

    return g_array_append_vals(band->pairs, (guint[]){(guint)first, (guint)second}, 2)->len / 2 <
           band->most_pairs;
}

static bool is_not_stopped(G_GNUC_UNUSED void *context, G_GNUC_UNUSED double fraction)
{
    return !should_stop();
}

static bool sort_band(void *context, size_t item, struct worker worker)
{
    struct visit *visit = context;
    const struct candidate_search *search = &visit->search;
    struct band *band = &visit->bands[item];
    unsigned number = visit->first_band + (unsigned)item;

    g_array_set_size(band->pairs, 0);
    lsh_fill_buckets(search->banding, number, search->signatures, search->count, band->entries);
    band->is_listed =
        !work_was_stopped() &&
        lsh_visit_candidates(search->banding, number, search->signatures, search->count, band->entries,
                             (struct lsh_visitor){list_pair, is_not_stopped, band});
    if (work_was_stopped())
        return fail_as_interrupted(worker.error);
    return true;
}

static bool compare_texts(void *context, size_t item, struct worker worker)
{
    const struct visit *visit = context;
    struct overlap **overlap = &visit->overlaps[worker.number];

    if (*overlap == NULL)
        *overlap = overlap_new(visit->search.corpus);
    for (size_t i = item * PAIRS_PER_ITEM; i < MIN((item + 1) * PAIRS_PER_ITEM, visit->queue->len); i++) {
        struct candidate *pair = &g_array_index(visit->queue, struct candidate, i);

        if (should_stop())
            return fail_as_interrupted(worker.error);
        if (!overlap_similarity(*overlap, pair->a, pair->b, &pair->exact, worker.error))
            return false;
    }
    return true;
}

/* The first half of the progress is for finding the candidates, and the second for checking them. */
static double progress_of(const struct visit *visit)
{
    return (visit->queued + visit->checked) / 2;
}

static bool check_queue(struct visit *visit)
{
    struct shared_work work = {compare_texts,
                               visit,
                               (visit->queue->len + PAIRS_PER_ITEM - 1) / PAIRS_PER_ITEM,
                               _("Checking candidates"),
                               progress_of(visit),
                               visit->queued,
                               OVERLAP_BYTES + OVERLAP_PER_BYTE * (double)visit->longest_text};

    if (!workers_run(work, visit->task, visit->error))
        return false;
    for (guint i = 0; i < visit->queue->len; i++) {
        struct candidate pair = g_array_index(visit->queue, struct candidate, i);

        if (!visit->search.take(visit->search.context, pair.a, pair.b, pair.exact))
            return false;
    }
    g_array_set_size(visit->queue, 0);
    visit->longest_text = 0;
    visit->checked = visit->queued;
    return true;
}

static bool enqueue(void *context, size_t first, size_t second)
{
    struct visit *visit = context;
    const struct candidate_search *search = &visit->search;
    struct candidate pair = {search->positions[first], search->positions[second]};

    if (should_stop())
        return fail_as_interrupted(visit->error);
    if (!search->is_wanted(search->context, pair.a, pair.b))
        return true;
    visit->longest_text = MAX(visit->longest_text, MAX(corpus_at(search->corpus, pair.a)->text.length,
                                                       corpus_at(search->corpus, pair.b)->text.length));
    return g_array_append_val(visit->queue, pair)->len < QUEUED_PAIRS || check_queue(visit);
}

static bool note_progress(void *context, double fraction)
{
    struct visit *visit = context;

    visit->queued = fraction;
    return task_continue(visit->task, _("Finding candidates"), progress_of(visit), 1, visit->error);
}

static bool enqueue_band(struct visit *visit, unsigned index)
{
    const struct candidate_search *search = &visit->search;
    const struct band *band = &visit->bands[index];

    if (!band->is_listed)
        return lsh_visit_candidates(search->banding, visit->first_band + index, search->signatures,
                                    search->count, band->entries,
                                    (struct lsh_visitor){enqueue, note_progress, visit});
    for (guint i = 0; i < band->pairs->len; i += 2)
        if (!enqueue(visit, g_array_index(band->pairs, guint, i), g_array_index(band->pairs, guint, i + 1)))
            return false;
    return true;
}

static bool visit_bands(struct visit *visit, unsigned together)
{
    const struct candidate_search *search = &visit->search;

    for (; visit->first_band < search->banding.bands; visit->first_band += together) {
        unsigned bands = MIN(together, search->banding.bands - visit->first_band);

        visit->queued = (double)visit->first_band / search->banding.bands;
        if (!workers_run((struct shared_work){sort_band, visit, bands, _("Finding candidates"),
                                              progress_of(visit), progress_of(visit)},
                         visit->task, visit->error))
            return false;
        for (unsigned i = 0; i < bands; i++)
            if (!enqueue_band(visit, i))
                return false;
    }
    visit->queued = 1;
    return check_queue(visit);
}

bool candidates_visit(struct candidate_search search, struct task *task, struct error *error)
{
    unsigned together = search.count < FEWEST_TO_SORT_APART ? 1 : MIN(workers_most(task), MOST_BANDS_TOGETHER);
    g_autofree struct lsh_entry *entries = g_try_malloc_n(search.count + 1, together * sizeof *entries);
    g_autofree struct overlap **overlaps = g_new0(struct overlap *, workers_most(task));
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(struct candidate));
    struct visit visit = {search, task, error, .queue = queue, .overlaps = overlaps};

    if (entries == NULL)
        return fail_for_memory(error);
    for (unsigned i = 0; i < together; i++)
        visit.bands[i] =
            (struct band){entries + i * search.count, g_array_new(FALSE, FALSE, sizeof(guint)), search.count};

    bool ok = visit_bands(&visit, together);

    for (unsigned i = 0; i < together; i++)
        g_array_unref(visit.bands[i].pairs);
    for (unsigned i = 0; i < workers_most(task); i++)
        g_clear_pointer(&overlaps[i], overlap_free);
    return ok;
}
