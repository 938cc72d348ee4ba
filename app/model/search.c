#include "app/model/search.h"

#include "app/model/candidates.h"
#include "core/order/radix_sort.h"

/* Pairs are sorted and written this many at a time. */
enum { PENDING_PAIRS = 1 << 20 };

#define NO_TWIN G_MAXUINT

/* Documents with the very same text are twins. Only the first of them is banded and checked, for them all. */
struct work {
    struct search *search;
    const uint64_t **signatures; /* of the first twins */
    guint *firsts, *next_twin, *twin_count;
    size_t count;
    GArray *pending;
    GArray
        *links; /* of uint64_t: the later of a pair in the upper half, and the earlier in the lower; or NULL */
};

double pair_estimate(const struct corpus *corpus, struct pair pair)
{
    return corpus_estimate(corpus,
                           (struct document_pair){corpus_at(corpus, pair.a), corpus_at(corpus, pair.b)});
}

static int compare_pairs(const void *left, const void *right)
{
    const struct pair *p = left, *q = right;

    if (p->distance != q->distance)
        return p->distance < q->distance ? -1 : 1;
    if (p->exact != q->exact)
        return p->exact > q->exact ? -1 : 1;
    if (p->a != q->a)
        return p->a < q->a ? -1 : 1;
    return (p->b > q->b) - (p->b < q->b);
}

static bool flush(struct work *work)
{
    struct search *search = work->search;

    g_array_sort(work->pending, compare_pairs);
    for (guint i = 0; i < work->pending->len && search->output != NULL; i++) {
        struct pair pair = g_array_index(work->pending, struct pair, i);
        struct value row[] = {value_text(corpus_at(search->corpus, pair.a)->name),
                              value_text(corpus_at(search->corpus, pair.b)->name),
                              value_real(pair_estimate(search->corpus, pair)), value_real(pair.exact),
                              value_count(pair.distance)};

        if (!output_row(search->output, row, G_N_ELEMENTS(row) - (search->setting.blocks == 0), search->error))
            return false;
    }
    g_array_append_vals(search->best, work->pending->data, MIN(work->pending->len, REPORT_MAX_LIST));
    g_array_sort(search->best, compare_pairs);
    g_array_set_size(search->best, MIN(search->best->len, REPORT_MAX_LIST));
    g_array_set_size(work->pending, 0);
    return task_continue(search->task, _("Listing pairs"), 0, 0, search->error);
}

/* Once the list is full of better pairs, and no file wants them, the rest need only be counted. */
static bool is_wanted(const struct work *work, struct pair pair)
{
    const GArray *best = work->search->best;

    if (work->search->output != NULL || best->len < REPORT_MAX_LIST)
        return true;

    struct pair worst = g_array_index(best, struct pair, best->len - 1);

    return pair.distance != worst.distance ? pair.distance < worst.distance : pair.exact > worst.exact;
}

/* Lists every pair of a twin of `like.a` with a twin of `like.b`. The two may be the same document. */
static bool list_twins(struct work *work, struct pair like)
{
    for (guint a = like.a; a != NO_TWIN && is_wanted(work, like); a = work->next_twin[a]) {
        for (guint b = like.a == like.b ? work->next_twin[a] : like.b; b != NO_TWIN; b = work->next_twin[b]) {
            struct pair pair = {MIN(a, b), MAX(a, b), like.exact, like.distance};

            if (g_array_append_val(work->pending, pair)->len == PENDING_PAIRS && !flush(work))
                return false;
        }
    }
    return true;
}

static unsigned distance_between(const struct corpus *corpus, guint a, guint b)
{
    return corpus_distance(corpus, (struct document_pair){corpus_at(corpus, a), corpus_at(corpus, b)});
}

static guint cluster_of(guint *cluster, guint document)
{
    while (cluster[document] != document)
        document = cluster[document] = cluster[cluster[document]];
    return document;
}

static bool add_link(struct work *work, guint a, guint b)
{
    guint count = work->links->len;

    if (count >= PENDING_PAIRS && (count & (count - 1)) == 0 &&
        !memory_check_with_hint(_("There are very many pairs. Raise threshold=, or take fewer documents."),
                                4.0 * count * sizeof(uint64_t), NOWHERE, work->search->error))
        return false;
    g_array_append_vals(work->links, &(uint64_t){(uint64_t)MAX(a, b) << 32 | MIN(a, b)}, 1);
    return true;
}

/* Similarity is not transitive, so a cluster cannot simply keep its first. Each document in turn is kept,
 * unless it is the pair of one that has been kept. A twin goes the way of the first with its text, or gives way
 * to that. */
static void choose_keepers(struct work *work)
{
    guint n = corpus_count(work->search->corpus), count = work->links->len, *keeper = g_new(guint, n);
    g_autofree uint64_t *spare = g_new(uint64_t, count);
    const uint64_t *links = radix_sort((uint64_t *)(void *)work->links->data, spare, count);

    for (guint i = 0; i < n; i++)
        keeper[i] = i;
    for (guint i = 0; i < count; i++) {
        guint earlier = (guint)links[i], later = (guint)(links[i] >> 32);

        if (keeper[later] == later && keeper[earlier] == earlier)
            keeper[later] = earlier;
    }
    for (guint i = 0; i < n; i++)
        if (work->next_twin[i] != NO_TWIN)
            keeper[work->next_twin[i]] = keeper[i];
    work->search->keeper = keeper;
}

static unsigned distance_of_candidate(const struct search *search, guint a, guint b)
{
    return search->setting.blocks > 0 ? distance_between(search->corpus, a, b) : 0;
}

static bool is_near_enough(void *context, guint a, guint b)
{
    struct work *work = context;
    struct search *search = work->search;

    if (search->setting.blocks == 0 || distance_of_candidate(search, a, b) < search->setting.blocks)
        return true;
    search->counts.totals[PAIR_WASTED] += (uint64_t)work->twin_count[a] * work->twin_count[b];
    return false;
}

static bool take_candidate(void *context, guint a, guint b, double exact)
{
    struct work *work = context;
    struct search *search = work->search;
    enum pair_verdict verdict = pair_verdict_of(true, exact, search->setting.threshold);
    guint one = cluster_of(search->cluster, a), other = cluster_of(search->cluster, b);

    pair_counts_add(&search->counts, verdict, exact, (uint64_t)work->twin_count[a] * work->twin_count[b]);
    if (verdict != PAIR_FOUND)
        return true;
    search->cluster[MAX(one, other)] = MIN(one, other);
    if (work->links != NULL && !add_link(work, a, b))
        return false;
    return list_twins(work, (struct pair){a, b, exact, distance_of_candidate(search, a, b)});
}

static bool have_same_text(const struct search *search, guint a, guint b, bool *is_same)
{
    const struct document *first = corpus_at(search->corpus, a), *second = corpus_at(search->corpus, b);
    g_autoptr(GString) one = g_string_new(NULL), other = g_string_new(NULL);
    struct key texts[2];

    *is_same = false;
    if (second->unit_count == 0 || first->text.length != second->text.length)
        return true;
    if (!task_continue(search->task, _("Finding copies"), 0, 0, search->error) ||
        !corpus_text(search->corpus, first, SIZE_MAX, one, &texts[0], search->error) ||
        !corpus_text(search->corpus, second, SIZE_MAX, other, &texts[1], search->error))
        return false;
    *is_same = key_equals(texts[0], texts[1]);
    return true;
}

/* Twins have the same signature, so with the whole signature as one band they meet in a bucket. */
static bool find_twins(struct work *work)
{
    const struct corpus *corpus = work->search->corpus;
    g_autofree struct lsh_entry *entries = g_new(struct lsh_entry, corpus_count(corpus));
    guint n = corpus_count(corpus), *cluster = work->search->cluster;

    for (guint i = 0; i < n; i++) {
        work->signatures[i] = corpus_at(corpus, i)->signature;
        work->next_twin[i] = NO_TWIN;
        cluster[i] = i;
    }
    lsh_fill_buckets((struct banding){1, (unsigned)corpus_rules(corpus).slots}, 0, work->signatures, n,
                     entries);
    if (work_was_stopped())
        return fail_as_interrupted(work->search->error);
    for (guint i = 1; i < n; i++) {
        guint earlier = (guint)entries[i - 1].set, later = (guint)entries[i].set;
        bool is_twin = false;

        if (entries[i].bucket == entries[i - 1].bucket &&
            !have_same_text(work->search, earlier, later, &is_twin))
            return false;
        if (is_twin) {
            work->next_twin[earlier] = later;
            cluster[later] = cluster[earlier];
        }
    }
    for (guint i = 0; i < n; i++) {
        work->twin_count[cluster[i]]++;
        if (cluster[i] == i && corpus_at(corpus, i)->unit_count > 0) {
            work->signatures[work->count] = corpus_at(corpus, i)->signature;
            work->firsts[work->count++] = i;
        }
    }
    return true;
}

static bool write_heading(const struct search *search)
{
    const struct value heading[] = {value_text("a"), value_text("b"), value_text("estimate"),
                                    value_text("exact"), value_text("hamming")};

    if (search->output == NULL)
        return true;
    return output_row(search->output, heading, G_N_ELEMENTS(heading) - (search->setting.blocks == 0),
                      search->error);
}

/* Twins are pairs with a similarity of 1, and need no check. */
static bool list_pairs_of_twins(struct work *work)
{
    for (size_t i = 0; i < work->count; i++) {
        guint first = work->firsts[i];
        uint64_t twins = work->twin_count[first];

        pair_counts_add(&work->search->counts, PAIR_FOUND, 1, twins * (twins - 1) / 2);
        if (!list_twins(work, (struct pair){first, first, 1}))
            return false;
    }
    return true;
}

/* A block is searched as a band of one row, whose value is the block's key. The caller frees the keys. */
static uint64_t *cut_into_blocks(struct work *work)
{
    unsigned blocks = work->search->setting.blocks;
    uint64_t *keys = g_try_malloc_n(work->count + 1, blocks * sizeof *keys);

    for (size_t i = 0; keys != NULL && i < work->count; i++) {
        work->signatures[i] = keys + i * blocks;
        corpus_cut(work->search->corpus, corpus_at(work->search->corpus, work->firsts[i]), blocks,
                   keys + i * blocks);
    }
    return keys;
}

bool search_run(struct search *search)
{
    guint n = corpus_count(search->corpus);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(struct pair));
    g_autoptr(GArray) links = search->chooses_keepers ? g_array_new(FALSE, FALSE, sizeof(uint64_t)) : NULL;
    g_autofree const uint64_t **signatures = g_new(const uint64_t *, n);
    g_autofree guint *firsts = g_new(guint, n), *next_twin = g_new(guint, n), *twin_count = g_new0(guint, n);
    struct work work = {search, signatures, firsts, next_twin, twin_count, .pending = pending, .links = links};

    search->best = g_array_new(FALSE, FALSE, sizeof(struct pair));
    search->cluster = g_new(guint, n);
    if (!find_twins(&work))
        return false;

    g_autofree uint64_t *block_keys = search->setting.blocks > 0 ? cut_into_blocks(&work) : NULL;

    if (search->setting.blocks > 0 && block_keys == NULL)
        return fail_for_memory(search->error);
    if (!write_heading(search) || !list_pairs_of_twins(&work))
        return false;

    struct candidate_search candidates = {search->corpus, search->setting.banding, signatures,     firsts,
                                          work.count,     is_near_enough,          take_candidate, &work};

    if (!candidates_visit(candidates, search->task, search->error) || !flush(&work))
        return false;
    for (guint i = 0; i < n; i++)
        search->cluster[i] = cluster_of(search->cluster, i);
    if (links != NULL)
        choose_keepers(&work);
    return true;
}

void search_destroy(struct search *search)
{
    g_clear_pointer(&search->best, g_array_unref);
    g_free(search->keeper);
    g_free(search->cluster);
}

bool search_count_all_within(const struct search *search, uint64_t *count)
{
    const struct corpus *corpus = search->corpus;

    *count = 0;
    for (guint b = 0; b < corpus_count(corpus); b++) {
        if (!task_continue(search->task, _("Checking every pair"), b, corpus_count(corpus), search->error))
            return false;
        for (guint a = 0; a < b && corpus_at(corpus, b)->unit_count > 0; a++)
            *count +=
                corpus_at(corpus, a)->unit_count > 0 && distance_between(corpus, a, b) < search->setting.blocks;
    }
    return true;
}

struct pair_counter {
    const struct corpus *corpus;
    const struct lsh_setting *setting;
    struct pair_counts *counts;
    GArray *missed;
};

static void count_pair(void *context, size_t a, size_t b, double similarity)
{
    struct pair_counter *counter = context;
    struct banding banding = counter->setting->banding;
    unsigned band = lsh_first_shared_band(banding, corpus_at(counter->corpus, a)->signature,
                                          corpus_at(counter->corpus, b)->signature);
    enum pair_verdict verdict = pair_verdict_of(band < banding.bands, similarity, counter->setting->threshold);
    struct pair pair = {(guint)a, (guint)b, similarity};

    pair_counts_add(counter->counts, verdict, similarity, 1);
    if (verdict == PAIR_MISSED && counter->missed != NULL && counter->missed->len < REPORT_MAX_LIST)
        g_array_append_val(counter->missed, pair);
}

bool search_count_all_pairs(const struct corpus *corpus, size_t n, const struct lsh_setting *setting,
                            struct pair_counts *counts, GArray *missed, struct task *task, struct error *error)
{
    *counts = (struct pair_counts){.knows_missed = true};

    bool ok = overlap_visit_all(corpus, n, count_pair, &(struct pair_counter){corpus, setting, counts, missed},
                                task, error);

    if (missed != NULL)
        g_array_sort(missed, compare_pairs);
    return ok;
}
