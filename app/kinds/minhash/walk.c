#include "app/kinds/minhash/walk.h"

#include "app/kinds/minhash/comparison.h"
#include "core/similarity/minhash.h"
#include "views/kinds/signing.h"

enum { MOST_STEPS = 1000 };

static int compare_rows(const void *left, const void *right)
{
    int64_t a = formula_argument(((const struct walk_row *)left)->element),
            b = formula_argument(((const struct walk_row *)right)->element);

    return (a > b) - (a < b);
}

static bool gather_rows_of_set(const struct minhash *minhash, struct walk *walk, size_t set,
                               struct keyset *seen)
{
    const struct shingles *shingles = &walk->sides[set].shingles;

    for (size_t i = 0; i < shingles->count; i++) {
        struct walk_row fresh = {shingles->items[i]};
        size_t row = 0;

        if (keyset_insert_many(seen, &fresh.element, 1, &row) != STATUS_OK || should_stop_at(i))
            return false;
        if (row == walk->rows->len) {
            minhash_ranks(minhash, fresh.element, walk->first_slot, walk->slots, fresh.ranks);
            g_array_append_val(walk->rows, fresh);
        }
        g_array_index(walk->rows, struct walk_row, row).sets |= 1U << set;
    }
    return true;
}

/* Each different element gets one row, in the order in which the elements first occur. */
static bool gather_rows(const struct minhash *minhash, struct walk *walk)
{
    struct keyset seen = {0};
    bool ok = true;

    for (size_t set = 0; set < walk->side_count && ok; set++)
        ok = gather_rows_of_set(minhash, walk, set, &seen);
    keyset_destroy(&seen);
    return ok;
}

static bool walk_open(const struct pane *pane, bool as_matrix, struct walk *walk, struct error *error)
{
    const struct minhash *minhash = object_state(pane->object);
    const struct corpus *corpus = object_corpus(pane->object);
    struct playback playback = pane_playback(pane);
    size_t first = pane->viewport.first < minhash->k ? (size_t)pane->viewport.first : 0;
    size_t sets = as_matrix ? MIN(corpus_count(corpus), WALK_SETS) : 1;

    *walk = (struct walk){.shingling = corpus_rules(corpus).shingling,
                          .rows = g_array_new(FALSE, FALSE, sizeof(struct walk_row)),
                          .k = minhash->k,
                          .first_slot = first,
                          .slots = MIN(minhash->k - first, WALK_SLOTS),
                          .rank_limit = rank_limit_of(minhash)};
    for (size_t i = 0; i < sets; i++) {
        const struct document *document = as_matrix ? corpus_at(corpus, i) : pane_pair(pane).second;

        if (!side_open(&walk->sides[walk->side_count++], pane->object, document, error))
            return false;
    }
    if (!gather_rows(minhash, walk))
        return fail_for_memory(error);
    if (!as_matrix && pane_pair(pane).first != NULL && pane_pair(pane).first != pane_pair(pane).second) {
        walk->other_name = pane_pair(pane).first->name;
        walk->other_signature = pane_pair(pane).first->signature;
    }
    if (as_matrix && minhash_ranks_integers(minhash))
        g_array_sort(walk->rows, compare_rows);
    walk->shown = playback_is_at_end(&playback) ? walk->rows->len : playback.shown;
    return true;
}

static void walk_close(struct walk *walk)
{
    for (size_t i = 0; i < walk->side_count; i++)
        side_close(&walk->sides[i]);
    g_array_unref(walk->rows);
}

bool walk_draw(const struct pane *pane, bool as_matrix, struct report *report, struct error *error)
{
    struct walk walk;

    if (!walk_open(pane, as_matrix, &walk, error)) {
        walk_close(&walk);
        return false;
    }
    if (as_matrix)
        view_matrix(report, &walk);
    else
        view_signing(report, &walk);
    walk_close(&walk);
    return true;
}

/* Adds the element to the signature, and returns the number of slots that were lowered. */
static uint64_t lower_slots(const struct minhash *minhash, uint64_t *signature, struct key element,
                            struct trace *trace)
{
    g_autofree uint64_t *before = g_memdup2(signature, minhash->k * sizeof *signature);
    uint64_t lowered = 0;

    minhash_add_one(minhash, signature, element, hash_key(minhash->hasher, element), trace);
    for (size_t j = 0; j < minhash->k; j++)
        lowered += signature[j] < before[j];
    return lowered;
}

/* `example` becomes the first write to a slot in view, or else the first read of one. */
static void choose_example(const struct trace *slots, const struct walk *walk, struct step *example)
{
    for (size_t i = 0; i < slots->count; i++) {
        const struct step *step = &slots->steps[i];

        if (step->probe.cell < walk->first_slot || step->probe.cell >= walk->first_slot + walk->slots)
            continue;
        if (example->line.site == NULL || (step->action == ACTION_WRITE && example->action == ACTION_READ))
            *example = *step;
    }
}

/* A row is one step, however many slots it changes. It takes its line of code from one slot in view, so the
 * slots after those are not traced. */
static void trace_rows(const struct minhash *minhash, const struct walk *walk, struct operation_trace *trace)
{
    size_t k = minhash->k, most_steps = 2 * (walk->first_slot + walk->slots);
    g_autofree uint64_t *signatures = g_new(uint64_t, WALK_SETS * k);
    g_autofree struct step *steps = g_new(struct step, most_steps);

    for (size_t set = 0; set < walk->side_count; set++)
        minhash_clear(minhash, signatures + set * k);
    for (guint i = 0; i < MIN(walk->rows->len, MOST_STEPS) && !should_stop(); i++) {
        const struct walk_row *row = &g_array_index(walk->rows, struct walk_row, i);
        struct step step = {ACTION_WRITE, {.cell = i}}, example = {0};

        for (size_t set = 0; set < walk->side_count; set++) {
            struct trace slots = {steps, 0, most_steps};

            if ((row->sets >> set & 1) != 0)
                step.after += lower_slots(minhash, signatures + set * k, row->element, &slots);
            choose_example(&slots, walk, &example);
        }
        step.line = example.line;
        operation_trace_append(trace, row->element, (struct key_trace){0}, &step, 1);
    }
}

void walk_through_rows(struct pane *pane, bool as_matrix)
{
    struct error ignored = {0}; /* Drawing the picture reports it. */
    struct walk walk;

    if (walk_open(pane, as_matrix, &walk, &ignored))
        trace_rows(object_state(pane->object), &walk, pane_begin_walkthrough(pane));
    if (work_was_stopped())
        pane_end_walkthrough(pane);
    error_clear(&ignored);
    walk_close(&walk);
}
