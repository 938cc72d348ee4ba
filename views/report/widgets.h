/* The five widgets, and the calls with which views build them. */
#pragma once

#include "views/report/report.h"
#include "views/report/units.h"

/* Text: prose that wraps. A newline starts a new line. */

struct span {
    enum role role;
    const char *text;
    bool is_unbroken; /* a line may not break inside it, unless it is longer than a whole line */
};

struct text {
    struct report *report;
    GArray *spans;
    bool optional;      /* a remark, left out when there is no room for all of it */
    unsigned max_lines; /* it is cut after this many lines, or sooner if room is short; 0 for no limit */
};

struct text *panel_text(struct panel *panel);
G_GNUC_PRINTF(3, 4) struct text *text_add(struct text *text, enum role role, const char *format, ...);

/* The same, starting on a new line. */
G_GNUC_PRINTF(3, 4) void text_add_line(struct text *text, enum role role, const char *format, ...);

/* Adds one sentence in which some arguments stand out: those wrapped in highlighted() get ROLE_CURRENT. The
 * sentence stays one message, so a translator can move them. */
G_GNUC_PRINTF(3, 4) void text_add_with_highlights(struct text *text, enum role role, const char *format, ...);
const char *highlighted(struct report *report, const char *argument);

/* Adds an item of a list, which is kept on one line, and the space after it. */
void text_add_item(struct text *text, struct value item);

/* Adds faint text that is left out when the panel has no room for it. */
G_GNUC_PRINTF(2, 3) void panel_remark(struct panel *panel, const char *format, ...);

/* Table: rows of typed values. With an id it is also data, a list of records. */

enum { MAX_TABLE_COLUMNS = 16 };

/* What happens to a column when the table is too wide. */
enum fit {
    FIT_WHOLE,    /* it stays, and its long text may be cut */
    FIT_OPTIONAL, /* it is left out */
    FIT_WRAP,     /* its text continues on the next line */
};

struct column {
    const char *id;    /* NULL if it is only drawn */
    const char *title; /* NULL if it is only data; "" for no heading */
    enum fit fit;
};

struct table {
    struct report *report;
    const char *id;
    struct column *columns;
    size_t column_count;
    GArray *values;         /* row after row */
    bool sideways;          /* each row is drawn as a column; see deck.h */
    bool all_rows;          /* if not all its rows fit, the whole panel is dropped */
    uint64_t rows_left_out; /* beyond those that it holds; they count among the "more" */
};

struct table *table_new(struct report *report, const char *id, const struct column *columns, size_t count);
struct table *panel_table(struct panel *panel, struct table *table);

void table_add_row(struct table *table, const struct value *values, size_t count);
size_t table_rows(const struct table *table);
struct value table_at(const struct table *table, size_t row, size_t column);

bool widget_is_sideways(const struct widget *widget);
bool table_has_heading(const struct table *table);
bool table_column_is_numeric(const struct table *table, size_t column);

#define LIST_OF(type, ...) (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}) / sizeof(type)
#define TABLE(report, id, ...) table_new(report, id, LIST_OF(struct column, __VA_ARGS__))
#define TABLE_ROW(table, ...) table_add_row(table, LIST_OF(struct value, __VA_ARGS__))

/* A table of label, value and remark. A fact with an id is also a field of the data. */
struct table *panel_facts(struct panel *panel);
void table_fact(struct table *facts, const char *id, const char *label, struct value value, const char *remark);

/* Grid: numbered cells, some of which carry a mark. */

enum grid_style {
    GRID_BITS,   /* set or clear */
    GRID_DIGITS, /* small whole numbers */
    GRID_HEAT,   /* a heat map of real numbers */
};

struct mark {
    uint64_t cell;
    enum role role;
    char label[8];
};

struct legend_entry {
    const char *symbol, *meaning;
    enum role role;
    bool is_mark; /* it is still shown when the cells are merged into a density map */
};

struct grid {
    struct report *report;
    enum grid_style style;
    enum cell_unit unit;   /* what one cell is; set it with grid_set_unit */
    const char *noun;      /* the name of that unit; for a heat map, the caption of its colour scale */
    uint64_t first, count; /* the cells in view */
    uint64_t per_value;    /* a power of two: each value is the sum of this many cells */
    double *values;        /* with fixed columns, NaN leaves a cell out */
    size_t value_count;
    size_t columns;                           /* 0 leaves it to the renderer */
    const char **row_labels, **column_labels; /* with fixed columns, in place of cell numbers */
    bool is_structure; /* its cells are the object's own: arrows end on them, and it can be zoomed */
    bool descending;   /* columns count down, as the bits of a word are written */
    bool is_strip;     /* small and dense, with no heading: a part of a larger picture */
    double hottest;    /* the top of the colour scale; 0 for the largest value in view */
    double saturated;  /* the value at which a counter saturates; 0 for none */
    enum value_type heat_type;
    bool logarithmic;
    GArray *marks, *legend;
};

/* A grid of `count` cells from `first`, whose values are zero and are for the view to fill. */
struct grid *panel_grid(struct panel *panel, enum grid_style style, uint64_t first, uint64_t count,
                        uint64_t per_value);

void grid_set_unit(struct grid *grid, enum cell_unit unit);

/* Fixes the grid's columns, and makes room for a label on each row, which the view fills in. */
void grid_set_columns(struct grid *grid, size_t columns);
size_t grid_rows(const struct grid *grid, size_t columns);

/* The number and the heading of a column, when the grid is drawn `columns` wide. */
size_t grid_column_number(const struct grid *grid, size_t column, size_t columns);
struct shown grid_column_label(const struct grid *grid, size_t column, size_t columns);

/* Value i of a heat map, as text. */
struct shown grid_figure(const struct grid *grid, size_t i);

/* A later mark on a cell hides an earlier one. A mark out of view is ignored. */
void grid_mark(struct grid *grid, uint64_t cell, enum role role, const char *label);
/* `symbol` is written as a terminal shows it: "■" and "·" are cells, and "[x]" is a mark with the label x. */
void grid_legend(struct grid *grid, const char *symbol, enum role role, const char *meaning);

/* Plot: series over two axes. */

struct axis {
    const char *title;
    enum value_type type;
    double low, high;
    bool logarithmic;
};

enum shape {
    SHAPE_BAND, /* from each point's low to its high */
    SHAPE_BARS,
    SHAPE_RULE, /* a horizontal line, at the y of its one point */
    SHAPE_LINE,
    SHAPE_POINTS, /* with whiskers, where low < high */
    SHAPE_FOCUS,  /* the point to look at */
    SHAPE_RUG,    /* a labelled strip under the chart, which shows that y things lie at each x */
};

struct point {
    double x, y, low, high;
};

struct series {
    enum shape shape;
    enum role role;
    const char *label; /* for the legend, or NULL */
    GArray *points;
    const char *id; /* unique in its plot; a series moves from where the one with its id was before */
};

struct plot {
    struct report *report;
    struct axis x, y;
    GArray *series; /* of struct series *, drawn in order */

    /* If this is set, x goes once around a circle, and a renderer may draw it as one. The first series must
     * then be points in order of x. The arc that ends at each point belongs to the node whose number is the
     * point's y. */
    bool is_circular;
};

struct plot *panel_plot(struct panel *panel, struct axis x, struct axis y);
/* If `id` is taken, the series gets "id_2", "id_3" and so on. */
struct series *plot_add_series(struct plot *plot, const char *id, enum shape shape, enum role role,
                               const char *label);

/* The same, with an id made from the shape and the role. */
struct series *plot_series(struct plot *plot, enum shape shape, enum role role, const char *label);

const struct series *series_at(const struct plot *plot, guint i);

/* Returns NULL if no series has that id. */
const struct series *plot_find_series(const struct plot *plot, const char *id);

/* The number of SHAPE_RUG series. They must be added after all other series. */
int plot_rugs(const struct plot *plot);

/* A point whose y is not finite is left out. */
void series_add(struct series *series, double x, double y);
void series_add_range(struct series *series, double x, double y, double low, double high);
struct point point_at(const struct series *series, guint i);
