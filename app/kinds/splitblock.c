/* The split-block filter's descriptor. */
#include "core/filters/splitblock.h"
#include "app/kinds/filters.h"
#include "app/kinds/hashing.h"
#include "app/kinds/sizing.h"
#include "views/kinds/plans.h"
#include "views/kinds/splitblock.h"

#define BLOCK_BYTES UINT64_C(32)
#define MOST_BYTES (BLOCK_BYTES << 32)

static const struct param_spec PARAMS[] = {
    {"bytes", PARAM_COUNT, "128", N_("the filter is made of blocks of 32 bytes"), BLOCK_BYTES, MOST_BYTES,
     .multiple = BLOCK_BYTES, .counts_bytes = true},
    {"n", PARAM_COUNT, NULL, N_("n is the number of keys to plan for"), 1, MOST_CELLS, .is_advisory = true},
    {"p", PARAM_FRACTION, NULL, N_("p is the false-positive rate to meet with n keys"), .is_advisory = true},
    {"seed", PARAM_SEED, "0", N_("XXH64's seed; Parquet's is 0")},
    {"type", PARAM_CHOICE, "string", N_("the Parquet column's type, which decides the bytes that are hashed"),
     .choices = (const char *const[]){"string", "int32", "int64", NULL}},
    {NULL},
};

static bool resolve(Params *params, struct error *error)
{
    bool derive = false;

    if (!plan_resolve(params, PARAMS, "bytes", &derive, error))
        return false;

    uint64_t size = derive ? BLOCK_BYTES * (uint64_t)splitblock_least_blocks(params_real(params, "n"),
                                                                             params_real(params, "p"))
                           : params_whole(params, "bytes");

    if (size > MOST_BYTES)
        return FAIL(error, params_place(params, "p"), ERROR_RANGE,
                    _("No split-block filter does that: it has at most 2^32 blocks, and 8 bits for each "
                      "key.\nPlan for fewer keys or a higher rate, or use `bloom`."));
    params_derive(params, PARAMS, size);
    return true;
}

static double bytes(const Params *params)
{
    return params_real(params, "bytes");
}

static enum status init(void *state, const Params *params, const struct kernels *kernels)
{
    return splitblock_init(state, params_whole(params, "bytes") / BLOCK_BYTES, params_whole(params, "seed"),
                           (enum column_type)params_whole(params, "type"), kernels);
}

static void destroy(void *state)
{
    splitblock_destroy(state);
}

static struct key_domain domain(const void *state)
{
    enum column_type type = ((const struct splitblock *)state)->type;

    return (struct key_domain){type == COLUMN_STRING ? KEYS_TEXT : KEYS_INTEGERS,
                               .limit = type == COLUMN_INT32 ? UINT64_C(1) << 31 : 0};
}

static bool add(void *state, struct keys keys, struct trace *trace, G_GNUC_UNUSED struct error *error)
{
    if (trace != NULL)
        splitblock_add(state, keys.texts[0], trace);
    else
        splitblock_add_many(state, keys.texts, keys.count);
    return true;
}

static void test(const void *state, struct keys keys, bool *answers, struct trace *trace)
{
    if (trace != NULL)
        answers[0] = splitblock_may_contain(state, keys.texts[0], trace);
    else
        splitblock_may_contain_many(state, keys.texts, keys.count, answers);
}

static void locate(const void *state, struct key key, struct trace *trace)
{
    uint64_t hash = splitblock_hash(state, key);

    for (unsigned word = 0; word < SPLITBLOCK_WORDS; word++)
        trace_read(trace, splitblock_probe(state, hash, word), 0);
}

static void remove_keys(void *state, struct keys keys, struct trace *trace)
{
    for (size_t i = 0; i < keys.count; i++)
        splitblock_clear_bits_of(state, keys.texts[i], trace);
}

static void combine(void *state, const void *other, enum set_operation operation)
{
    bitmap_combine(&((struct splitblock *)state)->bits, &((const struct splitblock *)other)->bits, operation);
}

static enum status load(void *state, struct key bytes)
{
    return bitmap_load(&((struct splitblock *)state)->bits, bytes.bytes);
}

static struct cells cells(const void *state)
{
    return cells_of_bitmap(&((const struct splitblock *)state)->bits);
}

static double estimate(const void *state)
{
    return filter_estimate_keys(cells(state), SPLITBLOCK_WORDS);
}

static void draw(struct pane *pane, struct report *report)
{
    struct cells bits = cells(object_state(pane->object));

    filter_draw(pane, report,
                (struct filter_picture){
                    .cells = bits, .cells_in_use = bits.sum(bits.owner, 0, bits.count), .k = SPLITBLOCK_WORDS},
                view_splitblock);
}

static void stats(const struct object *object, struct table *facts)
{
    struct cells bits = cells(object_state(object));

    table_fact(facts, "blocks", _("blocks"), value_count(bits.count / SPLITBLOCK_BITS),
               _("of 8 words of 32 bits"));
    report_field(facts->report, "m", value_count(bits.count));
    report_field(facts->report, "k", value_count(SPLITBLOCK_WORDS));
    filter_stats(object, facts, bits.count, bits.sum(bits.owner, 0, bits.count), SPLITBLOCK_WORDS);
}

static double theory(const Params *params, double n)
{
    return splitblock_rate(bytes(params) / BLOCK_BYTES, n);
}

static bool fit(Params *params, G_GNUC_UNUSED uint64_t n, uint64_t size, unsigned attempt, struct error *error)
{
    if (attempt > 0)
        return false;
    return set_count(params, PARAMS, "bytes", size, error);
}

static bool plan(const Params *params, struct report *report, struct error *error)
{
    if (!plan_has_keys(params, error))
        return false;
    plan_splitblock(report, params_whole(params, "bytes"), params_whole(params, "n"), params_real(params, "p"));
    return true;
}

static const char *const TIPS[] = {N_("add apple pear lime"), "test 42", "step", "measure",
                                   "set bytes=256",           NULL};
static const char *const KNOBS[] = {"bytes", "seed", NULL};
static const char *const VIEWS[] = {"cells", NULL};

const struct kind SPLITBLOCK_KIND = {
    .name = "splitblock",
    .capabilities = CAN_INSERT | CAN_LOAD | CAN_QUERY | CAN_REMOVE | CAN_LOCATE | CAN_ESTIMATE | CAN_COMBINE |
                    HAS_CELLS | HAS_FALSE_POSITIVES,
    .help =
        {
            .title = N_("a split-block filter"),
            .summary = N_("Parquet's Bloom filter: all of a key's bits lie in one cache line"),
            .example = "new splitblock bytes=64\nadd apple pear fig\ntest plum",
            .tips = TIPS,
            .why_no_other_operation = FILTERS_DO_NOT_SUBTRACT,
        },
    .model =
        {
            .params = PARAMS,
            .resolve = resolve,
            .bytes = bytes,
            .plan = plan,
            .code = {"core/filters/splitblock.c", "splitblock_add"},
            .state_size = sizeof(struct splitblock),
            .init = init,
            .destroy = destroy,
            .stats = stats,
            .insert = {domain, add},
            .query = {test},
            .remove = {remove_keys, REMOVES_BY_FORCE},
            .locate = locate,
            .estimate = estimate,
            .combine = {combine, 1U << SET_AND | 1U << SET_OR},
            .load = {load, estimate},
            .cells = cells,
            .false_positives = {theory, N_("with a Poisson number of keys per block"), fit},
        },
    .view = {.names = VIEWS, .knobs = KNOBS, .draw = draw},
};
