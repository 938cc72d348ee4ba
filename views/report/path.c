#include "views/report/path.h"

#include "views/report/widgets.h"

static bool read_index(const char *step, size_t count, size_t *index)
{
    guint64 number = 0;
    bool is_index = count > 0 && g_ascii_string_to_unsigned(step, 10, 0, count - 1, &number, NULL);

    *index = (size_t)number;
    return is_index;
}

static bool find_length(char *const *steps, size_t length, struct value *found)
{
    *found = value_count(length);
    return g_strcmp0(steps[0], "length") == 0 && steps[1] == NULL;
}

static bool find_in_value(struct value value, char *const *steps, struct value *found)
{
    size_t index = 0;

    *found = value;
    if (steps[0] == NULL || value.type != VALUE_LIST)
        return steps[0] == NULL;
    if (g_str_equal(steps[0], "last") && value.list.count > 0)
        return find_in_value(value.list.items[value.list.count - 1], steps + 1, found);
    return find_length(steps, value.list.count, found) ||
           (read_index(steps[0], value.list.count, &index) &&
            find_in_value(value.list.items[index], steps + 1, found));
}

static bool find_in_table(const struct table *table, char *const *steps, struct value *found)
{
    size_t row = 0;

    if (find_length(steps, table_rows(table), found))
        return true;
    if (steps[0] == NULL) {
        *found = value_list(NULL, 0);
        return table_rows(table) == 0;
    }
    if (!read_index(steps[0], table_rows(table), &row))
        return false;
    for (size_t column = 0; steps[1] != NULL && column < table->column_count; column++)
        if (g_strcmp0(table->columns[column].id, steps[1]) == 0)
            return find_in_value(table_at(table, row, column), steps + 2, found);
    return false;
}

static bool find_in_objects(const GPtrArray *objects, char *const *steps, struct value *found)
{
    size_t index = 0;

    return find_length(steps, objects->len, found) ||
           (steps[0] != NULL && steps[1] != NULL && read_index(steps[0], objects->len, &index) &&
            report_value_at(objects->pdata[index], steps + 1, found));
}

bool report_value_at(const struct report *report, char *const *steps, struct value *found)
{
    if (report->objects->len > 0 && g_str_equal(steps[0], "objects"))
        return find_in_objects(report->objects, steps + 1, found);
    for (guint i = report->tables->len; i-- > 0;)
        if (g_str_equal(((const struct table *)report->tables->pdata[i])->id, steps[0]))
            return find_in_table(report->tables->pdata[i], steps + 1, found);
    for (guint i = 0; i < report->fields->len; i++)
        if (g_str_equal(g_array_index(report->fields, struct field, i).id, steps[0]))
            return find_in_value(g_array_index(report->fields, struct field, i).value, steps + 1, found);
    return false;
}
