#include "views/data.h"

static struct table *headed(struct report *owner, const struct value *names, size_t count)
{
    struct table *table = table_new(owner, NULL, (const struct column[MAX_TABLE_COLUMNS]){{0}}, count);

    table_add_row(table, names, count);
    return table;
}

static struct table *table_data(struct report *owner, const struct table *source)
{
    struct value row[MAX_TABLE_COLUMNS];
    size_t kept[MAX_TABLE_COLUMNS], count = 0;

    for (size_t column = 0; column < source->column_count; column++) {
        const char *name = source->id != NULL ? source->columns[column].id : source->columns[column].title;

        if (name != NULL && (table_rows(source) == 0 || table_at(source, 0, column).type != VALUE_BAR)) {
            kept[count] = column;
            row[count++] = value_text(name);
        }
    }

    struct table *table = headed(owner, row, count);

    for (size_t i = 0; i < table_rows(source); i++) {
        for (size_t j = 0; j < count; j++)
            row[j] = table_at(source, i, kept[j]);
        table_add_row(table, row, count);
    }
    return table;
}

static struct table *grid_data(struct report *owner, const struct grid *grid)
{
    bool is_matrix = grid->row_labels != NULL && !grid->is_structure;
    struct table *table = headed(owner, LIST_OF(struct value, value_text(is_matrix ? "row" : "first_cell"),
                                                value_text(is_matrix ? "column" : "cells"),
                                                value_text(is_matrix ? "value" : "sum")));

    for (size_t i = 0; i < grid->value_count; i++) {
        const char *column =
            is_matrix && grid->column_labels != NULL ? grid->column_labels[i % grid->columns] : "";

        if (is_matrix)
            TABLE_ROW(table, value_text(grid->row_labels[i / grid->columns]),
                      column[0] != '\0' ? value_text(column) : value_index(i % grid->columns),
                      value_real(grid->values[i]));
        else
            TABLE_ROW(table, value_index(grid->first + i * grid->per_value),
                      value_count(MIN(grid->per_value, grid->count - i * grid->per_value)),
                      value_of(VALUE_COUNT, grid->values[i]));
    }
    return table;
}

static struct table *plot_data(struct report *owner, const struct plot *plot)
{
    struct table *table =
        headed(owner, LIST_OF(struct value, value_text("series"), value_text(plot->x.title),
                              value_text(plot->y.title), value_text("low"), value_text("high")));

    for (guint i = 0; i < plot->series->len; i++) {
        const struct series *series = series_at(plot, i);

        for (guint j = 0; j < series->points->len; j++) {
            struct point point = point_at(series, j);

            TABLE_ROW(table, series->label != NULL ? value_text(series->label) : value_count(i + 1),
                      value_real(point.x), value_real(point.y), value_real(point.low), value_real(point.high));
        }
    }
    return table;
}

static struct table *field_data(struct report *owner, const struct report *picture)
{
    struct table *table = headed(owner, LIST_OF(struct value, value_text("name"), value_text("value")));

    for (guint i = 0; i < picture->fields->len; i++) {
        struct field field = g_array_index(picture->fields, struct field, i);

        for (size_t j = 0; j < (field.value.type == VALUE_LIST ? field.value.list.count : 1); j++)
            TABLE_ROW(table, value_text(field.id),
                      field.value.type == VALUE_LIST ? field.value.list.items[j] : field.value);
    }
    return table;
}

const struct table *picture_data(const struct report *picture, struct report *owner)
{
    const struct widget *best = NULL;
    unsigned rank = G_MAXUINT;

    if (picture->tables->len > 0)
        return table_data(owner, picture->tables->pdata[0]);
    for (guint i = 0; i < picture->panels->len; i++) {
        const struct panel *panel = picture->panels->pdata[i];

        for (guint j = 0; j < panel->widgets->len && panel->rank < rank; j++) {
            const struct widget *widget = panel->widgets->pdata[j];

            if (widget->type == WIDGET_GRID || widget->type == WIDGET_PLOT ||
                (widget->type == WIDGET_TABLE && table_has_heading(widget->body))) {
                best = widget;
                rank = panel->rank;
            }
        }
    }
    if (best == NULL)
        return field_data(owner, picture);
    return best->type == WIDGET_GRID   ? grid_data(owner, best->body)
           : best->type == WIDGET_PLOT ? plot_data(owner, best->body)
                                       : table_data(owner, best->body);
}
