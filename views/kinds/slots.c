#include "views/kinds/slots.h"

#include "views/cells/canvas.h"

enum { MOST_COLUMNS = 48, MOST_LINES = 14, ROOM = 54 };

enum role role_on_path(const struct story *story, uint64_t cell, enum role otherwise)
{
    struct moment moment = story_moment(story);

    for (size_t i = moment.shown; i-- > 0;)
        if (moment.steps[i].probe.cell == cell)
            return i + 1 == moment.shown ? ROLE_CURRENT : ROLE_SET;
    return otherwise;
}

static void draw_grid(struct panel *panel, const struct shelves *shelves)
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
    panel_extent(panel, grid->noun, shelves->scene->viewport, shelves->cells.count);
}

void panel_shelves(struct panel *panel, const struct shelves *shelves)
{
    struct report *report = panel->report;
    struct viewport in_view = viewport_within(shelves->scene->viewport, shelves->cells.count);
    uint64_t first = in_view.first / shelves->cells_per_column,
             count = MAX(in_view.span / shelves->cells_per_column, 1);
    struct value cells[MOST_COLUMNS][1 + DEEPEST_SHOWN];
    struct column columns[1 + DEEPEST_SHOWN] = {{.title = shelves->heading}};
    int widest = 1;

    for (size_t i = 0; i < count && count <= MOST_COLUMNS; i++) {
        cells[i][0] = value_as(ROLE_QUIET, value_index(first + i));
        for (size_t row = 0; row <= shelves->depth; row++) {
            if (row > 0) {
                cells[i][row] = shelves->content(shelves, first + i, row - 1, report);
                columns[row].title = "";
            }
            widest = MAX(widest, text_width(value_show(cells[i][row]).text));
        }
    }

    size_t folds = (count * (size_t)(widest + 3) + ROOM - 1) / ROOM,
           per_fold = (count + folds - 1) / MAX(folds, 1);

    if (count > MOST_COLUMNS || folds * (shelves->depth + 1) > MOST_LINES) {
        draw_grid(panel, shelves);
        return;
    }
    for (size_t from = 0; from < count; from += per_fold) {
        struct table *table = panel_table(panel, table_new(report, NULL, columns, 1 + shelves->depth));

        table->sideways = true;
        for (size_t i = from; i < MIN(from + per_fold, count); i++)
            table_add_row(table, cells[i], 1 + shelves->depth);
    }
}
