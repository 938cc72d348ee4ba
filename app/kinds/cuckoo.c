/* The cuckoo filter's descriptor. */
#include "views/kinds/cuckoo.h"
#include "app/kinds/filters.h"
#include "app/kinds/hashing.h"
#include "app/kinds/sizing.h"
#include "app/model/false_positives.h"

#include <inttypes.h>
#include <math.h>

enum { LARGEST_TRIAL = 1 << 16 };

/* Just under the load at which a filter with four slots per bucket starts to refuse keys. */
#define SAFE_LOAD 0.94

static const struct param_spec PARAMS[] = {
    {"buckets", PARAM_COUNT, "8", N_("the number of buckets"), 1, UINT64_C(1) << 52},
    {"slots", PARAM_COUNT, "4", N_("the fingerprints that a bucket holds"), 1, 8},
    {"bits", PARAM_COUNT, "8", N_("the bits of a fingerprint"), 2, 32},
    {"n", PARAM_COUNT, NULL, N_("n is the number of keys to plan for"), 1, UINT64_C(1) << 50,
     .is_advisory = true},
    {"p", PARAM_FRACTION, NULL, N_("p is the false-positive rate to meet with n keys"), .is_advisory = true},
    {"seed", PARAM_SEED, "0", N_("another seed is another hash function")},
    {NULL},
};

static bool resolve(Params *params, struct error *error)
{
    bool derive = false;

    if (!plan_resolve(params, PARAMS, "buckets", &derive, error) ||
        !params_exclude(params, "bits", "p", _("Give the bits, or let them follow from p=."), error))
        return false;
    if (!derive)
        return true;

    unsigned slots = (unsigned)params_whole(params, "slots");
    double n = params_real(params, "n"), room = cuckoo_slots_needed(n, slots);
    double bits = fmax(ceil(log2(2 * slots / params_real(params, "p") + 1)), cuckoo_least_bits(n, slots));

    if (bits > 32)
        return FAIL(error, params_place(params, "p"), ERROR_RANGE,
                    _("That rate needs fingerprints of %g bits, and 32 is the most.\nAllow a higher one."),
                    bits);
    params_derive(params, PARAMS, 2 * (uint64_t)ceil(room / slots / 2));
    params_derive(params, spec_find(PARAMS, "bits"), (uint64_t)bits);
    return true;
}

static double bytes(const Params *params)
{
    return (double)counters_bytes(params_whole(params, "buckets") * params_whole(params, "slots"),
                                  (unsigned)params_whole(params, "bits"));
}

static enum status init(void *state, const Params *params, G_GNUC_UNUSED const struct kernels *kernels)
{
    return cuckoo_init(state, params_whole(params, "buckets"), (unsigned)params_whole(params, "slots"),
                       (unsigned)params_whole(params, "bits"), params_whole(params, "seed"));
}

static void destroy(void *state)
{
    cuckoo_destroy(state);
}

static double load_of(const struct cuckoo *filter)
{
    return (double)filter->slots.in_use / (double)filter->slots.size;
}

static bool add(void *state, struct keys keys, struct trace *trace, struct error *error)
{
    const struct cuckoo *filter = state;
    size_t added = 0;
    enum status status = trace != NULL ? cuckoo_add(state, keys.texts[0], trace)
                                       : cuckoo_add_many(state, keys.texts, keys.count, &added);

    if (status == STATUS_TOO_MANY_COPIES)
        return FAIL(
            error, NOWHERE, ERROR_COPIES,
            _("There are too many copies of %s: both of its buckets hold nothing but its "
              "fingerprint.\nNothing was changed. Add a key at most %u times; `new counting` takes more."),
            SHOW_KEY(keys.texts[added]), 2 * filter->bucket_slots);
    if (status != STATUS_OK)
        return FAIL(error, NOWHERE, ERROR_FULL,
                    _("The filter is full: with %s in, a load of %s, %d evictions found no room for %s.\n"
                      "Nothing was changed. Try `set buckets=%s`, or take fewer keys with limit=."),
                    COUNTED(filter->slots.in_use, "%s fingerprint", "%s fingerprints"),
                    SHOW_RATE(load_of(filter)), CUCKOO_MOST_EVICTIONS, SHOW_KEY(keys.texts[added]),
                    SHOW_INDEX(2 * filter->hashing.m));
    return true;
}

/* Fingerprints are written in hexadecimal, as the picture has them. */
static const char *name_value(G_GNUC_UNUSED const void *state, const char *variable, uint64_t value,
                              struct report *report)
{
    if (g_str_equal(variable, "item.fingerprint") || g_str_equal(variable, "homeless"))
        return report_format(report, "%s = 0x%" PRIx64, variable, value);
    if (g_str_equal(variable, "slot") && value == UINT64_MAX)
        return "slot = NO_SLOT";
    return NULL;
}

static void test(const void *state, struct keys keys, bool *answers, struct trace *trace)
{
    for (size_t i = 0; i < keys.count; i++)
        answers[i] = cuckoo_may_contain(state, keys.texts[i], trace);
}

static void remove_keys(void *state, struct keys keys, struct trace *trace)
{
    for (size_t i = 0; i < keys.count; i++)
        cuckoo_remove(state, keys.texts[i], trace);
}

/* The slot that answers for the key, if any does. */
static void locate(const void *state, struct key key, struct trace *trace)
{
    struct step steps[2];
    struct trace own = {steps, 0, 2};

    if (cuckoo_may_contain(state, key, &own))
        trace_step(trace, steps[own.count - 1]);
}

static enum status load(void *state, struct key bytes)
{
    return counters_load(&((struct cuckoo *)state)->slots, bytes.bytes);
}

static double count_fingerprints(const void *state)
{
    return (double)((const struct cuckoo *)state)->slots.in_use;
}

static struct cells cells(const void *state)
{
    return cells_of_slots(&((const struct cuckoo *)state)->slots);
}

static double theory(const Params *params, double n)
{
    return cuckoo_rate(params_real(params, "buckets"), (unsigned)params_whole(params, "bits"), n);
}

/* Each attempt takes one bit off the fingerprint, which leaves room for more buckets. */
static bool fit(Params *params, uint64_t n, uint64_t size, unsigned attempt, struct error *error)
{
    uint64_t widest = (uint64_t)fmin(SAFE_LOAD * 8 * (double)size / (double)n, 32);

    if (widest < attempt + 2)
        return false;
    uint64_t width = widest - attempt;

    return set_count(params, PARAMS, "buckets", 8 * size / params_whole(params, "slots") / width, error) &&
           set_count(params, PARAMS, "bits", width, error);
}

/* An empty filter of the same shape, or a smaller one, is filled until a key is refused. */
static double load_at_failure(const void *state, G_GNUC_UNUSED const struct exact_set *truth)
{
    const struct cuckoo *filter = state;
    struct cuckoo trial;
    enum status status = cuckoo_init(&trial, MIN(filter->hashing.m, LARGEST_TRIAL), filter->bucket_slots,
                                     filter->slots.width, filter->hashing.hashers[0].seed);

    for (uint64_t key = 0; status == STATUS_OK && !should_stop_at(key); key++)
        status = cuckoo_add(&trial, (struct key){(const char *)&key, sizeof key}, NULL);

    double load = status != STATUS_NO_MEMORY ? load_of(&trial) : NAN;

    cuckoo_destroy(&trial);
    return load;
}

static double published_load(const Params *params, G_GNUC_UNUSED double n)
{
    return cuckoo_published_load((unsigned)params_whole(params, "slots"));
}

static void draw(struct pane *pane, struct report *report)
{
    struct view_state view = pane_view_state(pane);
    struct rate_chart rates = rates_chart(pane->object, &pane->rate_axes);

    struct key keys[STREAM_BATCH];
    size_t numbers[STREAM_BATCH], next = 0;
    struct known_keys known = {keys, truth_members(object_truth(pane->object), &next, keys, numbers)};

    rates.exact_now = rates.this_filter = rates.floor = NAN;
    view_cuckoo(report, object_state(pane->object), &view, known, &rates);
}

static void stats(const struct object *object, struct table *facts)
{
    table_fact(facts, "bits_per_key", _("bits per key"),
               value_real(8 * bytes(object_params(object)) / (double)object_n(object)), NULL);
    table_fact(facts, "load", _("load"), value_rate(load_of(object_state(object))), _("slots in use"));
    table_fact(facts, "load_published", _("published limit"),
               value_rate(published_load(object_params(object), 0)),
               _("`measure of=load` finds this filter's"));
    rates_theory_facts(object, facts, "fpr_theory");
}

static bool plan(const Params *params, struct report *report, G_GNUC_UNUSED struct error *error)
{
    plan_cuckoo(report, params_whole(params, "buckets"), (unsigned)params_whole(params, "slots"),
                (unsigned)params_whole(params, "bits"), params_whole(params, "n"));
    return true;
}

static const struct metric METRICS[] = {
    {"load", N_("load at the first failure"), load_at_failure, published_load, .is_rate = true},
    {NULL},
};

static const char *const TIPS[] = {"add range=1..26", "back", "test 42", "remove 7", "measure of=load", NULL};
static const char *const KNOBS[] = {"buckets", "slots", "bits", "seed", NULL};
static const char *const VIEWS[] = {"cells", NULL};

const struct kind CUCKOO_KIND = {
    .name = "cuckoo",
    .capabilities = CAN_INSERT | CAN_LOAD | CAN_QUERY | CAN_REMOVE | CAN_LOCATE | HAS_CELLS |
                    HAS_FALSE_POSITIVES | HAS_METRICS,
    .help =
        {
            .title = N_("a cuckoo filter"),
            .summary = N_("a fingerprint of each key in one of two buckets: it can remove, and it can fill up"),
            .example = "new cuckoo buckets=8 slots=2\nadd range=1..13\nremove 7\nmeasure of=load",
            .tips = TIPS,
        },
    .model =
        {
            .params = PARAMS,
            .resolve = resolve,
            .bytes = bytes,
            .plan = plan,
            .code = {"core/filters/cuckoo.c", "insert", name_value},
            .state_size = sizeof(struct cuckoo),
            .init = init,
            .destroy = destroy,
            .stats = stats,
            .insert = {any_text, add, .can_fill_up = true},
            .query = {test},
            .remove = {remove_keys, REMOVES_MEMBERS},
            .locate = locate,
            .load = {load, count_fingerprints},
            .cells = cells,
            .false_positives = {theory, N_("about 2n / (buckets x 2^bits)"), fit, .evidence = ONE_CELL_MATCHES},
            .metrics = METRICS,
        },
    .view = {.names = VIEWS, .knobs = KNOBS, .draw = draw},
};
