#include "views/kinds/view_state.h"

#include "views/report/language.h"

#include <math.h>

/* This is more than any density map has dots, and is still quick to count. */
enum { MOST_GRID_VALUES = 1 << 16 };
enum { STACK_COLUMNS = 32 };

struct grid *panel_cells(struct panel *panel, enum grid_style style, struct cells cells,
                         struct viewport viewport, const struct playback *playback)
{
    struct viewport in_view = viewport_within(viewport, cells.count);
    uint64_t first = in_view.first, count = in_view.span, per_value = 1;

    while (count > per_value * MOST_GRID_VALUES)
        per_value *= 2;

    struct grid *grid = panel_grid(panel, style, first, count, per_value);

    grid->is_structure = true;

    for (size_t i = 0; i < grid->value_count; i++)
        grid->values[i] =
            (double)cells.sum(cells.owner, first + i * per_value, first + MIN((i + 1) * per_value, count));
    if (playback == NULL)
        return grid;
    /* The structure already holds the whole change, so the steps that are not yet shown are undone. */
    for (size_t i = playback->shown; i < playback->trace->steps->len; i++) {
        const struct step *step = playback_step(playback, i);

        if (step->probe.cell - first < count)
            grid->values[(step->probe.cell - first) / per_value] -= (double)step->after - (double)step->before;
    }
    return grid;
}

void view_cells(struct report *report, struct cells cells, const struct view_state *view)
{
    struct panel *panel = report_panel(report, "cells", BELOW, 1, _("%s, with %s"), SHOW_TEXT(view->name),
                                       COUNTED(view->n, "%s key", "%s keys"));
    struct grid *grid =
        panel_cells(panel, cells.are_bits ? GRID_BITS : GRID_DIGITS, cells, view->viewport, NULL);

    grid_set_unit(grid, cells.are_bits ? UNIT_BIT : UNIT_CELL);
    panel_cell_range(panel, grid->unit, view->viewport, cells.count);
}

/* Where the layers continue below, an empty row comes first. */
size_t stack_cell(size_t layers, size_t layer, size_t offset)
{
    return (offset / STACK_COLUMNS * (layers + 1) + layer) * STACK_COLUMNS + offset % STACK_COLUMNS;
}

struct grid *panel_stack(struct panel *panel, enum grid_style style, const char *const *labels, size_t layers,
                         uint64_t first, size_t count)
{
    size_t rows = stack_cell(layers, layers - 1, count - 1) / STACK_COLUMNS + 1;
    struct grid *grid = panel_grid(panel, style, 0, rows * STACK_COLUMNS, 1);
    int digits = (int)strlen(SHOW_INDEX(first + count - 1));

    grid_set_columns(grid, STACK_COLUMNS);
    for (size_t i = 0; i < grid->value_count; i++)
        grid->values[i] = NAN;
    for (size_t row = 0; row < rows; row++) {
        size_t layer = row % (layers + 1);

        grid->row_labels[row] =
            report_format(panel->report, "%*s  %s", digits,
                          layer == 0 ? SHOW_INDEX(first + row / (layers + 1) * STACK_COLUMNS) : "",
                          layer < layers ? labels[layer] : "");
    }
    return grid;
}

void panel_cell_range(struct panel *panel, enum cell_unit unit, struct viewport viewport, uint64_t size)
{
    struct viewport in_view = viewport_within(viewport, size);

    if (in_view.span < size)
        panel_corner(panel, "%s",
                     unit_show_range(unit, in_view.first, in_view.first + in_view.span - 1, size).text);
    else
        panel_corner(panel, "m = %s", unit_show_count(unit, size).text);
}

void panel_extent(struct panel *panel, const char *unit_id, struct viewport viewport, uint64_t size)
{
    panel_cell_range(panel, unit_with_id(unit_id), viewport, size);
}

void panel_invite(struct panel *panel, const char *prose, const char *const *commands)
{
    text_add(panel_text(panel), ROLE_TEXT, "%s", prose);

    struct text *text = text_add(panel_text(panel), ROLE_QUIET, _("Try"));

    for (; *commands != NULL; commands++)
        text_add(text, ROLE_CURRENT, "\n  %s", command_as_typed(*commands).text);
    text->max_lines = 4;
}
