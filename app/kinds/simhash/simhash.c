/* SimHash's descriptor. Its state is the signer, a struct simhash. */
#include "core/similarity/simhash.h"
#include "app/kinds/signers.h"
#include "app/kinds/simhash/pictures.h"
#include "views/kinds/simhash.h"

#include <math.h>

static const struct param_spec PARAMS[] = {
    {"bits", PARAM_COUNT, "64", N_("the bits of a fingerprint"), 4, SIMHASH_MOST_BITS},
    SHINGLE_PARAM_SPECS,
    {"seed", PARAM_SEED, "0", N_("another seed gives other random planes")},
    {NULL},
};

static struct simhash signer_of(const Params *params)
{
    return (struct simhash){(unsigned)params_whole(params, "bits"), params_whole(params, "seed")};
}

static struct signing_rules rules(const Params *params)
{
    struct signing_rules rules = shingling_rules(params);
    struct simhash simhash = signer_of(params);

    rules.slots = simhash_words(&simhash);
    rules.counts_repeats = true;
    return rules;
}

static double bytes(const Params *params)
{
    return (double)rules(params).slots * sizeof(uint64_t);
}

static enum status init(void *state, const Params *params, G_GNUC_UNUSED const struct kernels *kernels)
{
    *(struct simhash *)state = signer_of(params);
    return STATUS_OK;
}

static void destroy(G_GNUC_UNUSED void *state)
{
}

static bool sign(const void *state, const struct shingles *shingles, uint64_t *signature, struct task *task,
                 struct error *error)
{
    int64_t votes[SIMHASH_MOST_BITS];

    memset(votes, 0, ((const struct simhash *)state)->bits * sizeof *votes);
    for (size_t i = 0; i < shingles->count; i++) {
        if (i % STREAM_BATCH == STREAM_BATCH - 1 &&
            !task_continue(task, _("Signing a document"), (double)i, (double)shingles->count, error))
            return false;
        simhash_vote(state, votes, shingles->items[i], 1, NULL);
    }
    simhash_decide(state, votes, signature);
    return true;
}

static unsigned distance(const void *state, const uint64_t *first, const uint64_t *second)
{
    return simhash_distance(state, first, second);
}

static uint64_t trials(const void *state)
{
    return ((const struct simhash *)state)->bits;
}

static double estimate(const void *state, const uint64_t *first, const uint64_t *second)
{
    return simhash_cosine(distance(state, first, second) / (double)trials(state));
}

static double cosine(struct dot_products products)
{
    if (products.first == 0 || products.second == 0)
        return products.first == products.second ? NAN : 0;
    return products.shared / sqrt(products.first * products.second);
}

static void cut(const void *state, const uint64_t *signature, unsigned blocks, uint64_t *keys)
{
    simhash_cut(state, signature, blocks, keys);
}

/* The share of bits that differ is binomial, and the cosine changes by π sin θ for each unit of it. */
static double variance(const Params *params, double similarity)
{
    double share = simhash_share(similarity);

    return M_PI * M_PI * (1 - similarity * similarity) * share * (1 - share) / params_real(params, "bits");
}

static struct interval likely_range(const Params *params, double similarity)
{
    struct interval shares = sampling_band(simhash_share(similarity), params_real(params, "bits"));

    return (struct interval){simhash_cosine(shares.high), simhash_cosine(shares.low)};
}

static void stats(const struct object *object, struct table *facts)
{
    documents_stats(object_corpus(object), facts);
    table_fact(facts, "standard_error", _("the cosine's standard error"),
               value_of(VALUE_SIMILARITY, sqrt(variance(object_params(object), 0))),
               _("at its worst: texts that share nothing"));
}

static bool plan(const Params *params, struct report *report, G_GNUC_UNUSED struct error *error)
{
    plan_simhash(report, (unsigned)params_whole(params, "bits"), bytes(params));
    return true;
}

static const char *const TIPS[] = {
    N_("add sample=english"),      "compare", "pairs distance=12", "show blocks", "play",
    "sweep bits=16..1024 step=x2", NULL};
static const char *const KNOBS[] = {"bits", "seed", NULL};

const struct kind SIMHASH_KIND = {
    .name = "simhash",
    .capabilities = HAS_SIMILARITY | HAS_DISTANCE,
    .help =
        {
            .title = N_("a simhash"),
            .summary =
                N_("documents as short fingerprints, whose Hamming distance estimates the angle between them"),
            .example = "new simhash\nadd sample=english\ncompare library1 library2\npairs distance=12",
            .tips = TIPS,
            .why_no_query =
                N_("A simhash keeps only the result of a vote, so it cannot tell whether it has seen a key.\n"
                   "Compare two documents: `compare A B`."),
            .why_no_removal =
                N_("A fingerprint cannot forget a shingle: it keeps only the result of the vote.\n"
                   "Remove whole documents by name: `remove A`."),
            .why_no_other_operation =
                N_("Fingerprints cannot be combined: they keep who won each vote, but not by how much.\n"
                   "Add the two texts as one document; a minhash can unite signatures."),
        },
    .model =
        {
            .params = PARAMS,
            .bytes = bytes,
            .plan = plan,
            .code = {"core/similarity/simhash.c", "simhash_vote"},
            .state_size = sizeof(struct simhash),
            .init = init,
            .destroy = destroy,
            .stats = stats,
            .similarity =
                {
                    .rules = rules,
                    .sign = sign,
                    .estimate = estimate,
                    .exact = cosine,
                    .trials = trials,
                    .theory = {N_("cosine"), "sin a × sqrt(a(pi - a)/bits)", variance, likely_range,
                               .least_units = 30,
                               .bias = N_("With so few shingles, votes of +1 and -1 give only a few kinds of "
                                          "plane. The estimate "
                                          "is then biased, and more bits do not mend that; longer texts do.")},
                    .distance = distance,
                    .cut = cut,
                },
        },
    .view =
        {
            .names = SIMHASH_VIEWS,
            .knobs = KNOBS,
            .draw = simhash_draw,
            .pair = {"pair", simhash_compare, simhash_explain, simhash_walk_through, simhash_describe_step},
        },
};
