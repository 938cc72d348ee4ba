/* Objects side by side, as a table and as bars. */
#pragma once

#include "views/report/widgets.h"

/* Whatever is unknown is NaN. */
struct rival {
    const char *name, *kind;
    uint64_t n, bytes;
    double rate, theory;
    double member_lines, stranger_lines; /* cache lines that one query reads */
    double nanoseconds;                  /* for a stranger's query, in batches */
};

/* Also the data: `objects`. */
void view_rivals(struct report *report, const struct rival *rivals, size_t count);
