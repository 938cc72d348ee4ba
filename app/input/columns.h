/* Finds the header of a table, its delimiter, and the columns that are wanted. */
#pragma once

#include "app/input/cells.h"
#include "app/input/records_private.h"

#define NO_COLUMN SIZE_MAX

struct columns {
    struct cutter cutter;
    size_t value, id;    /* from 0 */
    size_t width;        /* of the header; 0 if there is none */
    GString *first_row;  /* if there is no header: it has been read, and is still to be given out */
    size_t seen, filled; /* the cells of this row so far, and those up to the last that is not empty */
};

/* Reads up to the end of the header, and sets the records' columns, except for the start of their cutter. */
enum read_result columns_find(struct records *records, struct error *error);
void columns_free(struct columns *columns);

/* The delimiter that cuts this row into the most cells. */
char likeliest_delimiter(struct key row);
