/* Cuts a row into cells: at a delimiter, by libcsv, or at white space. */
#pragma once

#include "core/base/key.h"

#include <csv.h>
#include <glib.h>

/* As delimiters: any run of white space, and none at all, for a file of one column. */
enum { AT_SPACES = ' ', AT_NOTHING = '\x1f' };

enum row_state { ROW_ENDED, ROW_OPEN, ROW_INVALID };

struct cutter {
    struct csv_parser parser;
    char delimiter;
    bool has_no_quoting;
    enum row_state state; /* open while a quoted cell goes on past the end of a line */
    void (*take)(void *context, struct key cell);
    void *context;
};

/* Given the cutter's first two settings, `take` and `context`, fills in the rest. */
void cutter_start(struct cutter *cutter, bool keeps_spaces);
void cutter_destroy(struct cutter *cutter);
/* The line is valid UTF-8, without its end. */
enum row_state cutter_feed(struct cutter *cutter, struct key line);

/* Returns the cells of one row as strings, and the caller frees the array. */
GPtrArray *cut_row(struct key row, char delimiter, enum row_state *state);
