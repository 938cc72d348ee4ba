#include "views/kinds/filter.h"

#include "views/kinds/filter_drawing.h"
#include "views/kinds/mechanism.h"

#include <inttypes.h>

static bool has_counters(const struct filter_picture *filter)
{
    return filter->saturated > 0;
}

static enum cell_unit unit_of(const struct filter_picture *filter)
{
    return has_counters(filter) ? UNIT_COUNTER : UNIT_BIT;
}

/* A mark shows its cell's value, if that is one digit. */
static void mark_probes(struct grid *grid, const struct filter_picture *filter)
{
    struct key_steps current = playback_current(&filter->view.playback);

    for (size_t i = 0; i < current.shown; i++) {
        const struct step *step = &current.steps[i];

        grid_mark(grid, step->probe.cell, ROLE_CURRENT, step->after <= 9 ? SHOW_INDEX(step->after) : "+");
    }
    if (current.shown > 0)
        grid_legend(grid, "[ ]", ROLE_CURRENT, _("this key's"));
}

static const char *describe_cells_in_use(struct report *report, const struct filter_picture *filter,
                                         uint64_t count)
{
    if (has_counters(filter))
        return report_format(report, PLURAL("%s counter above 0", "%s counters above 0", count),
                             SHOW_COUNT(count));
    return report_format(report, PLURAL("%s bit set", "%s bits set", count), SHOW_COUNT(count));
}

struct drawing *panel_filter(struct report *report, const struct filter_picture *filter,
                             const char *former_titles)
{
    const struct playback *playback = &filter->view.playback;
    uint64_t m = filter->cells.count, in_use = playback_cells_in_use(playback, filter->cells_in_use);
    struct panel *panel = panel_mechanism(
        report, &filter->view, has_counters(filter) ? _("The counters") : _("The bits"), former_titles);
    struct grid *grid = panel_cells(panel, has_counters(filter) ? GRID_DIGITS : GRID_BITS, filter->cells,
                                    filter->view.viewport, playback);

    grid_set_unit(grid, unit_of(filter));
    grid->saturated = (double)filter->saturated;
    if (grid->count < m)
        panel_cell_range(panel, grid->unit, filter->view.viewport, m);
    else
        panel_corner(panel, _("m = %s, k = %u, n = %s"), unit_show_count(grid->unit, m).text, filter->k,
                     COUNTED(filter->view.n, "%s key", "%s keys"));
    if (has_counters(filter)) {
        grid_legend(grid, "!", ROLE_WRONG, _("saturated"));
    } else {
        grid->hottest = (double)in_use / (double)m > 0.05 ? 1 : 0;
        grid_legend(grid, "■", ROLE_SET, "1");
        grid_legend(grid, "·", ROLE_QUIET, "0");
    }
    if (panel->leads)
        mark_probes(grid, filter);
    grid_legend(grid, "", ROLE_QUIET, describe_cells_in_use(report, filter, in_use));
    g_array_index(grid->legend, struct legend_entry, grid->legend->len - 1).is_mark = true;
    return mechanism_drawing(panel, &filter->view);
}

const char *setters_describe(struct report *report, const struct setters *setters)
{
    g_autoptr(GString) list = g_string_new(setters->count == 0 ? _("nobody") : NULL);
    size_t named = 0;

    for (; named < MIN(setters->count, NAMED_SETTERS) && list->len < 48; named++)
        g_string_append_printf(list, "%s%s #%zu", named > 0 ? "  " : "", SHOW_KEY(setters->keys[named]),
                               setters->ordinals[named]);
    if (named < setters->count)
        g_string_append_printf(list, "  %s", COUNTED(setters->count - named, "+%s more", "+%s more"));
    return report_format(report, "%s", list->str);
}

static void panel_who_set(struct report *report, const struct filter_picture *filter)
{
    struct key_steps current = playback_current(&filter->view.playback);
    struct panel *panel =
        report_panel(report, "setters", BELOW, 1,
                     has_counters(filter) ? _("Who set these counters?") : _("Who set these bits?"));
    struct table *table =
        panel_table(panel, TABLE(report, NULL, {.title = _("probe")}, {.title = unit_name(unit_of(filter))},
                                 {.title = _("set by (# in order added)")}));

    for (size_t i = 0; i < current.shown; i++)
        TABLE_ROW(table, value_count(i + 1), value_index(filter->setters[i].cell),
                  value_as(filter->setters[i].count > 0 ? ROLE_SET : ROLE_QUIET,
                           value_text(setters_describe(report, &filter->setters[i]))));
    if (current.verb == VERB_TEST && current.answer && current.truth == TRUTH_ABSENT)
        panel_remark(panel, _("Other keys happened to cover them all."));
    else if (!has_counters(filter))
        panel_remark(panel, _("Keys share bits: clear one, and all its keys are lost."));
    panel_remark(panel, _("The filter keeps no keys: these names come from the exact set beside it."));
}

void panel_filter_details(struct report *report, const struct filter_picture *filter)
{
    bool was_asked_why = filter->view.playback.trace->setters != NULL;

    if (was_asked_why)
        panel_who_set(report, filter);
    panel_error_rate(report, was_asked_why ? BESIDE : BELOW, filter->rates);
}

void view_bloom(struct report *report, const struct filter_picture *filter)
{
    const char *former_titles = has_counters(filter)
                                    ? "Hash the key; A filter keeps no keys; The counters; Read the counters; "
                                      "Write the counters; Who set these counters?"
                                    : "Hash the key; A filter keeps no keys; The bits; Read the bits; Write "
                                      "the bits; Who set these bits?";

    draw_filter(panel_filter(report, filter, former_titles), filter);
    panel_filter_details(report, filter);
}
