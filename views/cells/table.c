/* The table widget. Numbers are aligned to the right. When room is short, optional columns are left out and
 * long text is cut. */
#include "views/cells/widgets.h"

#include "views/report/columns.h"

#include <math.h>

enum { GAP = 2, SHORT_TEXT = 14, SHORT_BAR = 10, WRAPPED = 32 };

static struct need column_need(const struct table *table, size_t column)
{
    if (table->columns[column].title == NULL)
        return (struct need){0};

    int title = text_width(table->columns[column].title);
    struct need need = {title, title, false};

    for (size_t row = 0; row < table_drawn_rows(table); row++) {
        struct value value = table_at(table, row, column);
        int width = value.type == VALUE_BAR ? SHORT_BAR : text_width(value_show(value).text);
        bool may_be_cut = !value_is_number(value) && table->columns[column].fit != FIT_OPTIONAL;

        need.least = MAX(need.least, may_be_cut ? MIN(width, SHORT_TEXT) : width);
        need.best = MAX(need.best, width);
        need.grows |= value.type == VALUE_BAR;
    }
    if (table->all_rows && table->columns[column].fit != FIT_WRAP)
        need.least = need.best;
    return need.best == 0 ? need : (struct need){need.least + GAP, need.best + GAP, need.grows};
}

static struct column_needs measure_columns(const struct table *table)
{
    struct column_needs columns = {table, GAP};

    for (size_t column = 0; column < table->column_count; column++)
        columns.needs[column] = column_need(table, column);
    return columns;
}

static void draw_bar(struct canvas *canvas, struct box box, struct value bar)
{
    static const char *const EIGHTHS[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    int eighths = MAX((int)lround(CLAMP(bar.real, 0, 1) * box.width * 8), bar.real > 0);

    canvas_fill(canvas, (struct box){box.x, box.y, eighths / 8, 1}, bar.role, "█");
    canvas_put(canvas, box.x + eighths / 8, box.y, bar.role, EIGHTHS[eighths % 8]);
}

static void draw_aligned(struct canvas *canvas, struct box box, enum role role, const char *text, bool right)
{
    int indent = right ? MAX(box.width - text_width(text), 0) : 0;

    canvas_write(canvas, box.x + indent, box.y, box.width - indent, role, text);
}

/* Returns the lines that the row takes. With no canvas it only counts. */
static int draw_row(const struct table *table, size_t row, const int *widths, const bool *right,
                    struct canvas *canvas, struct box box)
{
    int lines = 1;

    for (size_t column = 0; column < table->column_count; box.x += widths[column++]) {
        struct value value = table_at(table, row, column);
        struct box cell = {box.x, box.y, widths[column] - GAP, box.height};
        struct shown shown = value_show(value);

        if (cell.width <= 0)
            continue;
        if (table->columns[column].fit == FIT_WRAP) {
            int wrapped = wrap_spans(canvas, cell, &(struct span){value.role, shown.text}, 1);

            lines = MAX(lines, wrapped);
        } else if (canvas != NULL && value.type == VALUE_BAR) {
            draw_bar(canvas, cell, value);
        } else if (canvas != NULL) {
            draw_aligned(canvas, cell, value.role, shown.text, right[column]);
        }
    }
    return MAX(lines, 1);
}

static void draw(const void *body, struct canvas *canvas, struct box box)
{
    const struct table *table = body;
    int widths[MAX_TABLE_COLUMNS], x = box.x, y = box.y, bottom = box.y + box.height;
    bool right[MAX_TABLE_COLUMNS];
    size_t row = 0, rows = table_rows(table);

    columns_fit(measure_columns(table), box.width, widths);
    for (size_t column = 0; column < table->column_count; x += widths[column++]) {
        right[column] = table_column_is_numeric(table, column);
        if (widths[column] > GAP)
            draw_aligned(canvas, (struct box){x, y, widths[column] - GAP, 1}, ROLE_QUIET,
                         table->columns[column].title, right[column]);
    }
    y += table_has_heading(table);
    for (; row < table_drawn_rows(table) && y < bottom - (row + 1 < rows); row++)
        y += draw_row(table, row, widths, right, canvas, (struct box){box.x, y, box.width, bottom - y});
    if (row < rows && y < bottom) {
        g_autofree char *more = g_strdup_printf(_("… %s more"), SHOW_COUNT(rows - row + table->rows_left_out));

        canvas_write(canvas, box.x, y, box.width, ROLE_QUIET, more);
    }
}

static struct need measure_width(const void *body)
{
    struct column_needs columns = measure_columns(body);

    return columns_width(&columns, WRAPPED);
}

static struct need measure_height(const void *body, int width)
{
    const struct table *table = body;
    int widths[MAX_TABLE_COLUMNS],
        lines = table_has_heading(table) + (table_drawn_rows(table) < table_rows(table));

    columns_fit(measure_columns(table), width, widths);
    for (size_t row = 0; row < table_drawn_rows(table); row++)
        lines += draw_row(table, row, widths, NULL, NULL, (struct box){0});
    return (struct need){table->all_rows ? lines : MIN(lines, 4), lines, false};
}

const struct cell_renderer TABLE_IN_CELLS = {measure_width, measure_height, draw};
