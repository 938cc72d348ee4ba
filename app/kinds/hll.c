/* HyperLogLog's descriptor. */
#include "views/kinds/hll.h"
#include "app/kinds/hashing.h"
#include "app/model/pane.h"

#include <math.h>

static const struct param_spec PARAMS[] = {
    {"precision", PARAM_COUNT, "6", N_("there are 2^precision registers"), 4, 24},
    {"seed", PARAM_SEED, "0", N_("another seed is another hash function")},
    {NULL},
};

static double bytes(const Params *params)
{
    return exp2(params_real(params, "precision")) * HLL_BITS / 8;
}

static enum status init(void *state, const Params *params, G_GNUC_UNUSED const struct kernels *kernels)
{
    return hll_init(state, (unsigned)params_whole(params, "precision"), params_whole(params, "seed"));
}

static void destroy(void *state)
{
    hll_destroy(state);
}

static bool add(void *state, struct keys keys, struct trace *trace, G_GNUC_UNUSED struct error *error)
{
    for (size_t i = 0; i < keys.count; i++)
        hll_add(state, keys.texts[i], trace);
    return true;
}

static void locate(const void *state, struct key key, struct trace *trace)
{
    trace_read(trace, hll_probe(state, key), 0);
}

static void combine(void *state, const void *other, G_GNUC_UNUSED enum set_operation operation)
{
    hll_merge(state, other);
}

static enum status load(void *state, struct key bytes)
{
    return hll_load(state, bytes.bytes);
}

static struct cells cells(const void *state)
{
    return cells_of_counters(&((const struct hll *)state)->registers);
}

static double estimate(const void *state)
{
    return hll_estimate(state);
}

static double ratio(const void *state, const struct exact_set *truth)
{
    return truth->lacks_loaded_keys ? NAN : hll_estimate(state) / (double)truth->n;
}

static double relative_error(const void *state, const struct exact_set *truth)
{
    return fabs(ratio(state, truth) - 1);
}

static double standard_error(const Params *params, G_GNUC_UNUSED double n)
{
    return hll_standard_error((unsigned)params_whole(params, "precision"));
}

static double unbiased(G_GNUC_UNUSED const Params *params, G_GNUC_UNUSED double n)
{
    return 1;
}

static void draw(struct pane *pane, struct report *report)
{
    struct view_state view = pane_view_state(pane);

    view_hll(report, object_state(pane->object), &view);
}

static void note(const struct object *object, struct report *report)
{
    report_field(report, "n_estimate", value_real(hll_estimate(object_state(object))));
}

static void stats(const struct object *object, struct table *facts)
{
    table_fact(facts, "estimate", _("estimate"), value_real(hll_estimate(object_state(object))), NULL);
    table_fact(facts, "error", _("off by"),
               value_rate(relative_error(object_state(object), object_truth(object))), NULL);
    table_fact(facts, "standard_error", _("standard error"),
               value_rate(standard_error(object_params(object), 0)), _("1.04 / sqrt(m)"));
}

static bool plan(const Params *params, struct report *report, G_GNUC_UNUSED struct error *error)
{
    plan_hll(report, (unsigned)params_whole(params, "precision"));
    return true;
}

static const struct metric METRICS[] = {
    {"error", N_("relative error"), relative_error, standard_error, METRIC_SPREAD, .is_rate = true},
    {"ratio", N_("estimate over truth"), ratio, unbiased},
    {NULL},
};

static const char *const TIPS[] = {"add random=1000", "set precision=10", "measure trials=50",
                                   "sweep n=1..1e5 step=x4 trials=20", NULL};
static const char *const KNOBS[] = {"precision", "seed", NULL};
static const char *const VIEWS[] = {"cells", NULL};

const struct kind HLL_KIND = {
    .name = "hll",
    .capabilities = CAN_INSERT | CAN_LOAD | CAN_LOCATE | CAN_ESTIMATE | CAN_COMBINE | HAS_CELLS | HAS_METRICS,
    .help =
        {
            .title = N_("a HyperLogLog"),
            .summary = N_("how many different keys there are, estimated from a few kilobytes"),
            .example = "new hll precision=10\nadd random=50000\nmeasure trials=20",
            .tips = TIPS,
            .why_no_query = N_("A HyperLogLog counts keys, and keeps no trace of most of them.\n"
                               "`stats` gives its estimate; `new bloom` answers this question."),
            .why_no_removal = N_(
                "A HyperLogLog keeps only each register's highest rank, and has forgotten the next highest.\n"
                "`undo` takes back an add."),
            .why_no_other_operation =
                N_("HyperLogLogs only unite, register by register.\n"
                   "Use op=or. An intersection is |A| + |B| - |A or B|, with the errors of all three."),
        },
    .model =
        {
            .params = PARAMS,
            .bytes = bytes,
            .plan = plan,
            .code = {"core/sketches/hll.c", "hll_add"},
            .state_size = sizeof(struct hll),
            .init = init,
            .destroy = destroy,
            .stats = stats,
            .note = note,
            .insert = {any_text, add},
            .locate = locate,
            .estimate = estimate,
            .combine = {combine, 1U << SET_OR},
            .load = {load, estimate},
            .cells = cells,
            .metrics = METRICS,
        },
    .view = {.names = VIEWS, .knobs = KNOBS, .draw = draw},
};
