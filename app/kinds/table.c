/* The hash table's descriptor. */
#include "views/kinds/table.h"
#include "app/kinds/table_parameters.h"
#include "app/model/pane.h"
#include "core/base/shuffle.h"

#include <inttypes.h>
#include <math.h>

enum { SAMPLED_KEYS = 20000, MOST_SAMPLED_PROBES = 2000000 };

struct state {
    struct hash_table table; /* first, so that a pointer to the state is also one to the table */
    struct rehash resize;
};

static double bytes(const Params *params)
{
    return (double)table_bytes(table_params_scheme(params), params_whole(params, "m"));
}

static uint64_t bytes_now(const void *state)
{
    const struct hash_table *table = state;

    return table_bytes(table->scheme, table->m);
}

static enum status init(void *state, const Params *params, G_GNUC_UNUSED const struct kernels *kernels)
{
    const struct param *formulas = params_find(params, "h");
    struct hashing hashing = hashing_from(params, formulas != NULL ? formulas->list->len : 2, PROBES_LISTED);

    if (formulas == NULL && params_find(params, "hash")->list->len == 1)
        hashing.hashers[1] = (struct hasher){HASH_XXH64, params_whole(params, "seed") + 1};
    struct hash_table *table = state;
    enum status status = table_init(table, table_params_scheme(params), &hashing);

    table->is_java = table_params_are_java(params);
    table->twice_c1 = (uint64_t)(2 * params_real(params, "c1"));
    if (params_has(params, "c2"))
        table->twice_c2 = (uint64_t)(2 * params_real(params, "c2"));
    table_set_growth(table, params_real(params, "grow"));
    return status;
}

static void destroy(void *state)
{
    table_destroy(state);
}

static struct key_domain domain(const void *state)
{
    return hashing_domain(&((const struct hash_table *)state)->hashing);
}

static bool fail_for_room(const struct hash_table *table, struct key key, struct error *error)
{
    struct shown keys = value_show_quantity(table->n, (struct noun)NOUN("%s key", "%s keys"));
    struct shown slots = value_show_quantity(table->m, (struct noun)NOUN("%s slot", "%s slots"));
    uint64_t larger = 2 * table->m + 1;

    if (table->scheme == TABLE_CUCKOO && table->n < table->m)
        return FAIL(error, NOWHERE, ERROR_FULL,
                    _("There is no room for %s: its evictions run in a cycle, with %s in %s.\n"
                      "No key of this add was kept. Try other hash functions, as in `set hash=xxh3 m=%s`."),
                    SHOW_KEY(key), keys.text, slots.text, SHOW_INDEX(larger));
    if (table->n == table->m)
        return FAIL(error, NOWHERE, ERROR_FULL,
                    _("There is no room for %s: the table is full, with %s in %s.\n"
                      "Nothing was changed. Try `set m=%s`, grow=75%%, or scheme=chain."),
                    SHOW_KEY(key), keys.text, slots.text, SHOW_INDEX(larger));
    return FAIL(
        error, NOWHERE, ERROR_FULL,
        _("There is no room for %s: its probe sequence repeats without reaching a free slot, with %s in %s.\n"
          "Nothing was changed. Try `set m=%s`, grow=75%%, or scheme=chain."),
        SHOW_KEY(key), keys.text, slots.text, SHOW_INDEX(larger));
}

static bool add(void *state, struct keys keys, struct trace *trace, struct error *error)
{
    const struct hash_table *table = state;

    for (size_t i = 0; i < keys.count; i++) {
        if (i % TABLE_PREFETCHED == 0)
            table_prefetch(table, keys.texts + i, keys.count - i);

        enum status status = table_add(state, keys.texts[i], trace);

        if (status == STATUS_NO_MEMORY || status == STATUS_STOPPED)
            return fail_for_memory(error);
        if (status != STATUS_OK)
            return fail_for_room(table, keys.texts[i], error);
    }
    return true;
}

/* The number of an entry tells a reader nothing, so its key is shown instead. */
static const char *name_value(const void *state, const char *variable, uint64_t value, struct report *report)
{
    static const char *const ENTRIES[] = {"entry", "search->entry", "held", "displaced", "homeless", NULL};

    if (g_str_equal(variable, "tag"))
        return report_format(report, "tag = 0x%02x", (unsigned)value);
    if (g_str_equal(variable, "hits"))
        return report_format(report, "hits = 0x%016" PRIx64, value);

    if (g_str_equal(variable, "node->number"))
        return report_format(report, "node->key = %s", SHOW_KEY(table_key(state, value)));
    if (!g_strv_contains(ENTRIES, variable))
        return NULL;
    if (value < FIRST_ENTRY)
        return report_format(report, "%s = %s", variable,
                             value == SLOT_EMPTY ? "SLOT_EMPTY" : "SLOT_TOMBSTONE");
    return report_format(report, _("%s = the entry of %s"), variable, SHOW_KEY(table_key(state, value)));
}

static void test(const void *state, struct keys keys, bool *answers, struct trace *trace)
{
    for (size_t i = 0; i < keys.count; i++) {
        if (i % TABLE_PREFETCHED == 0)
            table_prefetch(state, keys.texts + i, keys.count - i);
        answers[i] = table_contains(state, keys.texts[i], NULL, trace);
    }
}

static void remove_keys(void *state, struct keys keys, struct trace *trace)
{
    for (size_t i = 0; i < keys.count; i++)
        table_remove(state, keys.texts[i], trace);
}

static uint64_t probes_for(const void *state, struct key key)
{
    uint64_t probes = 0;

    table_contains(state, key, &probes, NULL);
    return probes;
}

static void locate(const void *state, struct key key, struct trace *trace)
{
    const struct hash_table *table = state;
    uint64_t hash = table_hash(table, key);

    trace_read(trace, (struct probe){0, hash, hash % table->m}, 0);
    if (table->scheme == TABLE_CUCKOO)
        trace_read(trace, (struct probe){1, hash, table_other_slot(table, key, hash % table->m)}, 0);
}

static struct cells cells(const void *state)
{
    return cells_of_slots(&((const struct hash_table *)state)->slots);
}

/* Over keys of every age alike, since the late ones lie further from home. */
static double hit_probes(const void *state, const struct exact_set *truth)
{
    const struct hash_table *table = state;
    uint64_t count = table->entry_count - FIRST_ENTRY, probes = 0, found = 0;
    struct shuffle order = shuffle_of(MAX(count, 1), 1);

    (void)truth;
    for (uint64_t i = 0; i < MIN(count, SAMPLED_KEYS) && probes < MOST_SAMPLED_PROBES; i++) {
        uint64_t entry = FIRST_ENTRY + shuffle_value_at(&order, i), own = 0;

        if (table_contains(table, table_key(table, entry), &own, NULL) && table_holds_entry(table, entry)) {
            probes += own;
            found++;
        }
    }
    return (double)probes / (double)found;
}

static double miss_probes(const void *state, const struct exact_set *truth)
{
    const struct hash_table *table = state;
    struct shuffle order = shuffle_of(domain_universe(domain(state)), GOLDEN_GAMMA);
    uint64_t probes = 0, missed = 0;

    (void)truth;
    for (uint64_t i = 0; i < SAMPLED_KEYS && probes < MOST_SAMPLED_PROBES; i++) {
        char digits[GENERATED_KEY_BYTES];
        struct key key = {digits, spell_integer((int64_t)shuffle_value_at(&order, i), 0, digits)};
        uint64_t own = 0;
        unsigned which = 0;

        if (probes_check(&table->hashing, key, &which) == STATUS_OK &&
            !table_contains(table, key, &own, NULL)) {
            probes += own;
            missed++;
        }
    }
    return (double)probes / (double)missed;
}

static double load_in_theory(const Params *params, double n)
{
    return n / (double)table_params_growth(params, (uint64_t)n).m;
}

static double hit_in_theory(const Params *params, double n)
{
    return table_probes_in_theory(table_params_scheme(params), load_in_theory(params, n), true);
}

static double miss_in_theory(const Params *params, double n)
{
    return table_probes_in_theory(table_params_scheme(params), load_in_theory(params, n), false);
}

static double writes_per_add(const void *state, G_GNUC_UNUSED const struct exact_set *truth)
{
    const struct hash_table *table = state;

    return (double)(table->adds + table->moves) / (double)table->adds;
}

static double writes_in_theory(const Params *params, double n)
{
    return (n + (double)table_params_growth(params, (uint64_t)n).moves) / n;
}

static bool grows(const Params *params)
{
    return params_has(params, "grow");
}

/* The first slots whose chains Java would have made into trees. Returns how many there are in all. */
static uint64_t find_trees(const struct hash_table *table, GArray *slots)
{
    uint64_t count = 0;

    for (uint64_t slot = 0; table->has_had_trees && slot < table->m; slot++) {
        uint64_t entry = counters_get(&table->slots, slot);
        struct value value = value_index(slot);

        if (entry >= FIRST_ENTRY && table->entries[entry]->is_in_tree && count++ < REPORT_MAX_LIST)
            g_array_append_val(slots, value);
    }
    return count;
}

/* Whether the last operation was an add that caused a rehash. */
static bool has_just_rehashed(const struct object *object)
{
    const struct hash_table *table = object_state(object);
    const struct operation *last = object_recipe(object).last;

    if (table->rehash_count == 0 || last == NULL || object_trace(object)->verb != VERB_ADD)
        return false;
    return table->rehash_count > MOST_LOGGED_REHASHES ||
           table->rehashes[table->rehash_count - 1].adds + last->count >= table->adds;
}

static void note_rehash(const struct object *object, struct report *report)
{
    const struct hash_table *table = object_state(object);
    uint64_t first_size = params_whole(object_params(object), "m");
    uint64_t reach = table->hashing.scheme == PROBES_FORMULAS ? formula_modulus(table->hashing.formulas) : 0;

    if (table->m != first_size)
        report_note(report,
                    _("It has grown to %s, from %s at the start. `show cost` plots what that has cost."),
                    unit_show_count(UNIT_SLOT, table->m).text, SHOW_COUNT(first_size));
    else if (table->scheme == TABLE_CUCKOO)
        report_note(report,
                    _("Evictions ran in a cycle, so it has placed its keys again with other hash functions."));
    if (reach != 0 && reach < table->m)
        report_note(
            report,
            _("The formula ends in mod %s, so no key has a home beyond that. Leave the mod out, as in h=x, "
              "and the table takes it by its own size."),
            SHOW_INDEX(reach));
}

static void note(const struct object *object, struct report *report)
{
    enum { MOST_NAMED = 8 };
    const struct hash_table *table = object_state(object);
    GArray *slots = report_array(report, sizeof(struct value));
    uint64_t trees = find_trees(table, slots);
    const struct value *list = (const struct value *)(void *)slots->data;
    struct shown named = value_show(value_list(list, MIN(slots->len, MOST_NAMED)));

    if (table->is_java)
        report_field(report, "trees", value_list(list, slots->len));
    if (trees > 0)
        report_note(report,
                    PLURAL("Java would build a tree in %s bucket: %s. It does so when a key joins 8 others, in "
                           "64 buckets or more.",
                           "Java would build a tree in %s buckets, such as %s. It does so when a key joins 8 "
                           "others, in 64 buckets or more.",
                           trees),
                    SHOW_COUNT(trees), named.text);
    if (object_recipe(object).last == NULL && table->is_java && table->hashing.scheme != PROBES_FORMULAS)
        report_note(report, _("Keys are hashed as Strings. `set h=x` hashes them as Integers."));
    if (object_recipe(object).last == NULL && table->scheme == TABLE_SWISS)
        report_note(report, _("A Swiss table's size is a power of two, in groups of 8 slots."));
    if (object_recipe(object).last == NULL && table->scheme == TABLE_CUCKOO &&
        table->hashing.scheme == PROBES_LISTED && params_find(object_params(object), "hash")->list->len == 1 &&
        table->hashing.hashers[0].function != HASH_XXH3)
        report_note(
            report,
            _("A key's second slot comes from xxh64. To choose both, list two, as in hash=java,crc32."));
    if (has_just_rehashed(object))
        note_rehash(object, report);
}

static void after_rebuild(struct object *object, const struct object *earlier)
{
    struct state *state = object_state_to_change(object);
    const struct hash_table *old = object_state(earlier);

    if (old->m != state->table.m)
        state->resize = rehash_between(old, &state->table);
}

static const char *describe_step(const struct object *object, const struct step *step, struct report *report)
{
    switch (step->probe.index) {
    case STEP_REHASH:
        return _("a rehash begins");
    case STEP_MOVE:
        return report_format(report, _("%s moves to slot %s"),
                             SHOW_KEY(table_key(object_state(object), step->after)),
                             SHOW_INDEX(step->probe.cell));
    case STEP_GROUP:
        return report_format(report, _("the control bytes of group %s are read"),
                             SHOW_INDEX(step->probe.cell / SWISS_GROUP));
    default:
        return NULL;
    }
}

static void draw(struct pane *pane, struct report *report)
{
    const struct state *state = object_state(pane->object);
    struct view_state view = pane_view_state(pane);

    if (pane_shows(pane, "cost")) {
        view_table_cost(report, &state->table);
        return;
    }
    view_table(report, &state->table, &view, &state->resize, hit_probes(state, NULL), miss_probes(state, NULL));
}

static void stats(const struct object *object, struct table *facts)
{
    const struct hash_table *table = object_state(object);
    double load = (double)table->n / (double)table->m,
           used = (double)(table->n + table->tombstones) / (double)table->m;

    report_field(facts->report, "m", value_count(table->m));
    if (table->most_load > 0 || table->rehash_count > 0) {
        table_fact(facts, "m", _("slots m, now"), value_count(table->m), NULL);
        table_fact(facts, "rehashes", _("rehashes"), value_count(table->rehash_count), NULL);
        table_fact(facts, "moves", _("keys moved"), value_count(table->moves), NULL);
        table_fact(facts, "cost", _("writes for each add"), value_real(writes_per_add(table, NULL)),
                   table->most_load > 0 ? _("doubling keeps it below 3") : NULL);
    }

    table_fact(facts, "load", _("load"), value_rate(load), "n / m");
    if (table->scheme == TABLE_CHAIN || table->scheme == TABLE_CUCKOO)
        report_field(facts->report, "tombstones", value_count(0));
    else
        table_fact(facts, "tombstones", _("tombstones"), value_count(table->tombstones),
                   _("a search must pass them"));
    table_fact(facts, "longest_cluster",
               table->scheme == TABLE_CHAIN ? _("longest chain") : _("longest cluster"),
               value_count(table_longest_cluster(table)), NULL);
    table_fact(facts, "hit_probes", _("probes for a hit"), value_real(hit_probes(table, NULL)), NULL);
    table_fact(facts, "hit_theory", _("  in theory"),
               value_real(table_probes_in_theory(table->scheme, load, true)), _("for a large table"));
    table_fact(facts, "miss_probes", _("probes for a miss"), value_real(miss_probes(table, NULL)), NULL);
    table_fact(facts, "miss_theory", _("  in theory"),
               value_real(table_probes_in_theory(table->scheme, used, false)), NULL);
}

static bool plan(const Params *params, struct report *report, G_GNUC_UNUSED struct error *error)
{
    uint64_t n = params_whole(params, "n");
    struct table_growth growth = table_params_growth(params, n);

    plan_table(report, table_params_scheme(params), growth, n, grows(params));
    return true;
}

static const struct metric METRICS[] = {
    {"miss", N_("probes for a miss"), miss_probes, miss_in_theory,
     .remark = N_("The theory is for large tables. A small one that is nearly full does better, and a Swiss "
                  "table above 80% does worse.")},
    {"hit", N_("probes for a hit"), hit_probes, hit_in_theory},
    {"cost", N_("writes for each add"), writes_per_add, writes_in_theory, .matters = grows,
     .remark = N_("Each add writes its own key, and a rehash writes every key again.")},
    {NULL},
};

static const char *const TIPS[] = {"add range=1..7", "set scheme=linear", "remove 3",
                                   "test 7",         "measure",           NULL};
static const char *const KNOBS[] = {"m", "seed", NULL};
static const char *const VIEWS[] = {"cost", "cells", NULL};

const struct kind TABLE_KIND = {
    .name = "table",
    .capabilities = CAN_INSERT | CAN_QUERY | CAN_REMOVE | CAN_LOCATE | HAS_CELLS | HAS_METRICS,
    .help =
        {
            .title = N_("a hash table"),
            .summary = N_("the keys themselves, by chaining or by probing: exact, and slower as it fills"),
            .example = "new table m=11 scheme=linear h=\"x mod 11\"\nadd 10 22 31 4 15 28 17 88 59\nremove "
                       "15\ntest 59",
            .tips = TIPS,
        },
    .model =
        {
            .params = TABLE_PARAMS,
            .resolve = table_params_resolve,
            .bytes = bytes,
            .bytes_now = bytes_now,
            .plan = plan,
            .code = {"core/tables/table.c", "table_add", name_value},
            .state_size = sizeof(struct state),
            .init = init,
            .destroy = destroy,
            .after_rebuild = after_rebuild,
            .stats = stats,
            .note = note,
            .is_fixed = hashing_fixes,
            .insert = {domain, add, .can_fill_up = true},
            .query = {test, .is_certain = true, .figure_name = N_("probes"), .figure = probes_for},
            .remove = {remove_keys, REMOVES_FREELY},
            .locate = locate,
            .cells = cells,
            .metrics = METRICS,
        },
    .view = {.names = VIEWS, .knobs = KNOBS, .draw = draw, .describe_step = describe_step},
};
