/* The table widget: rows with lines between them. A column may hold bars. */
#include "views/slides/widgets.h"

#include "views/report/columns.h"

#include <math.h>

enum { GAP = 22, ROW = 27, ROOMY_ROW = 42, HEADING = 24, SHORT_TEXT = 130, SHORT_BAR = 110, WRAPPED = 320 };

static struct need column_need(struct painter *painter, const struct table *table, size_t column)
{
    struct column spec = table->columns[column];
    int title = spec.title != NULL ? (int)ceil(label_width(painter, FACE_SMALL, spec.title)) : 0;
    struct need need = {MIN(title, 2 * SHORT_TEXT), title, false};

    for (size_t row = 0; row < table_drawn_rows(table) && spec.title != NULL; row++) {
        struct value value = table_at(table, row, column);
        int width = value.type == VALUE_BAR ? SHORT_BAR : value_width(painter, value);

        need.least = MAX(need.least, value_is_number(value) || (table->all_rows && spec.fit == FIT_WHOLE)
                                         ? width
                                         : MIN(width, SHORT_TEXT));
        need.best = MAX(need.best, width);
        need.grows |= value.type == VALUE_BAR;
    }
    return need.best == 0 ? need : (struct need){need.least + GAP, need.best + GAP, need.grows};
}

static struct column_needs measure_columns(struct painter *painter, const struct table *table)
{
    struct column_needs columns = {table, GAP};

    for (size_t column = 0; column < table->column_count; column++)
        columns.needs[column] = column_need(painter, table, column);
    return columns;
}

/* `column_width` includes the gap after the column. */
static struct paragraph wrapped(const struct span *span, int column_width)
{
    return (struct paragraph){FACE_BODY, span, 1, column_width - GAP + 1, 0};
}

static double row_height(struct painter *painter, const struct table *table, size_t row, const int *widths)
{
    double height = ROW;

    for (size_t column = 0; column < table->column_count; column++) {
        if (table->columns[column].fit != FIT_WRAP || widths[column] <= GAP)
            continue;

        struct value value = table_at(table, row, column);
        struct shown shown = value_show(value);
        struct span span = {value.role, shown.text};

        height = fmax(height, paragraph_extent(painter, wrapped(&span, widths[column])).height + ROW - LINE);
    }
    return height;
}

static double table_height(struct painter *painter, const struct table *table, const int *widths)
{
    double height = HEADING * table_has_heading(table) + ROW * (table_drawn_rows(table) < table_rows(table));

    for (size_t row = 0; row < table_drawn_rows(table); row++)
        height += row_height(painter, table, row, widths);
    return height;
}

static void draw_value(struct painter *painter, const struct table *table, size_t row, size_t column,
                       struct rect cell)
{
    const struct table *earlier = painter->earlier;
    struct value value = table_at(table, row, column);

    paint_with_role(painter, value.role);
    if (table->columns[column].fit == FIT_WRAP) {
        struct shown shown = value_show(value);
        struct span span = {value.role, shown.text};
        struct paragraph paragraph = wrapped(&span, (int)cell.width + GAP);

        paint_paragraph(painter, paragraph, cell.x,
                        cell.y + (cell.height - paragraph_extent(painter, paragraph).height) / 2);
    } else if (value.type == VALUE_BAR) {
        double length = CLAMP(value.real, 0, 1) * (earlier == NULL ? ease(painter->progress) : 1),
               thickness = 0.62 * cell.height;

        paint_rounded(painter,
                      (struct rect){cell.x, cell.y + (cell.height - thickness) / 2,
                                    fmax(length * cell.width, 2.0 * (value.real > 0)), thickness},
                      4, painter->theme->inks[value.role], 1);
    } else {
        paint_label(painter, face_of(value.role), cell, table_column_is_numeric(table, column),
                    value_show(value).text);
    }
}

static void draw(struct painter *painter, const void *body, struct rect rect)
{
    const struct table *table = body;
    int widths[MAX_TABLE_COLUMNS];
    double y = rect.y, bottom = rect.y + rect.height + 1, x = rect.x, used = -GAP;
    size_t row = 0, rows = table_rows(table), shown = 0;

    columns_fit(measure_columns(painter, table), (int)rect.width, widths);
    for (size_t column = 0; column < table->column_count; column++) {
        used += widths[column];
        shown += widths[column] > 0;
    }

    double extra =
        CLAMP((rect.height - table_height(painter, table, widths)) / (double)MAX(rows, 1), 0, ROOMY_ROW - ROW);
    double spread = CLAMP((rect.width - used) / (double)MAX(shown - 1, 1), 0, 4 * GAP);
    double lefts[MAX_TABLE_COLUMNS];

    for (size_t column = 0; column < table->column_count; column++) {
        lefts[column] = x;
        if (widths[column] != 0)
            x += widths[column] + spread;
    }
    paint_with_role(painter, ROLE_QUIET);
    for (size_t column = 0; column < table->column_count; column++)
        if (widths[column] > GAP)
            paint_label(painter, FACE_SMALL, (struct rect){lefts[column], y, widths[column] - GAP, HEADING},
                        table_column_is_numeric(table, column), table->columns[column].title);
    y += HEADING * table_has_heading(table);
    for (; row < table_drawn_rows(table); row++) {
        double height = row_height(painter, table, row, widths) + extra;

        if (y + height + SMALL_LINE * (row + 1 < rows) > bottom)
            break;
        paint_with(painter, painter->theme->edge, 0.7);
        if (row > 0 || table_has_heading(table))
            paint_line(painter, rect.x, y, rect.x + rect.width, y, 0.7);
        for (size_t column = 0; column < table->column_count; column++)
            if (widths[column] > GAP)
                draw_value(painter, table, row, column,
                           (struct rect){lefts[column], y, widths[column] - GAP, height});
        y += height;
    }
    if (row < rows && y + SMALL_LINE <= bottom) {
        g_autofree char *more =
            g_strdup_printf(_("and %s more"), SHOW_COUNT(rows - row + table->rows_left_out));

        paint_with_role(painter, ROLE_QUIET);
        paint_label(painter, FACE_SMALL, (struct rect){rect.x, y, rect.width, SMALL_LINE}, 0, more);
    }
}

static struct need measure_width(struct painter *painter, const void *body)
{
    struct column_needs columns = measure_columns(painter, body);

    return columns_width(&columns, WRAPPED);
}

static struct need measure_height(struct painter *painter, const void *body, int width)
{
    const struct table *table = body;
    int widths[MAX_TABLE_COLUMNS];

    columns_fit(measure_columns(painter, table), width, widths);

    int height = (int)ceil(table_height(painter, table, widths));

    return (struct need){table->all_rows ? height : MIN(height, HEADING + 3 * ROW), height, false};
}

const struct slide_renderer TABLE_ON_SLIDE = {measure_width, measure_height, draw};
