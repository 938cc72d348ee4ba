/* MinHash's descriptor. Its state is the signer, a struct minhash. */
#include "core/similarity/minhash.h"
#include "app/kinds/minhash/comparison.h"
#include "app/kinds/minhash/elements.h"
#include "app/kinds/minhash/parameters.h"
#include "app/kinds/minhash/pictures.h"
#include "app/kinds/signers.h"
#include "app/model/tuning.h"
#include "core/similarity/lsh_theory.h"
#include "views/kinds/plans.h"

#include <math.h>

static double bytes(const Params *params)
{
    return params_real(params, "k") * sizeof(uint64_t);
}

/* Draws a number from 0 to `most` as NumPy's legacy generator does. GLib's generator is the same MT19937. */
static uint64_t draw_like_numpy(GRand *generator, uint64_t most)
{
    for (;;) {
        uint64_t high = g_rand_int(generator), value = (high << 32 | g_rand_int(generator)) & MERSENNE_PRIME;

        if (value <= most)
            return value;
    }
}

static void choose_like_datasketch(struct minhash *minhash, uint64_t seed)
{
    g_autoptr(GRand) generator = g_rand_new_with_seed((guint32)seed);

    minhash->family = MINHASH_MERSENNE;
    minhash->hasher.function = HASH_SHA1;
    for (size_t j = 0; j < minhash->k; j++) {
        minhash->a[j] = 1 + draw_like_numpy(generator, MERSENNE_PRIME - 2);
        minhash->b[j] = draw_like_numpy(generator, MERSENNE_PRIME - 1);
    }
}

static enum status init(void *state, const Params *params, const struct kernels *kernels)
{
    struct minhash *minhash = state;
    const struct param *a = params_find(params, "a");
    struct hasher hasher = {.function = params_whole(params, "hash") == 0 ? HASH_XXH3 : HASH_SHA256};

    if (minhash_init(minhash, params_whole(params, "k"), hasher, kernels) != STATUS_OK)
        return STATUS_NO_MEMORY;
    if (a != NULL) {
        memcpy(minhash->a, a->list->data, minhash->k * sizeof(uint64_t));
        memcpy(minhash->b, params_find(params, "b")->list->data, minhash->k * sizeof(uint64_t));
    } else if (params_has(params, "h")) {
        minhash->family = MINHASH_FORMULAS;
        minhash->formulas = &g_array_index(params_find(params, "h")->list, struct formula, 0);
    } else if (params_has(params, "perm")) {
        minhash->family = MINHASH_PERMUTATIONS;
        minhash->places = &g_array_index(params_find(params, "perm")->list, uint64_t, 0);
        minhash->universe = params_find(params, "perm")->list->len / minhash->k;
    } else if (params_whole(params, "preset") != 0) {
        choose_like_datasketch(minhash, params_whole(params, "seed"));
    } else if (params_whole(params, "coef") == 0) {
        minhash_choose_random(minhash, params_whole(params, "seed"));
    } else {
        minhash_choose_linear(minhash);
    }
    return STATUS_OK;
}

static void destroy(void *state)
{
    minhash_destroy(state);
}

static struct signing_rules rules(const Params *params)
{
    struct signing_rules rules = shingling_rules(params);

    rules.takes_integers = minhash_params_rank_integers(params);
    rules.slots = (size_t)params_whole(params, "k");
    return rules;
}

static bool sign(const void *state, const struct shingles *shingles, uint64_t *signature, struct task *task,
                 struct error *error)
{
    enum { CHUNK = 1024 };

    minhash_clear(state, signature);
    for (size_t done = 0; done < shingles->count; done += CHUNK) {
        if (done > 0 &&
            !task_continue(task, _("Signing a document"), (double)done, (double)shingles->count, error))
            return false;
        minhash_add(state, signature, shingles->items + done, MIN(shingles->count - done, CHUNK));
    }
    return true;
}

static void unite(const void *state, const uint64_t *first, const uint64_t *second, uint64_t *signature)
{
    const struct minhash *minhash = state;

    minhash_unite(signature, first, second, minhash->k);
}

/* datasketch's slots have 32 bits, so its empty slots hold 2^32 - 1. */
static uint64_t export_slot(const void *state, uint64_t slot)
{
    const struct minhash *minhash = state;

    return minhash->family == MINHASH_MERSENNE ? (uint32_t)slot : slot;
}

static double estimate(const void *state, const uint64_t *first, const uint64_t *second)
{
    const struct minhash *minhash = state;

    return (double)minhash_compare(minhash, first, second) / (double)minhash->k;
}

static double jaccard(struct dot_products sizes)
{
    double either = sizes.first + sizes.second - sizes.shared;

    return either > 0 ? sizes.shared / either : NAN;
}

static uint64_t trials(const void *state)
{
    return ((const struct minhash *)state)->k;
}

static struct banding band(const Params *params)
{
    return (struct banding){(unsigned)params_whole(params, "bands"), (unsigned)params_whole(params, "rows")};
}

static double variance(const Params *params, double similarity)
{
    return similarity * (1 - similarity) / params_real(params, "k");
}

static struct interval likely_range(const Params *params, double similarity)
{
    return sampling_band(similarity, params_real(params, "k"));
}

static void note(const struct object *object, struct report *report)
{
    const struct minhash *minhash = object_state(object);

    if (minhash->family == MINHASH_FORMULAS)
        elements_note_collisions(minhash, object_corpus(object), report);
    if (params_has(object_params(object), "perm") && object_recipe(object).last == NULL)
        report_note(report, _("Elements are numbered from 0: a list's first entry is the place of element 0."));
    if (minhash->family == MINHASH_MERSENNE && object_recipe(object).last == NULL) {
        report_note(report,
                    _("These are the signatures of datasketch 1.x. Version 2.0 changed its default, and gives "
                      "them only with MinHash(scheme=\"legacy\")."));
        if (corpus_rules(object_corpus(object)).lower)
            report_note(
                report,
                _("datasketch hashes tokens as they are. To match it on text with capitals, add lower=no."));
    }
    if (params_has(object_params(object), "bands"))
        tuning_report(report, object_banding(object), minhash->k);
}

static enum isa kernel_in_use(const struct minhash *minhash)
{
    if (minhash->family == MINHASH_AFFINE)
        return minhash->kernels->minhash_update.isa;
    if (minhash->family == MINHASH_MERSENNE)
        return minhash->kernels->mersenne_update.isa;
    return ISA_SCALAR;
}

static void stats(const struct object *object, struct table *facts)
{
    const struct minhash *minhash = object_state(object);

    documents_stats(object_corpus(object), facts);
    table_fact(facts, "standard_error", _("standard error"),
               value_of(VALUE_SIMILARITY, 0.5 / sqrt((double)minhash->k)),
               _("sqrt(J(1 - J)/k) at its worst, J = 0.5"));
    table_fact(facts, "kernel", _("kernel"), value_text(isa_name(kernel_in_use(minhash))), NULL);
}

static bool is_fixed(const struct object *object, const char *parameter)
{
    const Params *params = object_params(object);

    if (g_str_equal(parameter, "seed"))
        return g_strcmp0(params_text(params, "coef"), "random") != 0 && params_whole(params, "preset") == 0;
    return g_str_equal(parameter, "k") && (minhash_params_rank_integers(params) || params_has(params, "a"));
}

static bool plan(const Params *params, struct report *report, G_GNUC_UNUSED struct error *error)
{
    plan_signatures(report, params_whole(params, "k"));
    return true;
}

static const char *const TIPS[] = {N_("add sample=english"),  "compare", "pairs threshold=0.7", "show bands",
                                   "sweep k=16..256 step=x2", NULL};
static const char *const KNOBS[] = {"bands", "rows", "k", "seed", NULL};

const struct kind MINHASH_KIND = {
    .name = "minhash",
    .capabilities = HAS_SIMILARITY,
    .help =
        {
            .title = N_("a minhash"),
            .summary = N_("documents as short signatures, from which their similarity is estimated"),
            .example = "new minhash shingle=word:3\nadd \"the cat sat on the mat by the door\" as=A\n"
                       "add \"the cat sat on the mat by the fire\" as=B\ncompare A B",
            .tips = TIPS,
            .why_no_query = N_("A minhash keeps only minima, so it cannot tell whether it has seen a key.\n"
                               "Compare two documents: `compare A B`."),
            .why_no_removal = N_("A signature cannot forget an element: it keeps only minima.\n"
                                 "Remove whole documents by name: `remove A`."),
            .why_no_other_operation =
                N_("Signatures only unite: the least hash of an intersection may be in neither of them.\n"
                   "Use op=or; `compare A B` counts what they share."),
        },
    .model =
        {
            .params = MINHASH_PARAMS,
            .resolve = minhash_params_resolve,
            .bytes = bytes,
            .plan = plan,
            .code = {"core/similarity/minhash.c", "minhash_add_one"},
            .state_size = sizeof(struct minhash),
            .init = init,
            .destroy = destroy,
            .stats = stats,
            .note = note,
            .is_fixed = is_fixed,
            .similarity =
                {
                    .rules = rules,
                    .read_integers = elements_to_integers,
                    .sign = sign,
                    .unite = unite,
                    .export_slot = export_slot,
                    .estimate = estimate,
                    .exact = jaccard,
                    .band = band,
                    .trials = trials,
                    .theory = {"J", "sqrt(J(1 - J)/k)", variance, likely_range, lsh_candidate_chance},
                },
        },
    .view =
        {
            .names = MINHASH_VIEWS,
            .knobs = KNOBS,
            .vector_view = "lanes",
            .draw = minhash_draw,
            .after_rebuild = minhash_follow_rebuild,
            .pair = {"pair", comparison_report, comparison_explain, minhash_walk_through,
                     minhash_describe_step},
        },
};
