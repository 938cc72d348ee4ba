/* The binary fuse filter's descriptor. */
#include "views/kinds/fuse.h"
#include "app/kinds/sizing.h"
#include "app/model/false_positives.h"
#include "app/model/pane.h"

#include <inttypes.h>
#include <math.h>

/* Building takes this much for each key, beside the filter. */
enum { WORKING_BYTES = 28 };

struct state {
    struct fuse filter;
    uint64_t *digests; /* of all its keys, to build it again from */
    size_t count, capacity;
    GPtrArray *first_keys; /* of GBytes, to name the steps of a small build */
};

static const struct param_spec PARAMS[] = {
    {"bits", PARAM_COUNT, "8", N_("the bits of a fingerprint"), 1, 32},
    {"n", PARAM_COUNT, NULL, N_("n is the number of keys to plan for; the filter takes its size from its keys"),
     1, UINT64_C(1) << 50, .is_advisory = true},
    {"p", PARAM_FRACTION, NULL, N_("p is the false-positive rate to meet"), .is_advisory = true},
    {"seed", PARAM_SEED, "0", N_("another seed is another hash function")},
    {NULL},
};

static bool resolve(Params *params, struct error *error)
{
    double bits = ceil(-log2(params_real(params, "p")));

    if (!params_exclude(params, "bits", "p", _("Give the bits, or let them follow from p=."), error))
        return false;
    if (params_typed(params, "bits"))
        params_remove(params, "p");
    if (!params_typed(params, "p"))
        return true;
    if (bits > 32)
        return FAIL(error, params_place(params, "p"), ERROR_RANGE,
                    _("That rate needs fingerprints of %g bits, and 32 is the most.\nAllow a higher one."),
                    bits);
    params_derive(params, PARAMS, (uint64_t)bits);
    return true;
}

static uint64_t cells_for(uint64_t n)
{
    return fuse_shape_for(n).segments * fuse_shape_for(n).segment_length;
}

static double bytes(const Params *params)
{
    return (double)counters_bytes(cells_for(0), (unsigned)params_whole(params, "bits"));
}

static uint64_t bytes_now(const void *state)
{
    const struct counters *cells = &((const struct state *)state)->filter.cells;

    return counters_bytes(cells->size, cells->width);
}

static enum status init(void *memory, const Params *params, G_GNUC_UNUSED const struct kernels *kernels)
{
    struct state *state = memory;

    state->first_keys = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    return fuse_init(&state->filter, (unsigned)params_whole(params, "bits"), params_whole(params, "seed"));
}

static void destroy(void *memory)
{
    struct state *state = memory;

    fuse_destroy(&state->filter);
    g_free(state->digests);
    g_ptr_array_unref(state->first_keys);
}

static bool gather(void *memory, struct keys keys, G_GNUC_UNUSED struct trace *trace, struct error *error)
{
    struct state *state = memory;

    if (state->count + keys.count > state->capacity) {
        uint64_t *larger = g_try_renew(uint64_t, state->digests, 2 * (state->count + keys.count));

        if (larger == NULL)
            return fail_for_memory(error);
        state->digests = larger;
        state->capacity = 2 * (state->count + keys.count);
    }
    for (size_t i = 0; i < keys.count; i++) {
        state->digests[state->count++] = fuse_digest(&state->filter, keys.texts[i]);
        if (state->first_keys->len < FUSE_MOST_TRACED_KEYS)
            g_ptr_array_add(state->first_keys, g_bytes_new(keys.texts[i].bytes, keys.texts[i].length));
    }
    return true;
}

static bool build(void *memory, struct trace *trace, struct error *error)
{
    struct state *state = memory;

    if (!memory_check_with_hint(_("Add fewer keys, or use `new cuckoo`, which needs no room to be built in."),
                                (double)state->count * WORKING_BYTES, NOWHERE, error))
        return false;
    if (fuse_build(&state->filter, state->digests, &state->count,
                   state->count <= FUSE_MOST_TRACED_KEYS ? trace : NULL) != STATUS_OK)
        return fail_for_memory(error);
    return true;
}

static struct key key_of_step(const void *memory, const struct step *step)
{
    const struct state *state = memory;

    for (guint i = 0; i < state->first_keys->len; i++) {
        struct key key = {0};

        key.bytes = g_bytes_get_data(state->first_keys->pdata[i], &key.length);
        if (key.length > 0 &&
            fuse_item_of(&state->filter, fuse_digest(&state->filter, key)).hash == step->probe.hash)
            return key;
    }
    return key_of("");
}

static const char *name_value(G_GNUC_UNUSED const void *state, const char *variable, uint64_t value,
                              struct report *report)
{
    if (!g_strv_contains((const char *[]){"value", "sum", "item.fingerprint", NULL}, variable))
        return NULL;
    return report_format(report, "%s = 0x%02" PRIx64, variable, value);
}

static void test(const void *state, struct keys keys, bool *answers, struct trace *trace)
{
    for (size_t i = 0; i < keys.count; i++)
        answers[i] = fuse_may_contain(&((const struct state *)state)->filter, keys.texts[i], trace);
}

static void locate(const void *state, struct key key, struct trace *trace)
{
    fuse_may_contain(&((const struct state *)state)->filter, key, trace);
}

static struct cells cells(const void *state)
{
    return cells_of_counters(&((const struct state *)state)->filter.cells);
}

static double theory(const Params *params, double n)
{
    return n > 0 ? exp2(-params_real(params, "bits")) : 0;
}

static bool fit(Params *params, uint64_t n, uint64_t size, unsigned attempt, struct error *error)
{
    uint64_t bits = MIN(8 * size / cells_for(n), 32);

    return attempt == 0 && bits > 0 && set_count(params, PARAMS, "bits", bits, error);
}

static double bits_per_key(const void *state, G_GNUC_UNUSED const struct exact_set *truth)
{
    return 8 * (double)bytes_now(state) / (double)((const struct state *)state)->filter.n;
}

static double least_bits_per_key(const Params *params, G_GNUC_UNUSED double n)
{
    return params_real(params, "bits");
}

static void draw(struct pane *pane, struct report *report)
{
    const struct state *state = object_state(pane->object);
    struct view_state view = pane_view_state(pane);

    view_fuse(report, &state->filter, &view, rates_now(pane->object));
}

static void stats(const struct object *object, struct table *facts)
{
    const struct fuse *filter = &((const struct state *)object_state(object))->filter;

    table_fact(facts, "m", _("cells m"), value_count(filter->cells.size), NULL);
    table_fact(facts, "segment_length", _("cells in a segment"), value_count(filter->shape.segment_length),
               NULL);
    table_fact(facts, "bits_per_key", _("bits per key"), value_real(bits_per_key(object_state(object), NULL)),
               NULL);
    table_fact(facts, "lower_bound", _("  the lower bound"), value_count(filter->cells.width), _("log2(1/p)"));
    table_fact(facts, "attempts", _("tries to build it"), value_count(filter->attempts),
               _("peeling can stick"));
    rates_theory_facts(object, facts, "fpr_theory");
}

static bool plan(const Params *params, struct report *report, struct error *error)
{
    if (!plan_has_keys(params, error))
        return false;
    plan_fuse(report, params_whole(params, "n"), (unsigned)params_whole(params, "bits"));
    return true;
}

static const struct metric METRICS[] = {
    {"bits", N_("bits per key"), bits_per_key, least_bits_per_key, .is_bound = true,
     .remark = N_("No filter with this rate can take fewer than log2(1/p) bits per key.")},
    {NULL},
};

static const char *const TIPS[] = {
    "add 3 5 8 13 21", "play", "test 8 9", "measure", "sweep n=10..100000 step=x10 of=bits", NULL};
static const char *const KNOBS[] = {"bits", "seed", NULL};
static const char *const VIEWS[] = {"cells", NULL};

const struct kind FUSE_KIND = {
    .name = "fuse",
    .capabilities =
        CAN_INSERT | CAN_BUILD | CAN_QUERY | CAN_LOCATE | HAS_CELLS | HAS_FALSE_POSITIVES | HAS_METRICS,
    .help =
        {
            .title = N_("a binary fuse filter"),
            .summary =
                N_("a filter built from all its keys at once; a million take 13% over the least possible"),
            .example = "new fuse bits=8\nadd apple pear fig lime plum\nplay\ntest fig kiwi",
            .tips = TIPS,
            .why_no_removal = N_("A binary fuse filter is static, and its cells are shared between keys.\n"
                                 "`undo` takes back an add; `new cuckoo` can remove."),
        },
    .model =
        {
            .params = PARAMS,
            .resolve = resolve,
            .bytes = bytes,
            .bytes_now = bytes_now,
            .plan = plan,
            .code = {"core/filters/fuse.c", "peel", name_value},
            .state_size = sizeof(struct state),
            .init = init,
            .destroy = destroy,
            .stats = stats,
            .insert = {any_text, gather, .skips_repeats = true},
            .build = {build, key_of_step},
            .query = {test},
            .locate = locate,
            .cells = cells,
            .false_positives = {theory, N_("1 / 2^bits"), fit, .evidence = XOR_OF_CELLS_MATCHES},
            .metrics = METRICS,
        },
    .view = {.names = VIEWS, .knobs = KNOBS, .draw = draw},
};
