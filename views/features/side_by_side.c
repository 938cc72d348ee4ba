#include "views/features/side_by_side.h"
#include "views/report/drawing.h"

static void add_panel(struct report *report, const struct panel *panel, const char *name, const char *setting)
{
    struct panel *copy = report_copy_panel(report, panel, report_format(report, "%s/%s", name, panel->id));

    if (setting[0] == '\0' && g_str_equal(panel->id, "cells"))
        copy->title = report_format(report, "@%s", SHOW_TEXT(name));
    else if (setting[0] == '\0')
        copy->title = report_format(report, _("%s: %s"), SHOW_TEXT(name), panel->title);
    else if (g_str_equal(panel->id, "cells"))
        copy->title = report_format(report, _("%s (@%s)"), setting, SHOW_TEXT(name));
    else
        copy->title = report_format(report, _("%s (%s): %s"), SHOW_TEXT(name), setting, panel->title);
    copy->former_titles =
        report_format(report, "%s; %s", panel->title, panel->former_titles != NULL ? panel->former_titles : "");
    copy->own_title = panel->title;
    copy->placement = BELOW;
    copy->rank = 1;
    copy->leads = true;
    copy->numbered = false;
}

void view_side_by_side(struct report *report, const struct report *picture, const char *name,
                       const char *setting)
{
    const struct panel *lowest = NULL;
    bool has_leader = false;

    for (guint i = 0; i < picture->panels->len; i++) {
        const struct panel *panel = picture->panels->pdata[i];

        if (panel->leads)
            add_panel(report, panel, name, setting);
        has_leader |= panel->leads;
        if (lowest == NULL || panel->rank < lowest->rank)
            lowest = panel;
    }
    if (!has_leader && lowest != NULL)
        add_panel(report, lowest, name, setting);
}

const char *compare_scores(struct report *report)
{
    const struct drawing *first =
                             report->panels->len == 2 ? panel_find_drawing(report->panels->pdata[0]) : NULL,
                         *second = first != NULL ? panel_find_drawing(report->panels->pdata[1]) : NULL;

    if (second == NULL || first->score.question == NULL ||
        g_strcmp0(first->score.question, second->score.question) != 0)
        return NULL;

    struct score upper = first->score, lower = second->score;

    if (upper.text == NULL || lower.text == NULL)
        return upper.question;
    if (upper.mean == lower.mean && upper.worst == lower.worst)
        return _("On these keys, the two do equally well");

    bool is_lower_better = upper.mean != lower.mean ? lower.mean < upper.mean : lower.worst < upper.worst;
    const struct panel *better = report->panels->pdata[is_lower_better];

    return report_format(report,
                         upper.mean != lower.mean ? _("On these keys, %s is better on average")
                                                  : _("The same average, but %s has the shorter worst case"),
                         better->title);
}
