/* Fits a table's columns to a width, in whatever units the renderer measures. */
#pragma once

#include "views/report/layout.h"

/* What each column needs, with the `gap` after it. A column that is not drawn needs nothing. */
struct column_needs {
    const struct table *table;
    int gap;
    struct need needs[MAX_TABLE_COLUMNS];
};

/* The rest of a long table is only counted. */
enum { MAX_DRAWN_ROWS = 200 };
size_t table_drawn_rows(const struct table *table);

/* A column that wraps asks for no more than `wrapped`. */
struct need columns_width(const struct column_needs *columns, int wrapped);

/* Widths include the gap. An optional column is kept only if the others can be complete beside it. */
void columns_fit(struct column_needs columns, int width, int widths[MAX_TABLE_COLUMNS]);
