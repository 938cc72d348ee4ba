#include "app/model/overlap.h"

#include <math.h>

enum { MOST_SHINGLES = 1 << 18, MOST_NUMBERS = 1 << 24, SHINGLES_IN_CACHE = 1 << 11, BYTES_PER_POSTING = 64 };

/* Where a document's numbers lie, if `epoch` is the current one. */
struct extent {
    guint start, count, epoch;
};

struct overlap {
    const struct corpus *corpus;
    struct shingles shingles;
    struct keyset dictionary;
    GArray *numbers; /* guint: each document's different shingles */
    GArray *stamps;  /* guint64, for each shingle: when it was last marked */
    guint64 now;
    size_t marked; /* the document whose shingles bear the stamp `now`, or SIZE_MAX */
    struct extent *extents;
    guint epoch;
};

struct overlap *overlap_new(const struct corpus *corpus)
{
    struct overlap *overlap = g_new(struct overlap, 1);

    *overlap = (struct overlap){corpus,
                                .numbers = g_array_new(FALSE, FALSE, sizeof(guint)),
                                .stamps = g_array_new(FALSE, TRUE, sizeof(guint64)),
                                .marked = SIZE_MAX,
                                .extents = g_new0(struct extent, corpus_count(corpus)),
                                .epoch = 1};
    return overlap;
}

void overlap_free(struct overlap *overlap)
{
    shingles_destroy(&overlap->shingles);
    keyset_destroy(&overlap->dictionary);
    g_array_unref(overlap->numbers);
    g_array_unref(overlap->stamps);
    g_free(overlap->extents);
    g_free(overlap);
}

static guint64 *stamp_at(const struct overlap *overlap, guint position)
{
    return &g_array_index(overlap->stamps, guint64, g_array_index(overlap->numbers, guint, position));
}

static bool number_shingles(struct overlap *overlap, size_t index, struct error *error)
{
    const struct document *document = corpus_at(overlap->corpus, index);
    struct extent *extent = &overlap->extents[index];
    struct shingles *shingles = &overlap->shingles;
    size_t numbers[KEY_BATCH];

    if (extent->epoch == overlap->epoch)
        return true;
    if (!corpus_shingle(overlap->corpus, document, shingles, error))
        return false;
    *extent = (struct extent){overlap->numbers->len, 0, overlap->epoch};
    overlap->now++;
    overlap->marked = index;
    g_array_set_size(overlap->numbers, extent->start + (guint)shingles->count);
    for (size_t done = 0; done < shingles->count; done += KEY_BATCH) {
        if (should_stop() || keyset_insert_many(&overlap->dictionary, shingles->items + done,
                                                key_batch_size(done, shingles->count), numbers) != STATUS_OK)
            return fail_for_memory(error);
        g_array_set_size(overlap->stamps, (guint)overlap->dictionary.count);
        for (size_t i = 0; i < key_batch_size(done, shingles->count); i++) {
            guint position = extent->start + extent->count;

            g_array_index(overlap->numbers, guint, position) = (guint)numbers[i];
            extent->count += *stamp_at(overlap, position) != overlap->now;
            *stamp_at(overlap, position) = overlap->now;
        }
    }
    g_array_set_size(overlap->numbers, extent->start + extent->count);
    return true;
}

static double similarity_of(const struct overlap *overlap, guint shared, struct extent a, struct extent b)
{
    if (shared == 0)
        return 0;
    return corpus_similarity(overlap->corpus)->exact((struct dot_products){a.count, b.count, shared});
}

/* Two new documents start another group of similar ones. In a large corpus the earlier groups will hardly be
 * asked about again, and a dictionary that stays in the cache is twice as fast. */
static bool should_forget(const struct overlap *overlap, size_t a, size_t b)
{
    unsigned known =
        (overlap->extents[a].epoch == overlap->epoch) + (overlap->extents[b].epoch == overlap->epoch);
    double units_in_all = (double)corpus_at(overlap->corpus, a)->unit_count * corpus_count(overlap->corpus);

    if (known == 0 && overlap->dictionary.count > SHINGLES_IN_CACHE && units_in_all > 4.0 * MOST_SHINGLES)
        return true;
    return known < 2 && (overlap->dictionary.count > MOST_SHINGLES || overlap->numbers->len > MOST_NUMBERS);
}

static void forget(struct overlap *overlap)
{
    if (overlap->dictionary.slot_count / 8 > overlap->dictionary.count) /* Clearing it would take too long. */
        keyset_destroy(&overlap->dictionary);
    keyset_clear(&overlap->dictionary);
    g_array_set_size(overlap->numbers, 0);
    overlap->epoch++;
}

bool overlap_similarity(struct overlap *overlap, size_t a, size_t b, double *similarity, struct error *error)
{
    const struct extent *first = &overlap->extents[a], *second = &overlap->extents[b];
    guint shared = 0;

    if (corpus_rules(overlap->corpus).counts_repeats) { /* The numbers say nothing of weights. */
        bool ok =
            corpus_exact(overlap->corpus,
                         (struct document_pair){corpus_at(overlap->corpus, a), corpus_at(overlap->corpus, b)},
                         similarity, error);

        *similarity = ok && isnan(*similarity) ? 0 : *similarity;
        return ok;
    }
    if (should_forget(overlap, a, b))
        forget(overlap);
    if (!number_shingles(overlap, b, error) || !number_shingles(overlap, a, error))
        return false;
    if (overlap->marked != a) {
        overlap->now++;
        overlap->marked = a;
        for (guint i = 0; i < first->count; i++)
            *stamp_at(overlap, first->start + i) = overlap->now;
    }
    for (guint i = 0; i < second->count; i++)
        shared += *stamp_at(overlap, second->start + i) == overlap->now;
    *similarity = similarity_of(overlap, shared, *first, *second);
    return true;
}

/* An inverted index: each shingle's postings are a chain through the documents so far, the latest first. */
struct posting {
    guint document, earlier; /* a posting's position plus one; 0 ends the chain */
};

bool overlap_visit_all(const struct corpus *corpus, size_t n,
                       void (*visit)(void *context, size_t a, size_t b, double similarity), void *context,
                       struct task *task, struct error *error)
{
    g_autoptr(Overlap) overlap = overlap_new(corpus);
    g_autoptr(GArray) latest = g_array_new(FALSE, TRUE, sizeof(guint)),
                      postings = g_array_new(FALSE, FALSE, sizeof(struct posting));
    g_autofree guint *shared = g_new0(guint, n), *met = g_new(guint, n);
    double units = 0;

    for (size_t i = 0; i < n; i++)
        units += (double)corpus_at(corpus, i)->unit_count;
    if (!memory_check(BYTES_PER_POSTING * units, NOWHERE, error))
        return false;
    for (guint b = 0, count = 0; b < n; b++, count = 0) {
        if (!task_continue(task, _("Checking every pair"), b, (double)n, error) ||
            !number_shingles(overlap, b, error))
            return false;
        g_array_set_size(latest, (guint)overlap->dictionary.count);
        for (guint i = overlap->extents[b].start; i < overlap->numbers->len; i++) {
            guint *head = &g_array_index(latest, guint, g_array_index(overlap->numbers, guint, i));
            struct posting posting = {b, *head};

            g_array_append_val(postings, posting);
            *head = postings->len;
            if (should_stop_at(i))
                return fail_as_interrupted(error);
            while (posting.earlier != 0) {
                posting = g_array_index(postings, struct posting, posting.earlier - 1);
                if (shared[posting.document]++ == 0)
                    met[count++] = posting.document;
            }
        }
        for (guint i = 0; i < count; i++) {
            visit(context, met[i], b,
                  similarity_of(overlap, shared[met[i]], overlap->extents[met[i]], overlap->extents[b]));
            shared[met[i]] = 0;
        }
    }
    return true;
}
