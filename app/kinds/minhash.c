/* MinHash's descriptor. Its state is a corpus of documents. */
#include "app/objects/corpus.h"
#include "app/objects/object.h"
#include "views/plans.h"

#include <math.h>

enum { MOST_SLOTS = 1 << 16 };

static const char *const SHINGLE_UNITS[] = {"word", "space", "char", "none", NULL};
static const char *const ELEMENT_HASHES[] = {"xxh3", "sha256", NULL}, *const COEFFICIENTS[] = {"random",
                                                                                               "linear", NULL};

static const struct param_spec PARAMS[] = {
    {"k", PARAM_COUNT, "128", "k is the number of slots in a signature", 1, MOST_SLOTS},
    {"shingle", PARAM_SHINGLE, "word:2", "word:N, space:N or char:N; none takes each word as it is",
     .choices = SHINGLE_UNITS},
    {"lower", PARAM_FLAG, "yes", "texts are put in lower case first"},
    {"hash", PARAM_CHOICE, "xxh3", "the hash h of a shingle", .choices = ELEMENT_HASHES},
    {"seed", PARAM_SEED, "1", "another seed gives other random coefficients"},
    {"coef", PARAM_CHOICE, "random", "how a and b are chosen for each slot's a*h + b", .choices = COEFFICIENTS},
    {"a", PARAM_NUMBERS, NULL, "each slot's a, listed"},
    {"b", PARAM_NUMBERS, NULL, "each slot's b, listed"},
    {NULL},
};

static bool resolve(Params *params, struct error *error)
{
    if (!params_exclude(params, "coef", "a", "Have the coefficients chosen, or list them.", error))
        return false;
    if (params_typed(params, "coef")) {
        params_remove(params, "a");
        params_remove(params, "b");
    }

    const struct param *a = params_find(params, "a"), *b = params_find(params, "b");

    if (a == NULL && b == NULL)
        return true;
    if (a == NULL || b == NULL || a->list->len != b->list->len)
        return FAIL(
            error, params_place(params, b != NULL ? "b" : "a"), "conflict",
            "a= lists %u numbers and b= lists %u.\nGive each slot one of each, as in a=1187,2143 b=211,433.",
            a != NULL ? a->list->len : 0, b != NULL ? b->list->len : 0);
    if (a->list->len > MOST_SLOTS)
        return FAIL(error, a->place, "limit", "That is too many slots.\nList up to %d.", MOST_SLOTS);
    if (params_typed(params, "k") && params_whole(params, "k") != a->list->len)
        return FAIL(error, params_place(params, "k"), "conflict",
                    "The coefficients listed set k to %u.\nLeave k= out, or add coef=random.", a->list->len);
    params_remove(params, "coef");
    params_derive(params, spec_find(PARAMS, "k"), a->list->len);
    return true;
}

/* Of one signature. */
static double bytes(const Params *params)
{
    return params_real(params, "k") * sizeof(uint64_t);
}

static enum status init(void *state, const Params *params, const struct kernels *kernels)
{
    struct corpus *corpus = state;
    struct minhash *minhash = &corpus->minhash;
    const struct param *shingle = params_find(params, "shingle"), *a = params_find(params, "a");
    struct hasher hasher = {.function = params_whole(params, "hash") == 0 ? HASH_XXH3 : HASH_SHA256};

    corpus_init(corpus, (struct shingling){(enum shingle_unit)shingle->whole, shingle->width},
                params_whole(params, "lower"));
    if (minhash_init(minhash, params_whole(params, "k"), hasher, kernels) != STATUS_OK)
        return STATUS_NO_MEMORY;
    if (a != NULL) {
        memcpy(minhash->a, a->list->data, minhash->k * sizeof(uint64_t));
        memcpy(minhash->b, params_find(params, "b")->list->data, minhash->k * sizeof(uint64_t));
    } else if (params_whole(params, "coef") == 0) {
        minhash_choose_random(minhash, params_whole(params, "seed"));
    } else {
        minhash_choose_linear(minhash);
    }
    return STATUS_OK;
}

static void destroy(void *state)
{
    corpus_destroy(state);
}

static void list_documents(const struct corpus *corpus, struct report *report)
{
    struct panel *panel = report_panel(report, BELOW, 1, "%s", COUNTED(corpus->documents->len, "document"));
    struct table *table =
        panel_table(panel, TABLE(report, NULL, {.title = "name"}, {.title = "size"}, {.title = "begins"}));

    report->scrolls = true;
    for (guint i = 0; i < MIN(corpus->documents->len, REPORT_MAX_LIST); i++) {
        const struct document *document = corpus->documents->pdata[i];
        g_autofree char *start = g_strndup(document->text.bytes, MIN(document->text.length, 240));

        TABLE_ROW(table, value_text(document->name), value_bytes(document->text.length),
                  value_as(ROLE_QUIET, value_text(g_strdelimit(start, "\n\t\xff", ' '))));
    }
}

static void draw(struct object *object, struct report *report)
{
    const struct corpus *corpus = object->state;
    struct comparison comparison;
    struct error error = {0};

    if (object->view != NULL) {
        list_documents(corpus, report);
        return;
    }
    if (corpus_compare(corpus, corpus->pair[0], corpus->pair[1], object->viewport.first, &comparison, &error))
        view_minhash(report, &comparison);
    else
        text_add(panel_text(report_panel(report, BELOW, 1, "No picture")), ROLE_WRONG, "%s", error.message);
    comparison_destroy(&comparison);
    error_clear(&error);
}

static void stats(const struct object *object, struct table *facts)
{
    const struct corpus *corpus = object->state;
    uint64_t text_bytes = 0;

    for (guint i = 0; i < corpus->documents->len; i++)
        text_bytes += ((const struct document *)corpus->documents->pdata[i])->text.length;
    table_fact(facts, "text_bytes", "the texts", value_bytes(text_bytes), "kept for exact answers");
    table_fact(facts, "standard_error", "standard error",
               value_of(VALUE_SIMILARITY, 0.5 / sqrt((double)corpus->minhash.k)),
               "sqrt(J(1 - J)/k) at its worst, J = 0.5");
    table_fact(facts, "kernel", "kernel", value_text(isa_name(corpus->minhash.kernels->minhash_update.isa)),
               NULL);
}

static bool plan(const Params *params, struct report *report, struct error *error)
{
    (void)error;
    plan_signatures(report, params_whole(params, "k"));
    return true;
}

const struct kind MINHASH_KIND = {
    .name = "minhash",
    .title = "a minhash",
    .summary = "documents as short signatures, from which their similarity is estimated",
    .example = "new minhash shingle=word:3\nadd \"the cat sat on the mat by the door\" as=A\n"
               "add \"the cat sat on the mat by the fire\" as=B\ncompare A B",
    .params = PARAMS,
    .knobs = (const char *const[]){"k", "seed", NULL},
    .views = (const char *const[]){"documents", NULL},
    .resolve = resolve,
    .bytes = bytes,
    .state_size = sizeof(struct corpus),
    .init = init,
    .destroy = destroy,
    .draw = draw,
    .stats = stats,
    .plan = plan,
    .holds_documents = true,
};
