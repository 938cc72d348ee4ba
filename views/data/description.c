#include "views/data/description.h"

#include "views/data/json.h"
#include "views/report/code.h"
#include "views/report/drawing.h"

#include <math.h>

/* Nobody listens to more of a list than this. */
enum { MOST_ROWS = 200, MOST_CELLS = 64, MOST_POINTS = 24 };

static void add_block(json_t *blocks, const char *type, const char *text)
{
    if (text != NULL && text[strspn(text, " \n")] != '\0')
        json_array_append_new(blocks, json_pack("{s:o}", type, json_from_text(key_of(text))));
}

static void append_item(GString *list, const char *item)
{
    g_string_append(g_string_append(list, list->len > 0 ? ", " : ""), item);
}

static void describe_text(json_t *blocks, const struct text *text)
{
    g_autoptr(GString) whole = g_string_new(NULL);

    for (guint i = 0; i < text->spans->len; i++)
        g_string_append(whole, g_array_index(text->spans, struct span, i).text);
    add_block(blocks, "text", whole->str);
}

static bool column_is_read(const struct table *table, size_t column)
{
    return table->columns[column].title != NULL &&
           (table_rows(table) == 0 || table_at(table, 0, column).type != VALUE_BAR);
}

static json_t *describe_value(struct value value)
{
    return json_from_text(value.type == VALUE_TEXT ? value.text : key_of(value_show(value).text));
}

static void describe_table(json_t *blocks, const struct table *table)
{
    json_t *rows = json_array();
    bool has_heading = table_has_heading(table);

    for (size_t row = !has_heading; row <= MIN(table_rows(table), MOST_ROWS); row++) {
        json_t *cells = json_array();

        for (size_t column = 0; column < table->column_count; column++)
            if (column_is_read(table, column))
                json_array_append_new(cells, describe_value(row == 0 ? value_text(table->columns[column].title)
                                                                     : table_at(table, row - 1, column)));
        json_array_append_new(rows, cells);
    }
    json_array_append_new(blocks, json_pack("{s:o, s:b}", "rows", rows, "has_heading", has_heading));
    if (table_rows(table) > MOST_ROWS)
        add_block(
            blocks, "text",
            shown_format(_("These are the first %d of %s rows."), MOST_ROWS, SHOW_COUNT(table_rows(table)))
                .text);
}

static void describe_matrix(json_t *blocks, const struct grid *grid)
{
    for (size_t row = 0; row < MIN(grid_rows(grid, grid->columns), MOST_CELLS); row++) {
        g_autoptr(GString) line = g_string_new(NULL);
        size_t first = row * grid->columns;

        for (size_t i = first; i < MIN(first + MIN(grid->columns, MOST_CELLS), grid->value_count); i++)
            append_item(line,
                        grid->style == GRID_HEAT ? grid_figure(grid, i).text : SHOW_REAL(grid->values[i]));
        if (grid->row_labels[row] != NULL)
            g_string_prepend(g_string_prepend(line, ": "), grid->row_labels[row]);
        add_block(blocks, "text", line->str);
    }
}

static void describe_grid(json_t *blocks, const struct grid *grid)
{
    if (grid->row_labels != NULL && !grid->is_structure) {
        describe_matrix(blocks, grid);
        return;
    }

    g_autoptr(GString) list = g_string_new(NULL);
    struct shown span = unit_show_span(grid->unit, grid->first, grid->first + MAX(grid->count, 1) - 1);
    size_t filled = 0;
    double sum = 0;

    for (size_t i = 0; i < grid->value_count; i++) {
        if (!(grid->values[i] > 0))
            continue;
        sum += grid->values[i];
        if (++filled <= MOST_CELLS)
            append_item(
                list,
                grid->style == GRID_BITS
                    ? SHOW_INDEX(grid->first + i)
                    : shown_format("%s = %s", SHOW_INDEX(grid->first + i), SHOW_REAL(grid->values[i])).text);
    }

    bool is_listed = grid->per_value == 1 && filled > 0 && filled <= MOST_CELLS;
    g_autofree char *sentence = NULL;

    if (grid->style == GRID_BITS && is_listed)
        sentence = g_strdup_printf(_("Of %s, these are set: %s."), span.text, list->str);
    else if (grid->style == GRID_BITS)
        sentence = g_strdup_printf(_("Of %s, the number that are set is %s."), span.text, SHOW_REAL(sum));
    else if (is_listed)
        sentence = g_strdup_printf(_("Of %s, these are not zero: %s."), span.text, list->str);
    else
        sentence = g_strdup_printf(_("The sum of %s is %s."), span.text, SHOW_REAL(sum));
    add_block(blocks, "text", sentence);
}

static const char *name_of(const struct series *series)
{
    if (series->label != NULL)
        return series->label;
    return series->shape == SHAPE_LINE || series->shape == SHAPE_RULE ? _("a line") : _("points");
}

/* A long series is read at evenly spaced points, with its first and its last. */
static void describe_plot(json_t *blocks, const struct plot *plot)
{
    g_autofree char *opening = g_strdup_printf(_("A chart of %s against %s."), plot->y.title, plot->x.title);

    add_block(blocks, "text", opening);
    for (guint i = 0; i < plot->series->len; i++) {
        const struct series *series = series_at(plot, i);
        g_autoptr(GString) list = g_string_new(NULL);
        guint count = MIN(series->points->len, MOST_POINTS);

        for (guint j = 0; j < count && series->shape != SHAPE_BAND; j++) {
            struct point point =
                point_at(series, (guint)((uint64_t)j * (series->points->len - 1) / MAX(count - 1, 1)));

            bool is_between_counts = plot->x.type == VALUE_COUNT && point.x < 100 && point.x != round(point.x);
            append_item(list,
                        series->shape == SHAPE_RULE
                            ? SHOW_AS(plot->y.type, point.y)
                            : shown_format(_("%s at %s"), SHOW_AS(plot->y.type, point.y),
                                           SHOW_AS(is_between_counts ? VALUE_REAL : plot->x.type, point.x))
                                  .text);
        }
        if (list->len > 0)
            g_string_prepend(g_string_prepend(list, ": "), name_of(series));
        add_block(blocks, "text", list->str);
    }
}

static void describe_code(json_t *blocks, const struct code *code)
{
    g_autoptr(GString) text = g_string_new(NULL), variables = g_string_new(NULL);

    for (guint i = 0; i < code->lines->len; i++) {
        struct code_line line = g_array_index(code->lines, struct code_line, i);

        g_string_append_printf(text, "%s %*s%s\n", (int)i == code->marked ? "→" : " ", 4 * line.depth, "",
                               line.text);
    }
    add_block(blocks, "code", text->str);
    for (guint i = 0; i < code->variables->len; i++)
        append_item(variables, g_array_index(code->variables, const char *, i));
    add_block(blocks, "text", variables->str);
}

/* Each row's boxes and labels are read from left to right. Where the cells have been described already, a row
 * that has only numbers is left out. */
static void describe_rows(json_t *blocks, const struct arrangement *arrangement, bool has_told_cells)
{
    for (int row = 0; row < (int)arrangement->rows->len; row++) {
        g_autoptr(GString) line = g_string_new(NULL);

        for (int column = 0; column < (int)arrangement->columns->len; column++) {
            for (int i = 0; i < (int)arrangement->items->len; i++) {
                const struct item *item = item_at(arrangement, i);

                if (item->row == row && item->column == column && item->text != NULL && item->text[0] != '\0')
                    append_item(line, item->text);
            }
        }
        if (!has_told_cells || line->str[strspn(line->str, "0123456789, ")] != '\0')
            add_block(blocks, "text", line->str);
    }
}

static void describe_drawing(json_t *blocks, const struct drawing *drawing)
{
    add_block(blocks, "text", drawing->progress);
    add_block(blocks, "text", drawing->sentence);
    add_block(blocks, "text", drawing->verdict);
    add_block(blocks, "text", drawing->remark);
    if (drawing->fallback != NULL)
        describe_grid(blocks, drawing->fallback);
    if (drawing->arrangements->len > 0)
        describe_rows(blocks, arrangement_at(drawing, 0), drawing->fallback != NULL);
}

static void describe_widget(json_t *blocks, const struct widget *widget)
{
    switch (widget->type) {
    case WIDGET_TEXT:
        describe_text(blocks, widget->body);
        break;
    case WIDGET_TABLE:
        describe_table(blocks, widget->body);
        break;
    case WIDGET_GRID:
        describe_grid(blocks, widget->body);
        break;
    case WIDGET_PLOT:
        describe_plot(blocks, widget->body);
        break;
    case WIDGET_CODE:
        describe_code(blocks, widget->body);
        break;
    case WIDGET_DRAWING:
        describe_drawing(blocks, widget->body);
        break;
    }
}

json_t *picture_describe(const struct report *picture)
{
    json_t *blocks = json_array();

    for (guint i = 0; i < picture->panels->len; i++) {
        const struct panel *panel = picture->panels->pdata[i];

        add_block(blocks, "heading", panel->title);
        for (guint j = 0; j < panel->widgets->len; j++)
            describe_widget(blocks, panel->widgets->pdata[j]);
    }
    return blocks;
}
