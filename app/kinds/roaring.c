/* The Roaring bitmap's descriptor. */
#include "views/kinds/roaring.h"
#include "app/kinds/sizing.h"
#include "app/model/pane.h"

struct state {
    struct roaring_cells cells;
    bool lacked_memory;
};

static const struct param_spec PARAMS[] = {
    {"m", PARAM_COUNT, "2^32", N_("the values are from 0 to m-1, and random ones are drawn from those"), 1,
     UINT64_C(1) << 32},
    {"n", PARAM_COUNT, NULL, N_("n is the number of values to plan for"), 1, UINT64_C(1) << 32,
     .is_advisory = true},
    {NULL},
};

static const struct roaring *set_of(const void *state)
{
    return &((const struct state *)state)->cells.set;
}

static double bytes(G_GNUC_UNUSED const Params *params)
{
    return (double)roaring_bytes(&(struct roaring){0});
}

static uint64_t bytes_now(const void *state)
{
    return roaring_bytes(set_of(state));
}

static enum status init(void *state, const Params *params, G_GNUC_UNUSED const struct kernels *kernels)
{
    ((struct state *)state)->cells.m = params_whole(params, "m");
    return STATUS_OK;
}

static void destroy(void *state)
{
    roaring_destroy(&((struct state *)state)->cells.set);
}

static struct key_domain domain(const void *state)
{
    return (struct key_domain){KEYS_VALUES, .limit = ((const struct state *)state)->cells.m,
                               .largest_limit = PARAMS->most};
}

static bool add(void *state, struct keys keys, struct trace *trace, struct error *error)
{
    struct roaring *set = &((struct state *)state)->cells.set;

    for (size_t i = 0; i < keys.count; i++) {
        if (i % ROARING_PREFETCHED == 0)
            roaring_prefetch(set, keys.values + i, keys.count - i);
        if (roaring_add(set, (uint32_t)keys.values[i], trace) != STATUS_OK)
            return fail_for_memory(error);
    }
    return true;
}

static void remove_keys(void *memory, struct keys keys, struct trace *trace)
{
    struct state *state = memory;

    for (size_t i = 0; i < keys.count && !state->lacked_memory; i++)
        state->lacked_memory = roaring_remove(&state->cells.set, (uint32_t)keys.values[i], trace) != STATUS_OK;
}

static void combine(void *memory, const void *other, enum set_operation operation)
{
    struct state *state = memory;

    state->lacked_memory |= roaring_combine(&state->cells.set, set_of(other), operation) != STATUS_OK;
}

static bool lacked_memory(const void *state)
{
    return ((const struct state *)state)->lacked_memory;
}

static void test(const void *state, struct keys keys, bool *answers, struct trace *trace)
{
    for (size_t i = 0; i < keys.count; i++)
        answers[i] = roaring_contains(set_of(state), (uint32_t)keys.values[i], trace);
}

static uint64_t count(const void *state)
{
    return set_of(state)->count;
}

static struct cells cells(const void *state)
{
    return cells_of_roaring(&((const struct state *)state)->cells);
}

static enum status load(void *memory, struct key bytes)
{
    struct state *state = memory;
    enum status status = roaring_read(&state->cells.set, (const unsigned char *)bytes.bytes, bytes.length);

    return status == STATUS_OK && roaring_end(set_of(state)) > state->cells.m ? STATUS_FULL : status;
}

static GBytes *serialise(const void *state)
{
    size_t size = (size_t)bytes_now(state);
    unsigned char *bytes = g_try_malloc(size);

    if (bytes == NULL)
        return NULL;
    roaring_write(set_of(state), bytes);
    return g_bytes_new_take(bytes, size);
}

static double bits_per_key(const void *state, G_GNUC_UNUSED const struct exact_set *truth)
{
    return 8 * (double)bytes_now(state) / (double)count(state);
}

static double bits_in_theory(const Params *params, double n)
{
    return 8 * roaring_bytes_in_theory(n, params_real(params, "m")) / n;
}

static const char *describe_step(G_GNUC_UNUSED const struct object *object, const struct step *step,
                                 struct report *report)
{
    uint64_t x = step->probe.cell;

    if (step->probe.index == ROARING_CONVERT)
        return report_format(report, _("container %s changes its form"), SHOW_INDEX(x >> 16));
    return report_format(report,
                         step->action == ACTION_READ ? _("%s reads container %s") : _("%s writes container %s"),
                         SHOW_INDEX(x), SHOW_INDEX(x >> 16));
}

static void draw_combination(const struct object *const *objects, size_t count, struct report *report)
{
    const struct roaring **sets = report_allocate(report, count, sizeof(struct roaring *));
    const char **names = report_allocate(report, count, sizeof(char *));

    for (size_t i = 0; i < count; i++) {
        sets[i] = set_of(object_state(objects[i]));
        names[i] = object_name(objects[i]);
    }
    view_roaring_combination(report, sets, names, count);
}

static void draw(struct pane *pane, struct report *report)
{
    struct view_state view = pane_view_state(pane);

    view_roaring(report, &((const struct state *)object_state(pane->object))->cells, &view);
}

static void stats(const struct object *object, struct table *facts)
{
    const struct roaring *set = set_of(object_state(object));
    uint64_t forms[FORM_COUNT] = {0};

    for (uint32_t i = 0; i < set->size; i++)
        forms[set->containers[i].form]++;
    table_fact(facts, "bits_per_key", _("bits per key"), value_real(bits_per_key(object_state(object), NULL)),
               NULL);
    table_fact(facts, "bits_theory", _("  in theory"),
               value_real(bits_in_theory(object_params(object), (double)set->count)),
               _("for values spread at random"));
    table_fact(facts, "bitmap_bytes", _("a plain bitmap"), value_bytes(bitmap_bytes(roaring_end(set))),
               _("up to the greatest value"));
    table_fact(facts, "containers", _("containers"), value_count(set->size), NULL);
    table_fact(facts, "arrays", _("  arrays"), value_count(forms[FORM_ARRAY]), NULL);
    table_fact(facts, "bitmaps", _("  bitmaps"), value_count(forms[FORM_BITMAP]), NULL);
    table_fact(facts, "runs", _("  of runs"), value_count(forms[FORM_RUNS]), NULL);
}

static bool plan(const Params *params, struct report *report, struct error *error)
{
    if (!plan_has_keys(params, error))
        return false;
    if (params_whole(params, "n") > params_whole(params, "m"))
        return FAIL(error, params_place(params, "n"), ERROR_RANGE,
                    _("There are only %s different values below m.\nUse a smaller n, or a larger m."),
                    SHOW_COUNT(params_whole(params, "m")));
    plan_roaring(report, params_whole(params, "n"), params_whole(params, "m"));
    return true;
}

static const struct metric METRICS[] = {
    {"bits", N_("bits per key"), bits_per_key, bits_in_theory,
     .remark = N_("The theory is for values spread at random below m. Clusters and runs take less.")},
    {NULL},
};

static const char *const TIPS[] = {"add 7 8 9 10 70000",          "back", "test 9", "remove 8", "dump",
                                   "sweep n=10..100000 step=x10", NULL};
static const char *const KNOBS[] = {"m", NULL};
static const char *const VIEWS[] = {"cells", NULL};

const struct kind ROARING_KIND = {
    .name = "roaring",
    .capabilities =
        CAN_INSERT | CAN_LOAD | CAN_QUERY | CAN_REMOVE | CAN_COMBINE | IS_EXACT | HAS_CELLS | HAS_METRICS,
    .help =
        {
            .title = N_("a Roaring bitmap"),
            .summary = N_(
                "an exact set of 32-bit integers, in arrays, bitmaps and runs: small however they are spread"),
            .example = "new roaring\nadd 7 8 9 10 70000 4000000000\nadd range=200000..300000\nremove 8",
            .tips = TIPS,
        },
    .model =
        {
            .params = PARAMS,
            .bytes = bytes,
            .bytes_now = bytes_now,
            .plan = plan,
            .code = {"core/bitmaps/roaring.c", "roaring_add"},
            .state_size = sizeof(struct state),
            .init = init,
            .destroy = destroy,
            .lacked_memory = lacked_memory,
            .serialise = serialise,
            .stats = stats,
            .insert = {domain, add},
            .query = {test, .is_certain = true},
            .remove = {remove_keys, REMOVES_FREELY},
            .combine = {combine, ~0U},
            .enumerate = {count},
            .load = {load},
            .cells = cells,
            .metrics = METRICS,
        },
    .view = {.names = VIEWS,
             .knobs = KNOBS,
             .draw = draw,
             .describe_step = describe_step,
             .draw_combination = draw_combination},
};
