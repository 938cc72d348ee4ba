/* The descriptor of two bitmaps that count. */
#include "views/kinds/twobit.h"
#include "app/model/pane.h"
#include "views/kinds/plans.h"

static const struct param_spec PARAMS[] = {
    {"m", PARAM_COUNT, "64", N_("m is the number of values, from 0 to m-1; each takes two bits"), 1,
     MOST_CELLS},
    {NULL},
};

static double bytes(const Params *params)
{
    return 2 * (double)bitmap_bytes(params_whole(params, "m"));
}

static enum status init(void *state, const Params *params, const struct kernels *kernels)
{
    return twobit_init(state, params_whole(params, "m"), kernels);
}

static void destroy(void *state)
{
    twobit_destroy(state);
}

static struct key_domain domain(const void *state)
{
    return (struct key_domain){KEYS_VALUES, .limit = ((const struct twobit *)state)->once.size};
}

static bool add(void *state, struct keys keys, struct trace *trace, G_GNUC_UNUSED struct error *error)
{
    if (trace != NULL)
        twobit_add(state, keys.values[0], trace);
    else
        twobit_add_many(state, keys.values, keys.count);
    return true;
}

static const char *name_value(G_GNUC_UNUSED const void *state, const char *variable, uint64_t value,
                              struct report *report)
{
    static const char *const NAMES[] = {
        [SEEN_NEVER] = "SEEN_NEVER", [SEEN_ONCE] = "SEEN_ONCE", [SEEN_MORE] = "SEEN_MORE"};

    return g_str_equal(variable, "seen") ? report_format(report, "seen = %s", NAMES[value]) : NULL;
}

static void test(const void *state, struct keys keys, bool *answers, struct trace *trace)
{
    for (size_t i = 0; i < keys.count; i++)
        answers[i] = twobit_get(state, keys.values[i], trace) != SEEN_NEVER;
}

static uint64_t members(const struct bitmap *bitmap)
{
    return bitmap_count(bitmap, 0, bitmap->size);
}

static uint64_t count(const void *state)
{
    const struct twobit *twobit = state;

    return members(&twobit->once) + members(&twobit->more);
}

static void restore(void *state, uint64_t cell, uint64_t value)
{
    twobit_put(state, cell, (enum occurrences)value);
}

static void combine(void *state, const void *other, enum set_operation operation)
{
    twobit_combine(state, other, operation);
}

static enum status load(void *state, struct key bytes)
{
    struct twobit *twobit = state;

    if (bitmap_load(&twobit->once, bytes.bytes) != STATUS_OK ||
        bitmap_load(&twobit->more, bytes.bytes + bytes.length / 2) != STATUS_OK)
        return STATUS_MALFORMED;
    return bitmap_count_common(&twobit->once, &twobit->more) == 0 ? STATUS_OK : STATUS_MALFORMED;
}

static struct cells cells(const void *state)
{
    return cells_of_twobit(state);
}

static void draw(struct pane *pane, struct report *report)
{
    struct view_state view = pane_view_state(pane);

    view_twobit(report, object_state(pane->object), &view);
}

static void stats(const struct object *object, struct table *facts)
{
    const struct twobit *twobit = object_state(object);

    table_fact(facts, "once", _("seen once"), value_count(members(&twobit->once)), "01");
    table_fact(facts, "more", _("seen more"), value_count(members(&twobit->more)), "10");
    table_fact(facts, "bits_set", _("bits set"), value_count(count(twobit)), NULL);
    table_fact(facts, "fill", _("fill"), value_rate((double)count(twobit) / (double)twobit->once.size),
               _("values seen / m"));
}

static bool plan(const Params *params, struct report *report, G_GNUC_UNUSED struct error *error)
{
    plan_bitmap(report, params_whole(params, "m"), 2);
    return true;
}

static const char *const TIPS[] = {"add 1 2 2 3 3 3", "test 2", "dump count=1", NULL};
static const char *const KNOBS[] = {"m", NULL};
static const char *const VIEWS[] = {"cells", NULL};

const struct kind TWOBIT_KIND = {
    .name = "twobit",
    .capabilities = CAN_INSERT | CAN_LOAD | CAN_QUERY | CAN_COMBINE | IS_EXACT | HAS_CELLS,
    .help =
        {
            .title = N_("a two-bit map"),
            .summary = N_("two bitmaps that count each integer as never, once or more"),
            .example = "new twobit m=16\nadd 1 2 3 3 4 4 4 2 6 1 5 5 8 9\ndump count=1",
            .tips = TIPS,
            .why_no_removal =
                N_("A twobit cannot remove: 10 means twice or more, so it cannot know what one fewer is.\n"
                   "`undo` takes back an add; `new counting` keeps counts."),
        },
    .model =
        {
            .params = PARAMS,
            .bytes = bytes,
            .plan = plan,
            .code = {"core/bitmaps/twobit.c", "twobit_add", name_value},
            .state_size = sizeof(struct twobit),
            .init = init,
            .destroy = destroy,
            .stats = stats,
            .insert = {domain, add},
            .query = {test, .is_certain = true},
            .combine = {combine, ~0U},
            .enumerate = {count, restore},
            .load = {load},
            .cells = cells,
        },
    .view = {.names = VIEWS, .knobs = KNOBS, .draw = draw},
};
