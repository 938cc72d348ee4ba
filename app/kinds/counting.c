/* The counting Bloom filter's descriptor. */
#include "core/filters/counting.h"
#include "app/kinds/filters.h"
#include "app/kinds/hashing.h"
#include "app/kinds/sizing.h"
#include "core/filters/bloom_theory.h"

static const struct param_spec PARAMS[] = {
    BLOOM_PARAM_SPECS(PARAM_COUNT, N_("m is the number of counters")),
    {"bits", PARAM_COUNT, "4", N_("bits is the width of each counter"), 2, 16},
    {NULL},
};

static double bytes(const Params *params)
{
    return (double)counters_bytes(params_whole(params, "m"), (unsigned)params_whole(params, "bits"));
}

static enum status init(void *state, const Params *params, const struct kernels *kernels)
{
    struct hashing hashing = hashing_from(params, (unsigned)params_whole(params, "k"),
                                          (enum probe_scheme)params_whole(params, "scheme"));

    (void)kernels;
    return counting_init(state, &hashing, (unsigned)params_whole(params, "bits"));
}

static void destroy(void *state)
{
    counting_destroy(state);
}

static struct key_domain domain(const void *state)
{
    return hashing_domain(&((const struct counting *)state)->hashing);
}

static bool add(void *state, struct keys keys, struct trace *trace, G_GNUC_UNUSED struct error *error)
{
    if (trace != NULL)
        counting_add(state, keys.texts[0], trace);
    else
        counting_add_many(state, keys.texts, keys.count);
    return true;
}

static void test(const void *state, struct keys keys, bool *answers, struct trace *trace)
{
    if (trace != NULL)
        answers[0] = counting_may_contain(state, keys.texts[0], trace);
    else
        counting_may_contain_many(state, keys.texts, keys.count, answers);
}

static void remove_keys(void *state, struct keys keys, struct trace *trace)
{
    for (size_t i = 0; i < keys.count; i++)
        counting_remove(state, keys.texts[i], trace);
}

static void locate(const void *state, struct key key, struct trace *trace)
{
    hashing_locate(&((const struct counting *)state)->hashing, key, trace);
}

static void combine(void *state, const void *other, enum set_operation operation)
{
    (void)operation;
    counting_merge(state, other);
}

static enum status load(void *state, struct key bytes)
{
    return counters_load(&((struct counting *)state)->counters, bytes.bytes);
}

static double guess_keys(const void *state)
{
    const struct counting *filter = state;
    double m = (double)filter->counters.size;

    return bloom_estimate_keys(m, filter->hashing.k, (double)filter->counters.in_use / m);
}

static struct cells cells(const void *state)
{
    return cells_of_counters(&((const struct counting *)state)->counters);
}

static void draw(struct pane *pane, struct report *report)
{
    const struct counting *filter = object_state(pane->object);

    filter_draw(pane, report,
                (struct filter_picture){.cells = cells(filter),
                                        .cells_in_use = filter->counters.in_use,
                                        .k = filter->hashing.k,
                                        .hashing = &filter->hashing,
                                        .saturated = counters_max(&filter->counters)},
                view_bloom);
}

static void stats(const struct object *object, struct table *facts)
{
    const struct counting *filter = object_state(object);
    const struct counters *counters = &filter->counters;
    uint64_t saturated = 0;

    for (uint64_t i = counters_next(counters, 0); i < counters->size && !should_stop();
         i = counters_next(counters, i + 1))
        saturated += counters_get(counters, i) == counters_max(counters);
    filter_stats(object, facts, counters->size, counters->in_use, filter->hashing.k);
    table_fact(facts, "saturated", _("saturated counters"), value_count(saturated), _("they never go down"));
}

static const char *const TIPS[] = {
    N_("add apple pear lime"), "test 42", "step", "hunt", "set bits=2", "measure", NULL};
static const char *const KNOBS[] = {"k", "m", "bits", "seed", NULL};
static const char *const VIEWS[] = {"cells", NULL};

const struct kind COUNTING_KIND = {
    .name = "counting",
    .capabilities = CAN_INSERT | CAN_LOAD | CAN_QUERY | CAN_REMOVE | CAN_LOCATE | CAN_COMBINE | HAS_CELLS |
                    HAS_FALSE_POSITIVES,
    .help =
        {
            .title = N_("a counting filter"),
            .summary = N_("a Bloom filter with a small counter for each bit, so that keys can be removed"),
            .example = "new counting m=48\nadd apple pear fig\nremove pear\ntest pear",
            .tips = TIPS,
            .why_no_other_operation = N_("Counting filters only add up: any other result would hold counts "
                                         "that no set of keys made, and removal would go wrong.\n"
                                         "Use op=or; bitmaps take all four."),
        },
    .model =
        {
            .params = PARAMS,
            .resolve = bloom_params_resolve,
            .bytes = bytes,
            .plan = bloom_params_plan,
            .code = {"core/filters/counting.c", "counting_add"},
            .state_size = sizeof(struct counting),
            .init = init,
            .destroy = destroy,
            .stats = stats,
            .is_fixed = hashing_fixes,
            .insert = {domain, add},
            .query = {test},
            .remove = {remove_keys, REMOVES_MEMBERS},
            .locate = locate,
            .combine = {combine, 1U << SET_OR},
            .load = {load, guess_keys},
            .cells = cells,
            .false_positives = BLOOM_FALSE_POSITIVES,
        },
    .view = {.names = VIEWS, .knobs = KNOBS, .draw = draw},
};
