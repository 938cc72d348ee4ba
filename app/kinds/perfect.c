/* The perfect hash table's descriptor. */
#include "views/kinds/perfect.h"
#include "app/kinds/sizing.h"
#include "app/model/pane.h"

#include <math.h>

/* Building takes this much for each key, beside the table. */
enum { WORKING_BYTES = 20 };

struct state {
    struct perfect table;   /* first, so that a pointer to the state is also one to the table */
    struct hashing formula; /* for checking keys, if there is one */
};

static const struct param_spec PARAMS[] = {
    {"seed", PARAM_SEED, "0", N_("another seed draws other hash functions")},
    {"m", PARAM_COUNT, NULL, N_("m is the number of buckets; by default there is one for each key"), 1,
     UINT32_MAX - 1},
    {"h", PARAM_FORMULA, NULL, N_("a formula in the integer key x, in place of a random first hash")},
    {"n", PARAM_COUNT, NULL, N_("n is the number of keys to plan for; the table takes its size from its keys"),
     1, UINT64_C(1) << 50, .is_advisory = true},
    {NULL},
};

static bool resolve(Params *params, struct error *error)
{
    const struct param *formulas = params_find(params, "h");

    if (formulas != NULL && formulas->list->len > 1)
        return FAIL(error, formulas->place, ERROR_LIMIT,
                    _("That is %u formulas.\nGive only the first hash. Each bucket draws its own."),
                    formulas->list->len);
    return true;
}

static double buckets_for(const Params *params, double n)
{
    return params_has(params, "m") ? params_real(params, "m") : fmax(n, 1);
}

static double bytes(const Params *params)
{
    return perfect_bytes(buckets_for(params, 0), 0);
}

static uint64_t bytes_now(const void *state)
{
    const struct perfect *table = state;

    return (uint64_t)perfect_bytes((double)table->buckets, table->starts[table->buckets]);
}

static enum status init(void *memory, const Params *params, G_GNUC_UNUSED const struct kernels *kernels)
{
    struct state *state = memory;
    const struct param *formulas = params_find(params, "h");

    if (formulas != NULL)
        state->formula = (struct hashing){PROBES_FORMULAS, 1, 1,
                                          .formulas = &g_array_index(formulas->list, struct formula, 0)};
    return perfect_init(&state->table, params_whole(params, "m"), state->formula.formulas,
                        params_whole(params, "seed"));
}

static void destroy(void *state)
{
    perfect_destroy(state);
}

static struct key_domain domain(const void *memory)
{
    const struct state *state = memory;

    if (state->formula.formulas == NULL)
        return any_text(memory);
    return (struct key_domain){KEYS_INTEGERS, .hashing = &state->formula,
                               .hint_for_text = _("For text, make a table without h=.")};
}

static bool gather(void *state, struct keys keys, G_GNUC_UNUSED struct trace *trace, struct error *error)
{
    if (keyset_insert_many(&((struct perfect *)state)->keys, keys.texts, keys.count, NULL) != STATUS_OK)
        return fail_for_memory(error);
    return true;
}

static bool build(void *state, struct trace *trace, struct error *error)
{
    struct perfect *table = state;
    double n = (double)table->keys.count,
           buckets = table->wanted_buckets > 0 ? (double)table->wanted_buckets : fmax(n, 1);

    if (!memory_check_with_hint(_("Add fewer keys, or leave m= out."),
                                n * WORKING_BYTES + perfect_bytes(buckets, perfect_slots_in_theory(n, buckets)),
                                NOWHERE, error))
        return false;
    if (perfect_build(table, trace) == STATUS_OK)
        return true;
    if (!work_was_stopped() && table->largest_bucket > 1000)
        return FAIL(error, NOWHERE, ERROR_FULL,
                    _("The first hash puts %s into one bucket, and there is no room for the square of "
                      "that.\nNothing was changed. Leave out h= and m=."),
                    COUNTED(table->largest_bucket, "%s key", "%s keys"));
    return fail_for_memory(error);
}

static struct key key_of_step(const void *state, const struct step *step)
{
    return keyset_key(&((const struct perfect *)state)->keys, (size_t)step->probe.hash);
}

static const char *name_value(const void *state, const char *variable, uint64_t value, struct report *report)
{
    if (value == 0 || (!g_str_equal(variable, "held") && !g_str_equal(variable, "key")))
        return NULL;
    return report_format(report, _("%s = the number of %s"), variable,
                         SHOW_KEY(keyset_key(&((const struct perfect *)state)->keys, (size_t)value - 1)));
}

static void test(const void *state, struct keys keys, bool *answers, struct trace *trace)
{
    for (size_t i = 0; i < keys.count; i++)
        answers[i] = perfect_contains(state, keys.texts[i], trace);
}

static uint64_t probes_for(const void *state, struct key key)
{
    struct step steps[2];
    struct trace trace = {steps, 0, 2};

    perfect_contains(state, key, &trace);
    return trace.count;
}

static void locate(const void *state, struct key key, struct trace *trace)
{
    trace_read(trace, (struct probe){.cell = perfect_bucket_of(state, key)}, 0);
}

static struct cells cells(const void *state)
{
    return cells_of_slots(&((const struct perfect *)state)->slots);
}

static double slots_per_key(const void *state, G_GNUC_UNUSED const struct exact_set *truth)
{
    const struct perfect *table = state;

    return table->starts[table->buckets] / (double)table->keys.count;
}

static double slots_in_theory(const Params *params, double n)
{
    return perfect_slots_in_theory(n, buckets_for(params, n)) / n;
}

static double draws_per_bucket(const void *state, G_GNUC_UNUSED const struct exact_set *truth)
{
    const struct perfect *table = state;

    return (double)table->second_draws / (double)table->shared_buckets;
}

static double draws_in_theory(const Params *params, double n)
{
    return perfect_draws_in_theory(n, buckets_for(params, n));
}

static const char *describe_step(G_GNUC_UNUSED const struct object *object, const struct step *step,
                                 struct report *report)
{
    if (step->probe.index == PERFECT_TOO_LARGE)
        return _("the first hash is drawn again");
    if (step->probe.index != PERFECT_BUCKET)
        return NULL;
    return report_format(report, _("the first hash gives bucket %s"), SHOW_INDEX(step->probe.cell));
}

static void draw(struct pane *pane, struct report *report)
{
    struct view_state view = pane_view_state(pane);

    view_perfect(report, object_state(pane->object), &view);
}

static void stats(const struct object *object, struct table *facts)
{
    const struct perfect *table = object_state(object);
    double n = (double)table->keys.count, buckets = (double)table->buckets;

    table_fact(facts, "m", _("buckets m"), value_count(table->buckets), NULL);
    table_fact(facts, "largest_bucket", _("keys in the largest"), value_count(table->largest_bucket), NULL);
    table_fact(facts, "slots", C_("how many", "slots"), value_count(table->starts[table->buckets]),
               _("k² for a bucket of k keys"));
    table_fact(facts, "slots_theory", _("  in theory"), value_real(perfect_slots_in_theory(n, buckets)),
               "n + n(n-1)/m");
    table_fact(facts, "first_draws", _("first hashes drawn"), value_count(table->first_draws), NULL);
    table_fact(facts, "retries", _("second hashes thrown away"),
               value_count(table->second_draws - table->shared_buckets), _("each had a collision"));
    table_fact(facts, "draws", _("draws for a shared bucket"), value_real(draws_per_bucket(table, NULL)), NULL);
    table_fact(facts, "draws_theory", _("  in theory"), value_real(perfect_draws_in_theory(n, buckets)),
               _("always below 2"));
}

static bool plan(const Params *params, struct report *report, struct error *error)
{
    if (!plan_has_keys(params, error))
        return false;
    plan_perfect(report, params_whole(params, "n"), (uint64_t)buckets_for(params, params_real(params, "n")));
    return true;
}

static const struct metric METRICS[] = {
    {"slots", N_("slots per key"), slots_per_key, slots_in_theory,
     .remark =
         N_("Each key takes 1 + (n - 1)/m slots, so the space is linear only if m= is left to follow n.")},
    {"draws", N_("hashes drawn for a shared bucket"), draws_per_bucket, draws_in_theory},
    {NULL},
};

static const char *const TIPS[] = {"add 3 5 8 13 21 30",          "play", "test 8 9", "measure",
                                   "sweep n=10..100000 step=x10", NULL};
static const char *const KNOBS[] = {"seed", "m", NULL};
static const char *const VIEWS[] = {"cells", NULL};

const struct kind PERFECT_KIND = {
    .name = "perfect",
    .capabilities = CAN_INSERT | CAN_BUILD | CAN_QUERY | CAN_LOCATE | HAS_CELLS | HAS_METRICS,
    .help =
        {
            .title = N_("a perfect hash table"),
            .summary =
                N_("a table built from all its keys at once, with no collision: two probes, in linear space"),
            .example = "new perfect m=9 h=\"(3x+42) mod 101\"\nadd 10 22 37 40 52 60 70 72 75\nplay\ntest 75",
            .tips = TIPS,
            .why_no_removal =
                N_("A perfect hash table is static: its hashes were chosen for exactly these keys.\n"
                   "`undo` takes back an add; `new table` can remove."),
        },
    .model =
        {
            .params = PARAMS,
            .resolve = resolve,
            .bytes = bytes,
            .bytes_now = bytes_now,
            .plan = plan,
            .code = {"core/tables/perfect.c", "build_levels", name_value},
            .state_size = sizeof(struct state),
            .init = init,
            .destroy = destroy,
            .stats = stats,
            .insert = {domain, gather},
            .build = {build, key_of_step},
            .query = {test, .is_certain = true, .figure_name = N_("probes"), .figure = probes_for},
            .locate = locate,
            .cells = cells,
            .metrics = METRICS,
        },
    .view = {.names = VIEWS, .knobs = KNOBS, .draw = draw, .describe_step = describe_step},
};
