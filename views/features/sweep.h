/* The picture of a sweep. For one parameter, it plots the measured points over the theory's curve. For two, it
 * draws one heat map of the measurements and one of the theory. A named parameter gets bars, or with a second
 * parameter a curve for each choice. */
#pragma once

#include "views/report/widgets.h"

/* Each curve needs a colour of its own. */
enum { MOST_CURVES = 5 };

struct sweep_axis {
    const char *name;
    enum value_type type;
    double *values; /* ascending */
    size_t count;
    const char **choices; /* of a named parameter, which has no `values`; else NULL */
};

/* Whatever is unknown is NaN. */
struct sweep_point {
    double measured, low, high;             /* with its 95% interval */
    double least, most;                     /* over the trials */
    double theory, theory_low, theory_high; /* with the range in which 95% of trials should fall */
};

struct sweep {
    struct sweep_axis x, y;     /* y has one value and no name, unless two are swept; then only y has choices */
    struct sweep_point *points; /* for each y, each x */
    const char *quantity, *quantity_id; /* for the reader, and in English for scripts */
    enum value_type type;
    const char *setting; /* what was held fixed */
    unsigned trials;
    bool has_best; /* the minimum is a real optimum, and not just the end of the range */
};

/* Also adds `points` to the data, and `best` if there is an optimum. */
void view_sweep(struct report *report, const struct sweep *sweep);
