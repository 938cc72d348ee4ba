#include "app/commands/objects/why_cell.h"

#include "app/model/setters.h"

enum { KEYS_IN_SUMMARY = 6 };

/* As in "apple, pear and 12 other keys". */
static const char *list_keys(struct report *report, const GArray *keys, uint64_t count)
{
    const char *items[KEYS_IN_SUMMARY + 1] = {NULL};
    size_t named = (size_t)MIN(count, KEYS_IN_SUMMARY), length = 0;

    for (; length < named; length++)
        items[length] = report_format(report, "%s", value_show(g_array_index(keys, struct value, length)).text);
    if (count > named)
        items[length++] = report_format(report, "%s", COUNTED(count - named, "%s other key", "%s other keys"));
    return report_list(report, items, length);
}

static void summarise_residents(struct report *report, uint64_t cell, uint64_t value, const GArray *keys,
                                uint64_t count)
{
    if (count > 0)
        report_summary(report, ROLE_TEXT, _("Cell %s holds %s."), SHOW_INDEX(cell),
                       list_keys(report, keys, count));
    else if (value == 0)
        report_summary(report, ROLE_TEXT, _("Cell %s is empty."), SHOW_INDEX(cell));
    else
        report_summary(report, ROLE_TEXT, _("Cell %s has been used, but no known member is in it now."),
                       SHOW_INDEX(cell));
}

static void summarise_setters(struct report *report, uint64_t cell, uint64_t value, const GArray *keys,
                              uint64_t count)
{
    if (count == 0)
        report_summary(report, ROLE_TEXT, _("Cell %s is %s, and no known member hashes to it."),
                       SHOW_INDEX(cell), SHOW_COUNT(value));
    else if (value == 0)
        report_summary(report, ROLE_WRONG,
                       PLURAL("Cell %s is 0 although %s hashes to it, because a removal cleared it.",
                              "Cell %s is 0 although %s hash to it, because a removal cleared it.", count),
                       SHOW_INDEX(cell), list_keys(report, keys, count));
    else
        report_summary(
            report, ROLE_TEXT,
            PLURAL("Cell %s is %s because %s hashes to it.", "Cell %s is %s because %s hash to it.", count),
            SHOW_INDEX(cell), SHOW_COUNT(value), list_keys(report, keys, count));
}

static void summarise(struct call *call, uint64_t cell, uint64_t value, const GArray *keys, uint64_t count)
{
    const struct object *object = call->object;
    enum evidence evidence = object_kind(object)->model.false_positives.evidence;
    bool has_fingerprints = evidence == ONE_CELL_MATCHES;

    if (evidence == XOR_OF_CELLS_MATCHES && count > 0)
        report_summary(call->report, ROLE_TEXT, _("Cell %s is %s, and is one of the three cells of %s."),
                       SHOW_INDEX(cell), SHOW_COUNT(value), list_keys(call->report, keys, count));
    else if (has_fingerprints && count > 0)
        report_summary(call->report, ROLE_TEXT, _("Cell %s holds the fingerprint of %s."), SHOW_INDEX(cell),
                       list_keys(call->report, keys, count));
    else if (has_fingerprints && value > 0)
        report_summary(call->report, ROLE_TEXT,
                       _("Cell %s holds a fingerprint, but no member's search ends there."), SHOW_INDEX(cell));
    else if (has_fingerprints || object_places_keys(object))
        summarise_residents(call->report, cell, value, keys, count);
    else
        summarise_setters(call->report, cell, value, keys, count);
    if (!truth_is_stored(object_truth(object)))
        report_note(call->report,
                    _("Only the first %s keys are stored, so others in this cell cannot be named."),
                    SHOW_COUNT(TRUTH_KEYS));
}

static void explain_exact_cell(struct call *call, uint64_t cell, uint64_t value)
{
    report_field(call->report, "stands_for", value_index(cell));
    report_summary(call->report, ROLE_TEXT,
                   value > 0 ? _("Cell %s is %s: it stands for the value %s, which is in %s.")
                             : _("Cell %s is %s: it stands for the value %s, which is not in %s."),
                   SHOW_INDEX(cell), SHOW_COUNT(value), SHOW_INDEX(cell), SHOW_TEXT(object_name(call->object)));
}

static bool check_cell(struct call *call, uint64_t cell)
{
    struct place place = params_place(call->params, "cell");

    if (!object_can(call->object, HAS_CELLS))
        return REFUSE(call, _("%s has no cells.\nName two documents instead: `why A B`."), A_KIND(call));
    if (call->words->len > 0)
        return FAIL(call->error, place, ERROR_CONFLICT,
                    _("why explains a key or a cell, and this names both.\nLeave out one of them."));
    if (cell >= object_width(call->object))
        return FAIL(call->error, place, ERROR_RANGE, _("There is no cell %s here.\nThey run from 0 to %s."),
                    SHOW_INDEX(cell), SHOW_INDEX(object_width(call->object) - 1));
    return true;
}

/* It draws nothing, so the live picture stays as it is. */
bool explain_cell(struct call *call)
{
    struct report *report = call->report;
    uint64_t cell = params_whole(call->params, "cell"), count = 0;

    if (!check_cell(call, cell))
        return false;

    struct cells cells = object_cells(call->object);
    uint64_t value = cells.sum(cells.owner, cell, cell + 1);
    GArray *keys = report_array(report, sizeof(struct value));

    session_set_banner(call->session, report);
    report_field(report, "cell", value_index(cell));
    report_field(report, "value", value_count(value));
    if (object_is_exact(call->object)) {
        explain_exact_cell(call, cell, value);
        return true;
    }
    if (!setters_of_cell(call->object, cell, keys, &count, call->task, call->error))
        return false;
    report_field(report, "count", value_count(count));
    report_field(report, "set_by", value_list((struct value *)(void *)keys->data, keys->len));
    report_field(report, "truncated", value_flag(count > REPORT_MAX_LIST));
    summarise(call, cell, value, keys, count);
    return true;
}
