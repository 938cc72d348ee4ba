#include "views/kinds/slots.h"

enum { MOST_COLUMNS = 48 };

enum role role_on_path(const struct story *story, uint64_t cell, enum role otherwise)
{
    struct moment moment = story_moment(story);

    for (size_t i = moment.shown; i-- > 0;)
        if (moment.steps[i].probe.cell == cell)
            return i + 1 == moment.shown ? ROLE_CURRENT : ROLE_SET;
    return otherwise;
}

void panel_write_out(struct panel *panel, const struct shelves *shelves)
{
    struct report *report = panel->report;
    struct viewport in_view = viewport_within(shelves->scene->viewport, shelves->cells.count);
    uint64_t first = in_view.first / shelves->cells_per_column,
             count = MAX(in_view.span / shelves->cells_per_column, 1);
    struct column columns[1 + DEEPEST_SHOWN] = {{.title = shelves->heading}};

    if (count > MOST_COLUMNS)
        return;
    for (size_t row = 0; row < shelves->depth; row++)
        columns[1 + row].title = shelves->numbers_rows ? report_format(report, "row %zu", row) : "";

    struct table *table = panel_table_over_grid(panel, table_new(report, NULL, columns, 1 + shelves->depth));

    for (uint64_t column = first; column < first + count; column++) {
        struct value cells[1 + DEEPEST_SHOWN] = {value_as(ROLE_QUIET, value_index(column))};

        for (size_t row = 0; row < shelves->depth; row++)
            cells[1 + row] = shelves->content(shelves, column, row, report);
        table_add_row(table, cells, table->column_count);
    }
}

void panel_shelves(struct panel *panel, const struct shelves *shelves)
{
    struct moment moment = story_moment(shelves->scene->story);
    struct grid *grid = panel_cells(panel, GRID_BITS, shelves->cells, shelves->scene->viewport, NULL);

    grid->noun = "slot";
    grid_legend(grid, "■", ROLE_SET, "in use");
    for (size_t i = 0; i < moment.shown; i++)
        grid_mark(grid, moment.steps[i].probe.cell, ROLE_CURRENT,
                  moment.steps[i].action == ACTION_WRITE ? "+" : "?");
    if (moment.shown > 0)
        grid_legend(grid, "[?]", ROLE_CURRENT, "this key's path");
    panel_write_out(panel, shelves);
}
