/* The bitmap's descriptor. */
#include "views/kinds/bitmap.h"

#include "app/model/pane.h"
#include "views/kinds/plans.h"

static const struct param_spec PARAMS[] = {
    {"m", PARAM_BITS, "128", N_("m is the number of bits, for the values 0 to m-1"), 1, MOST_CELLS},
    {NULL},
};

static double bytes(const Params *params)
{
    return (double)bitmap_bytes(params_whole(params, "m"));
}

static enum status init(void *state, const Params *params, const struct kernels *kernels)
{
    return bitmap_init(state, params_whole(params, "m"), kernels);
}

static void destroy(void *state)
{
    bitmap_destroy(state);
}

static struct key_domain domain(const void *state)
{
    return (struct key_domain){KEYS_VALUES, .limit = ((const struct bitmap *)state)->size};
}

static bool add(void *state, struct keys keys, struct trace *trace, G_GNUC_UNUSED struct error *error)
{
    if (trace != NULL)
        bitmap_add(state, keys.values[0], trace);
    else
        bitmap_assign_many(state, keys.values, keys.count, true);
    return true;
}

static void remove_keys(void *state, struct keys keys, struct trace *trace)
{
    if (trace != NULL)
        bitmap_remove(state, keys.values[0], trace);
    else
        bitmap_assign_many(state, keys.values, keys.count, false);
}

static void test(const void *state, struct keys keys, bool *answers, struct trace *trace)
{
    for (size_t i = 0; i < keys.count; i++)
        answers[i] = bitmap_contains(state, keys.values[i], trace);
}

static uint64_t count(const void *state)
{
    return bitmap_count(state, 0, ((const struct bitmap *)state)->size);
}

static void restore(void *state, uint64_t cell, uint64_t value)
{
    bitmap_assign_many(state, &cell, 1, value != 0);
}

static void combine(void *state, const void *other, enum set_operation operation)
{
    bitmap_combine(state, other, operation);
}

static enum status load(void *state, struct key bytes)
{
    return bitmap_load(state, bytes.bytes);
}

static struct cells cells(const void *state)
{
    return cells_of_bitmap(state);
}

static void draw(struct pane *pane, struct report *report)
{
    struct view_state view = pane_view_state(pane);

    view_bitmap(report, object_state(pane->object), &view);
}

static void stats(const struct object *object, struct table *facts)
{
    uint64_t set = count(object_state(object));

    table_fact(facts, "bits_set", _("bits set"), value_count(set), NULL);
    table_fact(facts, "fill", _("fill"), value_rate((double)set / params_real(object_params(object), "m")),
               _("bits set / m"));
}

static bool plan(const Params *params, struct report *report, G_GNUC_UNUSED struct error *error)
{
    plan_bitmap(report, params_whole(params, "m"), 1);
    return true;
}

static const char *const TIPS[] = {"add 3 14 15", "test 14", "show zoom=in", "dump", "remove 14", NULL};
static const char *const KNOBS[] = {"m", NULL};
static const char *const VIEWS[] = {"cells", NULL};

const struct kind BITMAP_KIND = {
    .name = "bitmap",
    .capabilities = CAN_INSERT | CAN_LOAD | CAN_QUERY | CAN_REMOVE | CAN_COMBINE | IS_EXACT | HAS_CELLS,
    .help =
        {
            .title = N_("a bitmap"),
            .summary = N_("an exact set of integers, one bit for each possible value"),
            .example = "new bitmap m=32\nadd 1 3 7 4 12 16 19 13 22 18\ntest 13",
            .tips = TIPS,
        },
    .model =
        {
            .params = PARAMS,
            .bytes = bytes,
            .plan = plan,
            .code = {"core/bitmaps/bitmap.h", "bitmap_add"},
            .state_size = sizeof(struct bitmap),
            .init = init,
            .destroy = destroy,
            .stats = stats,
            .insert = {domain, add},
            .query = {test, .is_certain = true},
            .remove = {remove_keys, REMOVES_FREELY},
            .combine = {combine, ~0U},
            .enumerate = {count, restore},
            .load = {load},
            .cells = cells,
        },
    .view = {.names = VIEWS, .knobs = KNOBS, .draw = draw},
};
