/* The Bloom filter's descriptor. */
#include "core/filters/bloom.h"

#include "app/kinds/filters.h"
#include "app/kinds/hashing.h"
#include "app/kinds/sizing.h"

static const struct param_spec PARAMS[] = {BLOOM_PARAM_SPECS(PARAM_BITS, N_("m is the number of bits")),
                                           {NULL}};

static double bytes(const Params *params)
{
    return (double)bitmap_bytes(params_whole(params, "m"));
}

static enum status init(void *state, const Params *params, const struct kernels *kernels)
{
    struct hashing hashing = hashing_from(params, (unsigned)params_whole(params, "k"),
                                          (enum probe_scheme)params_whole(params, "scheme"));

    return bloom_init(state, &hashing, kernels);
}

static void destroy(void *state)
{
    bloom_destroy(state);
}

static struct key_domain domain(const void *state)
{
    return hashing_domain(&((const struct bloom *)state)->hashing);
}

static bool add(void *state, struct keys keys, struct trace *trace, G_GNUC_UNUSED struct error *error)
{
    if (trace != NULL)
        bloom_add(state, keys.texts[0], trace);
    else
        bloom_add_many(state, keys.texts, keys.count);
    return true;
}

static void test(const void *state, struct keys keys, bool *answers, struct trace *trace)
{
    if (trace != NULL)
        answers[0] = bloom_may_contain(state, keys.texts[0], trace);
    else
        bloom_may_contain_many(state, keys.texts, keys.count, answers);
}

static void remove_keys(void *state, struct keys keys, struct trace *trace)
{
    for (size_t i = 0; i < keys.count; i++)
        bloom_clear_bits_of(state, keys.texts[i], trace);
}

static void locate(const void *state, struct key key, struct trace *trace)
{
    hashing_locate(&((const struct bloom *)state)->hashing, key, trace);
}

static double estimate(const void *state)
{
    const struct bloom *filter = state;

    return filter_estimate_keys(cells_of_bitmap(&filter->bits), filter->hashing.k);
}

static void combine(void *state, const void *other, enum set_operation operation)
{
    bitmap_combine(&((struct bloom *)state)->bits, &((const struct bloom *)other)->bits, operation);
}

static enum status load(void *state, struct key bytes)
{
    return bitmap_load(&((struct bloom *)state)->bits, bytes.bytes);
}

static struct cells cells(const void *state)
{
    return cells_of_bitmap(&((const struct bloom *)state)->bits);
}

static void draw(struct pane *pane, struct report *report)
{
    const struct bloom *filter = object_state(pane->object);

    filter_draw(pane, report,
                (struct filter_picture){.cells = cells(filter),
                                        .cells_in_use = bitmap_count(&filter->bits, 0, filter->hashing.m),
                                        .k = filter->hashing.k,
                                        .hashing = &filter->hashing},
                view_bloom);
}

static void stats(const struct object *object, struct table *facts)
{
    const struct bloom *filter = object_state(object);

    filter_stats(object, facts, filter->hashing.m, bitmap_count(&filter->bits, 0, filter->hashing.m),
                 filter->hashing.k);
}

static const char *const TIPS[] = {N_("add apple pear lime"), "test 42",   "step", "hunt", "why 42",
                                   "sweep k=1..10",           "set m=256", NULL};
static const char *const KNOBS[] = {"k", "m", "seed", NULL};
static const char *const VIEWS[] = {"cells", NULL};

const struct kind BLOOM_KIND = {
    .name = "bloom",
    .capabilities = CAN_INSERT | CAN_LOAD | CAN_QUERY | CAN_REMOVE | CAN_LOCATE | CAN_ESTIMATE | CAN_COMBINE |
                    HAS_CELLS | HAS_FALSE_POSITIVES,
    .help =
        {
            .title = N_("a Bloom filter"),
            .summary = N_("any keys in a few bits each: \"no\" is certain, \"maybe\" can be wrong"),
            .example = "new bloom m=64 hash=bkdr,ap,djb\nadd 百度 腾讯 阿里\ntest 字节",
            .tips = TIPS,
            .why_no_other_operation = FILTERS_DO_NOT_SUBTRACT,
        },
    .model =
        {
            .params = PARAMS,
            .resolve = bloom_params_resolve,
            .bytes = bytes,
            .plan = bloom_params_plan,
            .code = {"core/filters/bloom.c", "bloom_add"},
            .state_size = sizeof(struct bloom),
            .init = init,
            .destroy = destroy,
            .stats = stats,
            .is_fixed = hashing_fixes,
            .insert = {domain, add},
            .query = {test},
            .remove = {remove_keys, REMOVES_BY_FORCE},
            .locate = locate,
            .estimate = estimate,
            .combine = {combine, 1U << SET_AND | 1U << SET_OR},
            .load = {load, estimate},
            .cells = cells,
            .false_positives = BLOOM_FALSE_POSITIVES,
        },
    .view = {.names = VIEWS, .knobs = KNOBS, .draw = draw},
};
