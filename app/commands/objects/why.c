/* why: which keys set a key's cells, or why two documents were paired or missed. */
#include "app/commands/objects/why_cell.h"
#include "app/commands/session/call.h"
#include "app/model/recording.h"
#include "app/model/setters.h"
#include "app/model/tuning.h"

enum { CELLS_IN_SUMMARY = 4 };

static const struct param_spec PARAMS[] = {
    {"cell", PARAM_COUNT, NULL, N_("the cell to explain, in place of a key")},
    {NULL},
};

static void summarise_no(struct report *report, struct key_steps current)
{
    size_t clear = 0;

    while (current.steps[clear].before != 0)
        clear++;
    if (current.truth == TRUTH_MEMBER)
        report_summary(report, ROLE_WRONG,
                       _("%s gets \"no\": cell %s is 0, since a forced removal cleared it."),
                       SHOW_KEY(current.key), SHOW_INDEX(current.steps[clear].probe.cell));
    else
        report_summary(report, ROLE_TEXT, _("%s gets \"no\": cell %s is 0."), SHOW_KEY(current.key),
                       SHOW_INDEX(current.steps[clear].probe.cell));
}

static bool have_same_first_setter(const struct setters *one, const struct setters *other)
{
    if (one->count == 0 || other->count == 0)
        return one->count == other->count;
    return key_equals(one->keys[0], other->keys[0]);
}

static bool is_among(const struct setters *setters, size_t count,
                     bool (*matches)(const struct setters *, const struct setters *),
                     const struct setters *wanted)
{
    for (size_t i = 0; i < count; i++)
        if (matches(&setters[i], wanted))
            return true;
    return false;
}

static bool have_same_cell(const struct setters *one, const struct setters *other)
{
    return one->cell == other->cell;
}

/* Appends one sentence about all the cells that were first set by the same key as the cell of `wanted`. */
static void describe_setter(GString *text, const struct setters *setters, size_t count,
                            const struct setters *wanted)
{
    uint64_t cells[CELLS_IN_SUMMARY] = {0};
    size_t found = 0;

    for (size_t i = 0; i < count; i++)
        if (have_same_first_setter(&setters[i], wanted) && !is_among(setters, i, have_same_cell, &setters[i]))
            cells[found++] = setters[i].cell;

    struct shown list = value_show(value_index(cells[0]));

    for (size_t i = 1; i < found; i++)
        list = shown_format(i + 1 < found ? _("%s, %s") : _("%s and %s"), list.text, SHOW_INDEX(cells[i]));
    g_string_append_c(text, ' ');
    if (wanted->count > 0)
        g_string_append_printf(text, PLURAL("Key %s set cell %s.", "Key %s set cells %s.", found),
                               SHOW_KEY(wanted->keys[0]), list.text);
    else
        g_string_append_printf(text, PLURAL("No member set cell %s.", "No member set cells %s.", found),
                               list.text);
}

static void summarise_maybe(struct report *report, struct key_steps current, const GArray *all)
{
    const struct setters *setters = &g_array_index(all, struct setters, 0);
    size_t count = MIN(all->len, CELLS_IN_SUMMARY);
    bool is_wrong = current.truth == TRUTH_ABSENT;
    g_autoptr(GString) text = g_string_new(NULL);

    g_string_printf(text, is_wrong ? _("%s gets \"maybe\", wrongly.") : _("%s gets \"maybe\"."),
                    SHOW_KEY(current.key));
    for (size_t i = 0; i < count; i++)
        if (!is_among(setters, i, have_same_first_setter, &setters[i]))
            describe_setter(text, setters, count, &setters[i]);
    if (all->len > count)
        g_string_append_printf(text, " %s", _("Its other cells are set too."));
    report_summary(report, is_wrong ? ROLE_WRONG : ROLE_TEXT, "%s", text->str);
}

static void summarise(struct call *call, const GArray *all)
{
    struct key_steps current = pane_current_key(call->pane);

    if (current.answer)
        summarise_maybe(call->report, current, all);
    else
        summarise_no(call->report, current);
}

static bool explain_key(struct call *call, struct keys key)
{
    struct object *object = call->object;
    struct report *report = call->report;
    struct step steps[PROBES_MAX];
    struct trace trace = {steps, 0, PROBES_MAX};
    GArray *lists[PROBES_MAX];
    uint64_t longest = 0;

    object_locate(object, key.texts[0], &trace);
    for (size_t i = 0; i < trace.count; i++)
        lists[i] = report_array(report, sizeof(struct value));

    GArray *all = setters_find(object, steps, trace.count, lists, call->task, call->error);

    if (all == NULL)
        return false;
    if (object_can(object, CAN_QUERY) || object_can(object, CAN_ROUTE))
        record_test(object, key);
    record_setters(object, all);

    struct table *table =
        TABLE(report, "probes", {"cell", _("cell")}, {"count", _("keys")}, {"set_by", "", FIT_WRAP});

    for (size_t i = 0; i < trace.count; i++) {
        size_t count = g_array_index(all, struct setters, i).count;

        TABLE_ROW(table, value_index(steps[i].probe.cell), value_count(count),
                  value_as(ROLE_SET, value_list((struct value *)(void *)lists[i]->data, lists[i]->len)));
        longest = MAX(longest, count);
    }
    report_field(report, "key", value_key(key.texts[0]));
    report_field(report, "truncated", value_flag(longest > REPORT_MAX_LIST));
    if (!truth_is_stored(object_truth(object)))
        report_note(report,
                    _("Only the first %s keys are stored, so others that set these cells cannot be named."),
                    SHOW_COUNT(TRUTH_KEYS));
    if (object_can(object, HAS_FALSE_POSITIVES) &&
        object_kind(object)->model.false_positives.evidence == ALL_CELLS_SET) {
        summarise(call, all);
        call->pane->view = NULL;
        pane_follow_steps(call->pane);
        call_show(call, object);
    } else {
        panel_table(report_panel(report, "setters", BELOW, 1, _("The keys that hash where %s does"),
                                 SHOW_KEY(key.texts[0])),
                    table);
    }
    return true;
}

static bool explain_pair(struct call *call)
{
    struct document_pair pair;
    struct lsh_setting setting;

    if (!call_pair(call, &pair) || !tuning_choose(call->pane, call->params, &setting, call->error))
        return false;
    if (!object_kind(call->object)->view.pair.explain(call->object, pair, &setting, call->report, call->error))
        return false;
    if (setting.blocks > 0) {
        report_field(call->report, "distance", value_count(setting.blocks - 1));
    } else {
        report_field(call->report, "threshold", value_real(setting.threshold));
        tuning_report(call->report, setting.banding, 0);
    }
    pane_choose_pair(call->pane, pair);
    call->pane->search = setting;
    return true;
}

static bool run_why(struct call *call)
{
    bool names_cell = params_has(call->params, "cell");

    if (!names_cell && call->words->len == 0)
        return FAIL(call->error, call->verb_place, ERROR_USAGE, _("%s needs more arguments.\nUsage: %s"),
                    call->command->name, _(call->command->usage));
    if (object_truth(call->object)->lacks_loaded_keys)
        return REFUSE(call,
                      _("The cells of %s came from a file, so the keys that set them are unknown.\n`test KEY` "
                        "shows the cells of a key."),
                      SHOW_TEXT(object_name(call->object)));
    if (object_can(call->object, HAS_SIMILARITY))
        return names_cell ? explain_cell(call) : explain_pair(call);
    if (params_has(call->params, "threshold") || params_has(call->params, "rule") ||
        params_has(call->params, "distance"))
        return REFUSE(call, _("%s has no threshold.\nType just `why KEY`."), A_KIND(call));
    if (names_cell)
        return explain_cell(call);
    if (object_is_exact(call->object))
        return REFUSE(call,
                      _("%s shares no cells between keys: each has a place of its own.\n`test` shows where "
                        "that place is."),
                      A_KIND(call));

    if (call->words->len > 1)
        return FAIL(call->error, call_word(call, 1).place, ERROR_USAGE,
                    _("why explains one key at a time.\nQuote a key that has spaces."));

    g_autoptr(Source) source = call_source(call);
    g_autoptr(KeyStream) stream = call_open_keys(call, source, _("Reading"));
    struct keys key;

    if (stream == NULL || key_stream_next(stream, 1, &key, call->error) != READ_OK)
        return false;
    return explain_key(call, key);
}

const struct command WHY_COMMAND = {
    .name = "why",
    .motion = MOTION_OPERATION,
    .usage = N_("why KEY, why cell=N, or why A B"),
    .summary = N_("who set a key's cells; why two documents were paired, or missed"),
    .details = N_("cell= names the keys that set one cell, or that lie in it. For documents it uses the bands "
                  "and threshold of the last `pairs`, or the object's own."),
    .example = "new bloom m=16 k=2\nadd apple pear fig lime\nwhy plum\nwhy cell=3",
    .target = ONE_OBJECT,
    .most_words = 2,
    .words = WORDS_FREE,
    .takes_a_key = true,
    .names_documents = true,
    .params = {PARAMS, TUNING_PARAMS},
    .run = run_why,
};
