#include "views/report/columns.h"

size_t table_drawn_rows(const struct table *table)
{
    return MIN(table_rows(table), MAX_DRAWN_ROWS);
}

struct need columns_width(const struct column_needs *columns, int wrapped)
{
    struct need total = {-columns->gap, -columns->gap, false};

    for (size_t i = 0; i < columns->table->column_count; i++) {
        struct need need = columns->needs[i];

        if (columns->table->columns[i].fit == FIT_OPTIONAL)
            need.least = 0;
        else if (columns->table->columns[i].fit == FIT_WRAP)
            need.best = MIN(need.best, wrapped);
        total = need_both(total, need);
    }
    return total;
}

void columns_fit(struct column_needs columns, int width, int widths[MAX_TABLE_COLUMNS])
{
    const struct table *table = columns.table;
    struct need *needs = columns.needs;
    int room = width + columns.gap, wanted = 0;

    for (size_t i = 0; i < table->column_count; i++)
        wanted += table->columns[i].fit == FIT_WRAP ? needs[i].least : needs[i].best;
    for (size_t i = table->column_count; i-- > 0 && wanted > room;) {
        if (table->columns[i].fit == FIT_OPTIONAL) {
            wanted -= needs[i].best;
            needs[i] = (struct need){0};
        }
    }
    for (size_t i = 0; i < table->column_count && wanted <= room; i++)
        if (table->columns[i].fit != FIT_WRAP)
            needs[i].least = needs[i].best;
    layout_share(needs, table->column_count, room, widths);
}
