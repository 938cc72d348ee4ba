#include "app/model/corpus.h"

#include "app/language/spelling.h"
#include "app/model/arena.h"
#include "app/model/folding.h"
#include "core/tables/keyset.h"

#include <string.h>

struct corpus {
    const struct similarity *similarity;
    const void *signer;
    struct signing_rules rules;
    GPtrArray *documents;
    /* These keep removed documents too. The signatures lie apart, so that it is the workers who first touch
     * them. */
    struct arena heads, signatures;
    GHashTable *by_name;
    struct document_pair default_pair;
    struct text_store *texts;
};

struct corpus *corpus_new(const struct similarity *similarity, const void *signer, const Params *params)
{
    struct corpus *corpus = g_new(struct corpus, 1);

    *corpus = (struct corpus){similarity,
                              signer,
                              similarity->rules(params),
                              .documents = g_ptr_array_new(),
                              .by_name = g_hash_table_new(g_str_hash, g_str_equal),
                              .texts = text_store_new()};
    return corpus;
}

void corpus_free(struct corpus *corpus)
{
    g_hash_table_unref(corpus->by_name);
    g_ptr_array_unref(corpus->documents);
    arena_destroy(&corpus->heads);
    arena_destroy(&corpus->signatures);
    text_store_free(corpus->texts);
    g_free(corpus);
}

const struct similarity *corpus_similarity(const struct corpus *corpus)
{
    return corpus->similarity;
}

struct signing_rules corpus_rules(const struct corpus *corpus)
{
    return corpus->rules;
}

guint corpus_count(const struct corpus *corpus)
{
    return corpus->documents->len;
}

const struct document *corpus_at(const struct corpus *corpus, size_t position)
{
    return corpus->documents->pdata[position];
}

const struct document *corpus_lookup(const struct corpus *corpus, const char *name)
{
    return g_hash_table_lookup(corpus->by_name, name);
}

static void fail_to_find(const struct corpus *corpus, const char *name, struct place place, struct error *error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; i < corpus_count(corpus); i++)
        g_ptr_array_add(names, (void *)corpus_at(corpus, i)->name);
    g_ptr_array_add(names, NULL);

    const char *nearest = nearest_name(name, (const char *const *)names->pdata);

    if (nearest != NULL)
        error_set(error, place, ERROR_UNKNOWN, _("There is no document \"%s\".\nDid you mean `%s`?"),
                  SHOW_TEXT(name), SHOW_TEXT(nearest));
    else
        error_set(
            error, place, ERROR_UNKNOWN,
            _("There is no document \"%s\".\n`show documents` lists them; `add \"text\" as=NAME` makes one."),
            SHOW_TEXT(name));
}

const struct document *corpus_find(const struct corpus *corpus, const char *name, struct place place,
                                   struct error *error)
{
    g_autofree char *file = g_path_get_basename(name);
    const struct document *document = corpus_lookup(corpus, name);

    if (document == NULL)
        document = corpus_lookup(corpus, file);
    if (document == NULL)
        fail_to_find(corpus, name, place, error);
    return document;
}

bool corpus_text(const struct corpus *corpus, const struct document *document, size_t most, GString *buffer,
                 struct key *text, struct error *error)
{
    return text_store_get(corpus->texts, stored_text_slice(document->text, 0, MIN(document->text.length, most)),
                          buffer, text, error);
}

bool corpus_shingle(const struct corpus *corpus, const struct document *document, struct shingles *shingles,
                    struct error *error)
{
    g_autoptr(GString) buffer = g_string_new(NULL);
    struct key text;

    if (!corpus_text(corpus, document, SIZE_MAX, buffer, &text, error))
        return false;
    if (shingles_cut(shingles, text, corpus->rules.shingling) != STATUS_OK)
        return fail_for_memory(error);
    return true;
}

uint64_t corpus_bytes_on_disk(const struct corpus *corpus)
{
    return text_store_bytes_on_disk(corpus->texts);
}

struct document *corpus_reserve(struct corpus *corpus, const char *name, struct error *error)
{
    struct document *document = arena_take(&corpus->heads, sizeof *document + strlen(name) + 1);
    uint64_t *signature = arena_take(&corpus->signatures, corpus->rules.slots * sizeof *signature);

    if (document == NULL || signature == NULL) {
        fail_for_memory(error);
        return NULL;
    }
    *document = (struct document){memcpy(document + 1, name, strlen(name) + 1), .signature = signature};
    g_hash_table_insert(corpus->by_name, (void *)document->name, document);
    return document;
}

bool corpus_sign(const struct corpus *corpus, struct document *document, struct key text, GString *texts,
                 struct shingles *scratch, struct task *task, struct error *error)
{
    g_autoptr(GString) folded = corpus->rules.folds ? fold(text) : NULL;
    size_t start = texts->len;

    if (folded != NULL)
        text = (struct key){folded->str, folded->len};
    if (corpus->rules.lower)
        append_lower_case(texts, text);
    else
        g_string_append_len(texts, text.bytes, (gssize)text.length);
    text = (struct key){texts->str + start, texts->len - start};
    if (work_was_stopped() || shingles_cut(scratch, text, corpus->rules.shingling) != STATUS_OK)
        return fail_for_memory(error);
    document->text.length = text.length;
    document->unit_count = scratch->unit_count;
    return corpus->similarity->sign(corpus->signer, scratch, document->signature, task, error);
}

bool corpus_admit(struct corpus *corpus, struct document *const *documents, size_t count, const GString *texts,
                  struct error *error)
{
    struct stored_text all;

    if (!text_store_put(corpus->texts, (struct key){texts->str, texts->len}, &all, error))
        return false;
    for (size_t i = 0, start = 0; i < count; start += documents[i++]->text.length) {
        documents[i]->text = stored_text_slice(all, start, documents[i]->text.length);
        g_ptr_array_add(corpus->documents, documents[i]);
        corpus->default_pair = (struct document_pair){corpus->default_pair.second, documents[i]};
    }
    return true;
}

void corpus_release(struct corpus *corpus, const struct document *document)
{
    g_hash_table_remove(corpus->by_name, document->name);
}

const struct document *corpus_add(struct corpus *corpus, const char *name, struct key text, struct task *task,
                                  struct error *error)
{
    g_autoptr(GString) texts = g_string_new(NULL);
    struct document *document = corpus_reserve(corpus, name, error);
    struct shingles scratch = {0};

    if (document == NULL)
        return NULL;

    bool ok = corpus_sign(corpus, document, text, texts, &scratch, task, error) &&
              corpus_admit(corpus, &document, 1, texts, error);

    shingles_destroy(&scratch);
    if (ok)
        return document;
    corpus_release(corpus, document);
    return NULL;
}

static bool append_text(const struct corpus *corpus, const struct document *document, GString *texts,
                        struct error *error)
{
    g_autoptr(GString) buffer = g_string_new(NULL);
    struct key text;

    if (!corpus_text(corpus, document, SIZE_MAX, buffer, &text, error))
        return false;
    g_string_append_len(texts, text.bytes, (gssize)text.length);
    return true;
}

/* The signature needs neither text. They are kept, as two passages, only for exact answers. */
const struct document *corpus_unite(struct corpus *corpus, const char *name, struct document_pair pair,
                                    struct error *error)
{
    g_autoptr(GString) text = g_string_new(NULL);

    if (!append_text(corpus, pair.first, text, error))
        return NULL;
    if (corpus->rules.shingling.unit != SHINGLE_NONE)
        g_string_append_c(text, ELEMENT_END);

    struct document *document =
        append_text(corpus, pair.second, text, error) ? corpus_reserve(corpus, name, error) : NULL;

    if (document == NULL)
        return NULL;
    document->text.length = text->len;
    document->unit_count = pair.first->unit_count + pair.second->unit_count;
    corpus->similarity->unite(corpus->signer, pair.first->signature, pair.second->signature,
                              document->signature);
    if (corpus_admit(corpus, &document, 1, text, error))
        return document;
    corpus_release(corpus, document);
    return NULL;
}

void corpus_remove(struct corpus *corpus, const struct document *document)
{
    g_hash_table_remove(corpus->by_name, document->name);
    g_ptr_array_remove(corpus->documents, (void *)document);

    guint count = corpus_count(corpus);

    corpus->default_pair.first = count >= 2 ? corpus_at(corpus, count - 2) : NULL;
    corpus->default_pair.second = count >= 1 ? corpus_at(corpus, count - 1) : NULL;
}

bool corpus_read_integers(const struct corpus *corpus, GString *elements, struct error *error)
{
    return corpus->similarity->read_integers(corpus->signer, elements, error);
}

uint64_t corpus_export_slot(const struct corpus *corpus, uint64_t slot)
{
    return corpus->similarity->export_slot != NULL ? corpus->similarity->export_slot(corpus->signer, slot)
                                                   : slot;
}

double corpus_estimate(const struct corpus *corpus, struct document_pair pair)
{
    return corpus->similarity->estimate(corpus->signer, pair.first->signature, pair.second->signature);
}

uint64_t corpus_trials(const struct corpus *corpus)
{
    return corpus->similarity->trials(corpus->signer);
}

unsigned corpus_distance(const struct corpus *corpus, struct document_pair pair)
{
    return corpus->similarity->distance(corpus->signer, pair.first->signature, pair.second->signature);
}

void corpus_cut(const struct corpus *corpus, const struct document *document, unsigned blocks, uint64_t *keys)
{
    corpus->similarity->cut(corpus->signer, document->signature, blocks, keys);
}

bool corpus_weigh(const struct corpus *corpus, const struct document *document, struct shingle_weights *weights,
                  struct error *error)
{
    struct shingles shingles = {0};
    size_t numbers[KEY_BATCH] = {0};
    bool ok = corpus_shingle(corpus, document, &shingles, error);

    *weights = (struct shingle_weights){.weights = g_array_new(FALSE, TRUE, sizeof(uint64_t))};
    for (size_t done = 0; ok && done < shingles.count; done += KEY_BATCH) {
        size_t count = key_batch_size(done, shingles.count);

        if (should_stop() ||
            keyset_insert_many(&weights->set, shingles.items + done, count, numbers) != STATUS_OK)
            ok = fail_for_memory(error);
        g_array_set_size(weights->weights, (guint)weights->set.count);
        for (size_t i = 0; ok && i < count; i++) {
            uint64_t *weight = &g_array_index(weights->weights, uint64_t, numbers[i]);

            *weight = corpus->rules.counts_repeats ? *weight + 1 : 1;
        }
    }
    shingles_destroy(&shingles);
    return ok;
}

void shingle_weights_destroy(struct shingle_weights *weights)
{
    keyset_destroy(&weights->set);
    g_clear_pointer(&weights->weights, g_array_unref);
}

static double dot_product(const struct shingle_weights *a, const struct shingle_weights *b)
{
    double sum = 0;

    for (size_t i = 0; i < a->set.count && !should_stop_at(i); i++) {
        size_t j = a == b ? i : keyset_find(&b->set, keyset_key(&a->set, i));

        if (j != KEYSET_ABSENT)
            sum +=
                (double)g_array_index(a->weights, uint64_t, i) * (double)g_array_index(b->weights, uint64_t, j);
    }
    return sum;
}

bool corpus_exact(const struct corpus *corpus, struct document_pair pair, double *similarity,
                  struct error *error)
{
    struct shingle_weights first = {0}, second = {0};
    bool ok =
        corpus_weigh(corpus, pair.first, &first, error) && corpus_weigh(corpus, pair.second, &second, error);

    if (ok)
        *similarity = corpus->similarity->exact((struct dot_products){
            dot_product(&first, &first), dot_product(&second, &second), dot_product(&first, &second)});
    shingle_weights_destroy(&first);
    shingle_weights_destroy(&second);
    if (ok && work_was_stopped())
        return fail_as_interrupted(error);
    return ok;
}

struct document_pair corpus_default_pair(const struct corpus *corpus)
{
    return corpus->default_pair;
}

static size_t equal_slots(const struct corpus *corpus, struct document_pair pair, size_t slots)
{
    size_t equal = 0;

    if (pair.first->unit_count == 0)
        return 0;
    if (corpus->similarity->distance != NULL)
        return (size_t)(MAX(corpus_estimate(corpus, pair), 0) * (double)slots);
    for (size_t j = 0; j < slots; j++)
        equal += pair.first->signature[j] == pair.second->signature[j];
    return equal;
}

/* A pair that agrees in three slots out of four makes the best picture. */
void corpus_pick_default_pair(struct corpus *corpus, size_t count)
{
    enum { DOCUMENTS_LOOKED_AT = 48, SLOTS_LOOKED_AT = 128 };
    size_t first = corpus_count(corpus) - count, slots = (size_t)MIN(corpus_trials(corpus), SLOTS_LOOKED_AT);
    size_t wanted = slots * 3 / 4, least_gap = SIZE_MAX;

    for (size_t b = 1; b < MIN(count, DOCUMENTS_LOOKED_AT); b++) {
        for (size_t a = 0; a < b; a++) {
            struct document_pair pair = {corpus_at(corpus, first + a), corpus_at(corpus, first + b)};
            size_t equal = equal_slots(corpus, pair, slots), gap = MAX(equal, wanted) - MIN(equal, wanted);

            if (gap < least_gap) {
                least_gap = gap;
                corpus->default_pair = pair;
            }
        }
    }
}
