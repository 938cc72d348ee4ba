/* The count-min sketch's descriptor. */
#include "views/kinds/countmin.h"
#include "app/kinds/hashing.h"
#include "app/model/pane.h"
#include "core/filters/bloom_theory.h"

#include <math.h>

enum { DRAWN_KEYS = 400 };

static const struct param_spec PARAMS[] = {
    {"width", PARAM_COUNT, "12", N_("the counters in a row"), 1, UINT64_C(1) << 48},
    {"depth", PARAM_COUNT, "3", N_("the number of rows"), 1, 64},
    {"eps", PARAM_FRACTION, NULL, N_("the error to allow, as a share of the whole stream; width = e/eps"),
     .is_advisory = true},
    {"delta", PARAM_FRACTION, NULL, N_("the chance of a larger error; depth = ln(1/delta)"),
     .is_advisory = true},
    {"h", PARAM_FORMULA, NULL, N_("a formula in the integer key x; one h= for each row")},
    {"seed", PARAM_SEED, "0", N_("another seed is another hash function")},
    {NULL},
};

static bool derive(Params *params, const char *size, const char *target, double value, struct error *error)
{
    const struct param_spec *spec = spec_find(PARAMS, size);

    if (!params_exclude(params, size, target, _("Give the size, or the error that it should follow from."),
                        error))
        return false;
    if (params_typed(params, size))
        params_remove(params, target);
    if (params_typed(params, target) && value > (double)spec->most)
        return FAIL(error, params_place(params, target), ERROR_RANGE,
                    _("That needs a %s of %s.\nAllow a larger %s."), size, SHOW_REAL(value), target);
    if (params_typed(params, target))
        params_derive(params, spec, (uint64_t)ceil(value));
    return true;
}

/* Formulas set the depth. A new depth or a new seed goes back to the usual hashing. */
static bool resolve_formulas(Params *params, struct error *error)
{
    const struct param *formulas = params_find(params, "h");
    const struct param_spec *depth = spec_find(PARAMS, "depth");
    bool has_new_depth = params_typed(params, "depth") || params_typed(params, "delta");

    if (formulas == NULL)
        return true;
    if (!params_typed(params, "h") && params_typed(params, "seed")) {
        params_remove(params, "h");
        return true;
    }
    if (formulas->list->len > depth->most)
        return FAIL(error, formulas->place, ERROR_LIMIT,
                    _("That is %u formulas, one for each row.\nList up to %s."), formulas->list->len,
                    SHOW_COUNT(depth->most));
    if (has_new_depth && params_whole(params, "depth") != formulas->list->len)
        return FAIL(
            error, params_place(params, "depth"), ERROR_CONFLICT,
            _("The formulas set the depth to %u.\nGive one h= for each row, and leave depth= and delta= out."),
            formulas->list->len);
    params_derive(params, depth, formulas->list->len);

    uint64_t widest = 0;

    for (guint i = 0; i < formulas->list->len; i++) {
        uint64_t modulus = formula_modulus(&g_array_index(formulas->list, struct formula, i));

        widest = MAX(widest, modulus != 0 ? modulus : UINT64_MAX);
    }
    if (params_typed(params, "h") && !params_typed(params, "width") && !params_typed(params, "eps") &&
        widest < params_whole(params, "width"))
        params_derive(params, spec_find(PARAMS, "width"), widest);
    return true;
}

static bool resolve(Params *params, struct error *error)
{
    return derive(params, "width", "eps", M_E / params_real(params, "eps"), error) &&
           derive(params, "depth", "delta", -log(params_real(params, "delta")), error) &&
           resolve_formulas(params, error);
}

static bool is_fixed(const struct object *object, const char *parameter)
{
    return params_has(object_params(object), "h") && !g_str_equal(parameter, "width");
}

static double bytes(const Params *params)
{
    return params_real(params, "width") * params_real(params, "depth") * COUNTMIN_BITS / 8;
}

static enum status init(void *state, const Params *params, G_GNUC_UNUSED const struct kernels *kernels)
{
    const struct param *formulas = params_find(params, "h");
    struct hashing hashing = hashing_mixed(
        params_whole(params, "width"), (unsigned)params_whole(params, "depth"), params_whole(params, "seed"));

    if (formulas != NULL) {
        hashing.scheme = PROBES_FORMULAS;
        hashing.formulas = &g_array_index(formulas->list, struct formula, 0);
    }
    return countmin_init(state, &hashing);
}

static struct key_domain domain(const void *state)
{
    const struct hashing *hashing = &((const struct countmin *)state)->hashing;
    struct key_domain keys = hashing_domain(hashing);

    keys.hint_for_text = _("For text, go back to hashing: `set seed=0`.");
    return keys;
}

static void destroy(void *state)
{
    countmin_destroy(state);
}

static bool add(void *state, struct keys keys, struct trace *trace, G_GNUC_UNUSED struct error *error)
{
    if (trace == NULL && ((const struct countmin *)state)->hashing.scheme == PROBES_MIXED) {
        countmin_add_many(state, keys.texts, keys.count);
        return true;
    }
    for (size_t i = 0; i < keys.count; i++)
        countmin_count(state, keys.texts[i], 1, trace);
    return true;
}

static void test(const void *state, struct keys keys, bool *answers, struct trace *trace)
{
    for (size_t i = 0; i < keys.count; i++)
        answers[i] = countmin_estimate(state, keys.texts[i], trace) > 0;
}

static void remove_keys(void *state, struct keys keys, struct trace *trace)
{
    for (size_t i = 0; i < keys.count; i++)
        countmin_count(state, keys.texts[i], -1, trace);
}

static uint64_t estimate(const void *state, struct key key)
{
    return countmin_estimate(state, key, NULL);
}

static void locate(const void *state, struct key key, struct trace *trace)
{
    countmin_estimate(state, key, trace);
}

static void combine(void *state, const void *other, G_GNUC_UNUSED enum set_operation operation)
{
    countmin_merge(state, other);
}

static bool has_saturated(const struct counters *counters)
{
    for (uint64_t i = 0; i < counters->size && !should_stop_at(i); i++)
        if (counters_get(counters, i) == counters_max(counters))
            return true;
    return false;
}

/* Each key adds 1 to every row. So the sum of each row is the length of the stream, until a counter saturates.
 */
static enum status load(void *state, struct key bytes)
{
    struct countmin *sketch = state;
    enum status status = counters_load(&sketch->counters, bytes.bytes);
    uint64_t width = sketch->hashing.m;

    sketch->total = counters_sum(&sketch->counters, 0, width);
    for (uint64_t row = 1; status == STATUS_OK && row < sketch->hashing.k; row++)
        if (counters_sum(&sketch->counters, row * width, (row + 1) * width) != sketch->total)
            return has_saturated(&sketch->counters) ? STATUS_OK : STATUS_MALFORMED;
    return status;
}

/* Each row fills as a Bloom filter with one hash does. */
static double guess_keys(const void *state)
{
    const struct countmin *sketch = state;
    double fill = (double)sketch->counters.in_use / (double)sketch->counters.size;

    return fmin(bloom_estimate_keys((double)sketch->hashing.m, 1, fill), (double)sketch->total);
}

static struct cells cells(const void *state)
{
    return cells_of_counters(&((const struct countmin *)state)->counters);
}

static int by_estimate(const void *left, const void *right)
{
    const struct key_count *a = left, *b = right;

    return (a->estimate < b->estimate) - (a->estimate > b->estimate);
}

static GArray *keep_highest(GArray *sample)
{
    g_array_sort(sample, by_estimate);
    return g_array_set_size(sample, MIN(sample->len, 2 * DRAWN_KEYS));
}

/* Returns the keys with the highest estimates. It looks at about `wanted` of the stored keys, spread evenly,
 * and at every key that is a large share of the stream. */
static GArray *sample_keys(const struct countmin *sketch, const struct exact_set *truth, size_t wanted)
{
    GArray *sample = g_array_new(FALSE, FALSE, sizeof(struct key_count));

    if (truth->lacks_loaded_keys) /* No key's true count is known. */
        return sample;
    for (size_t i = 0, stride = truth->keys.count / wanted + 1; i < truth->keys.count && !should_stop(); i++) {
        uint64_t count = g_array_index(truth->counts, uint32_t, i);
        struct key key = keyset_key(&truth->keys, i);

        if (count > 0 && (i % stride == 0 || count > sketch->total / wanted))
            g_array_append_vals(sample, &(struct key_count){key, estimate(sketch, key), count}, 1);
        if (sample->len == 8 * DRAWN_KEYS)
            keep_highest(sample);
    }
    return keep_highest(sample);
}

/* The errors over all stored keys. */
struct survey {
    double worst_error;  /* as a share of the stream */
    double share_beyond; /* of the keys, whose error is beyond the bound */
};

static struct survey survey(const struct countmin *sketch, const struct exact_set *truth)
{
    double worst = NAN, beyond = 0, members = 0;

    for (size_t i = 0; i < truth->keys.count && !truth->lacks_loaded_keys && !should_stop(); i++) {
        double count = g_array_index(truth->counts, uint32_t, i);

        if (count == 0)
            continue;

        double error = ((double)estimate(sketch, keyset_key(&truth->keys, i)) - count) / (double)sketch->total;

        worst = fmax(worst, error);
        beyond += error > M_E / (double)sketch->hashing.m;
        members++;
    }
    return (struct survey){worst, beyond / members};
}

static double worst_error(const void *state, const struct exact_set *truth)
{
    return survey(state, truth).worst_error;
}

static double share_beyond(const void *state, const struct exact_set *truth)
{
    return survey(state, truth).share_beyond;
}

static double eps_of(const Params *params, G_GNUC_UNUSED double n)
{
    return M_E / params_real(params, "width");
}

static double delta_of(const Params *params, G_GNUC_UNUSED double n)
{
    return exp(-params_real(params, "depth"));
}

static void draw(struct pane *pane, struct report *report)
{
    bool ranks_all = pane_shows(pane, "heavy");
    const struct exact_set *truth = object_truth(pane->object);
    struct view_state view = pane_view_state(pane);
    struct key_steps current = pane_current_key(pane);
    g_autoptr(GArray) sample =
        sample_keys(object_state(pane->object), truth, ranks_all ? SIZE_MAX : DRAWN_KEYS);

    if (ranks_all)
        view_heavy_hitters(report, object_state(pane->object), sample);
    else
        view_countmin(report, object_state(pane->object), &view, sample,
                      current.verb != VERB_NONE ? truth_count(truth, current.key) : value_none());
}

static void note(const struct object *object, struct report *report)
{
    const Params *params = object_params(object);

    if (object_recipe(object).last == NULL && (params_has(params, "eps") || params_has(params, "delta")))
        report_note(report, _("The width is e/eps and the depth is ln(1/delta), each rounded up."));
}

static void stats(const struct object *object, struct table *facts)
{
    const struct countmin *sketch = object_state(object);
    const Params *params = object_params(object);
    struct survey errors = survey(sketch, object_truth(object));

    table_fact(facts, "total", _("stream length N"), value_count(sketch->total), NULL);
    table_fact(facts, "bound", _("error bound"), value_real(eps_of(params, 0) * (double)sketch->total),
               _("eps N, where eps = e / width"));
    table_fact(facts, "worst_error", _("worst error"),
               value_of(VALUE_COUNT, errors.worst_error * (double)sketch->total), NULL);
    table_fact(facts, "beyond", _("keys beyond the bound"), value_rate(errors.share_beyond),
               report_format(facts->report, _("at most e^-depth = %s"), SHOW_RATE(delta_of(params, 0))));
}

static bool plan(const Params *params, struct report *report, G_GNUC_UNUSED struct error *error)
{
    plan_countmin(report, params_whole(params, "width"), (unsigned)params_whole(params, "depth"));
    return true;
}

static const struct metric METRICS[] = {
    {"error", N_("worst error, as a share of the stream"), worst_error, eps_of, .is_rate = true,
     .is_bound = true},
    {"beyond", N_("keys beyond the bound"), share_beyond, delta_of, METRIC_COUNT, .is_rate = true,
     .is_bound = true},
    {NULL},
};

static const char *const TIPS[] = {
    "add random=300 dist=zipf", "show heavy", "test 42", "measure", "set eps=1%", NULL};
static const char *const KNOBS[] = {"width", "depth", "seed", NULL};
static const char *const VIEWS[] = {"heavy", "cells", NULL};

const struct kind COUNTMIN_KIND = {
    .name = "countmin",
    .capabilities =
        CAN_INSERT | CAN_LOAD | CAN_QUERY | CAN_REMOVE | CAN_LOCATE | CAN_COMBINE | HAS_CELLS | HAS_METRICS,
    .help =
        {
            .title = N_("a count-min sketch"),
            .summary =
                N_("how often each key has occurred: never too low, and too high by a share of the stream"),
            .example = "new countmin eps=1% delta=1%\nadd random=20000 dist=zipf like=word\nshow heavy",
            .tips = TIPS,
            .why_no_other_operation =
                N_("Count-min sketches only add up, to the sketch of both streams.\nUse op=or."),
        },
    .model =
        {
            .params = PARAMS,
            .resolve = resolve,
            .bytes = bytes,
            .plan = plan,
            .code = {"core/sketches/countmin.c", "countmin_count"},
            .state_size = sizeof(struct countmin),
            .init = init,
            .destroy = destroy,
            .stats = stats,
            .note = note,
            .is_fixed = is_fixed,
            .insert = {domain, add},
            .query = {test, .figure_name = N_("estimate"), .figure = estimate},
            .remove = {remove_keys, REMOVES_MEMBERS},
            .locate = locate,
            .combine = {combine, 1U << SET_OR},
            .load = {load, guess_keys},
            .cells = cells,
            .metrics = METRICS,
        },
    .view = {.names = VIEWS, .knobs = KNOBS, .draw = draw},
};
