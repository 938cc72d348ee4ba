/* Consistent hashing's descriptor. */
#include "views/kinds/ring.h"
#include "app/kinds/hashing.h"
#include "app/model/pane.h"

enum { MOST_POINTS = 1 << 24 };

struct state {
    struct ring ring; /* first, so that the state is a ring too */
    struct migration migration;
};

static const struct param_spec PARAMS[] = {
    {"nodes", PARAM_COUNT, "4", N_("the number of nodes, which are numbered from 0"), 1, 1 << 16},
    {"vnodes", PARAM_COUNT, "1", N_("the points on the ring for each node"), 1, 4096},
    {"without", PARAM_NUMBERS, NULL, N_("the nodes that have left; a new nodes= brings them back")},
    {"seed", PARAM_SEED, "0", N_("another seed is another hash function")},
    {NULL},
};

static double present_nodes(const Params *params)
{
    const struct param *without = params_find(params, "without");

    return params_real(params, "nodes") - (without != NULL ? without->list->len : 0);
}

static bool resolve(Params *params, struct error *error)
{
    if (params_typed(params, "nodes") && !params_typed(params, "without"))
        params_remove(params, "without");

    const struct param *without = params_find(params, "without");
    uint64_t nodes = params_whole(params, "nodes");
    g_autofree bool *has_left = g_new0(bool, nodes);

    for (guint i = 0; without != NULL && i < without->list->len; i++) {
        uint64_t node = g_array_index(without->list, uint64_t, i);

        if (node >= nodes || has_left[node] || without->list->len >= nodes)
            return FAIL(error, without->place, ERROR_RANGE,
                        _("Node %s cannot leave.\nList nodes from 0 to %s, each once, and let one stay."),
                        SHOW_INDEX(node), SHOW_INDEX(nodes - 1));
        has_left[node] = true;
    }
    if (nodes * params_whole(params, "vnodes") > MOST_POINTS)
        return FAIL(error, params_place(params, "vnodes"), ERROR_LIMIT,
                    _("That is over %s points.\nUse fewer vnodes."), SHOW_COUNT(MOST_POINTS));
    return true;
}

static double bytes(const Params *params)
{
    return present_nodes(params) * params_real(params, "vnodes") * sizeof(struct ring_point);
}

static enum status init(void *state, const Params *params, G_GNUC_UNUSED const struct kernels *kernels)
{
    const struct param *without = params_find(params, "without");

    return ring_init(state, params_whole(params, "nodes"), params_whole(params, "vnodes"),
                     without != NULL ? &g_array_index(without->list, uint64_t, 0) : NULL,
                     without != NULL ? without->list->len : 0, params_whole(params, "seed"));
}

static void destroy(void *state)
{
    ring_destroy(state);
}

static void count(struct state *state, struct keys keys, int change, struct trace *trace)
{
    state->migration.has_happened = false;
    for (size_t i = 0; i < keys.count; i++)
        ring_count(&state->ring, keys.texts[i], change, trace);
}

static bool add(void *state, struct keys keys, struct trace *trace, G_GNUC_UNUSED struct error *error)
{
    count(state, keys, 1, trace);
    return true;
}

static void remove_keys(void *state, struct keys keys, struct trace *trace)
{
    count(state, keys, -1, trace);
}

static uint64_t node_of(const void *state, struct key key, struct trace *trace)
{
    return ring_route(state, key, trace);
}

static void locate(const void *state, struct key key, struct trace *trace)
{
    node_of(state, key, trace);
}

static struct cells cells(const void *state)
{
    return cells_of_counters(&((const struct ring *)state)->loads);
}

/* Counts the keys that a change of nodes has moved. */
static void after_rebuild(struct object *object, const struct object *earlier)
{
    struct state *state = object_state_to_change(object);
    const struct ring *now = &state->ring, *before = object_state(earlier);
    struct migration *migration = &state->migration;
    struct key keys[STREAM_BATCH];
    size_t numbers[STREAM_BATCH], next = 0, total = 0;

    if (object_params(object) == object_params(earlier))
        return;
    for (size_t batch = 0;
         !should_stop() && (batch = truth_members(object_truth(object), &next, keys, numbers)) > 0;) {
        for (size_t i = 0; i < batch; i++, total++) {
            struct probe old = ring_probe(before, keys[i]), new = ring_probe(now, keys[i]);

            migration->on_ring += old.cell != new.cell;
            migration->by_modulo +=
                ring_owner_by_modulo(before, old.hash) != ring_owner_by_modulo(now, new.hash);
            if (total < RING_KEYS_SHOWN)
                migration->has_moved[total] = old.cell != new.cell;
        }
    }
    migration->has_happened = !work_was_stopped() && total > 0 && now->present_count != before->present_count;
    migration->has_grown = now->present_count > before->present_count;
    migration->on_ring /= (double)total;
    migration->by_modulo /= (double)total;
    migration->least = 1 - (double)MIN(now->present_count, before->present_count) /
                               (double)MAX(now->present_count, before->present_count);
}

static void note(const struct object *object, struct report *report)
{
    const struct migration *migration = &((const struct state *)object_state(object))->migration;

    if (!migration->has_happened)
        return;
    report_field(report, "moved_mod_n", value_rate(migration->by_modulo));
    report_note(report, _("Hash mod N would have moved %s."), SHOW_RATE(migration->by_modulo));
}

static void draw(struct pane *pane, struct report *report)
{
    const struct state *state = object_state(pane->object);
    struct key keys[STREAM_BATCH];
    size_t numbers[STREAM_BATCH], next = 0,
                                  stored = truth_members(object_truth(pane->object), &next, keys, numbers);

    view_ring(report, &(struct ring_picture){&state->ring, pane_view_state(pane), keys,
                                             MIN(stored, RING_KEYS_SHOWN), &state->migration});
}

static double spread(const void *state, G_GNUC_UNUSED const struct exact_set *truth)
{
    return ring_spread(state);
}

static double spread_in_theory(const Params *params, double n)
{
    return ring_spread_in_theory(present_nodes(params), params_real(params, "vnodes"), n);
}

static void stats(const struct object *object, struct table *facts)
{
    const struct ring *ring = object_state(object);
    g_autofree struct value *loads = g_new(struct value, ring->loads.size);

    for (uint64_t node = 0; node < ring->loads.size; node++)
        loads[node] = value_count(counters_get(&ring->loads, node));
    report_field(facts->report, "loads", value_list(loads, (size_t)ring->loads.size));
    table_fact(facts, "peak", _("busiest node"), value_of(VALUE_FACTOR, ring_peak(ring)), _("the mean load"));
    table_fact(facts, "spread", _("spread of load"), value_rate(ring_spread(ring)),
               _("standard deviation over mean"));
    table_fact(facts, "spread_theory", _("  in theory"),
               value_rate(spread_in_theory(object_params(object), (double)ring->n)), NULL);
}

static bool plan(const Params *params, struct report *report, G_GNUC_UNUSED struct error *error)
{
    plan_ring(report, present_nodes(params), params_real(params, "vnodes"), bytes(params));
    return true;
}

static const struct metric METRICS[] = {
    {"spread", N_("spread of load"), spread, spread_in_theory, METRIC_SPREAD, .is_rate = true},
    {NULL},
};

static const char *const TIPS[] = {"add random=1000", "set nodes=5", "test 42",
                                   "sweep vnodes=1..256 step=x4 trials=20", NULL};
static const char *const KNOBS[] = {"nodes", "vnodes", "seed", NULL};
static const char *const VIEWS[] = {"cells", NULL};

const struct kind RING_KIND = {
    .name = "ring",
    .capabilities = CAN_INSERT | CAN_REMOVE | CAN_ROUTE | CAN_LOCATE | HAS_CELLS | HAS_METRICS,
    .help =
        {
            .title = N_("a hash ring"),
            .summary =
                N_("consistent hashing: keys shared among nodes, so that few move when one joins or leaves"),
            .example = "new ring nodes=4 vnodes=3\nadd random=1000\nset nodes=5\nset without=2",
            .tips = TIPS,
        },
    .model =
        {
            .params = PARAMS,
            .resolve = resolve,
            .bytes = bytes,
            .plan = plan,
            .code = {"core/tables/ring.c", "ring_count"},
            .state_size = sizeof(struct state),
            .init = init,
            .destroy = destroy,
            .stats = stats,
            .note = note,
            .after_rebuild = after_rebuild,
            .insert = {any_text, add, .skips_repeats = true},
            .remove = {remove_keys, REMOVES_FREELY},
            .route = {node_of, "node"},
            .locate = locate,
            .cells = cells,
            .metrics = METRICS,
        },
    .view = {.names = VIEWS, .knobs = KNOBS, .draw = draw},
};
