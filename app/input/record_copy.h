/* Writes some of a file's records to another, as they were: with the header, and in the same encoding. */
#pragma once

#include "app/input/output.h"
#include "app/input/records.h"

struct record_copy;

/* The output is borrowed. If `path` ends in .gz, the copy is compressed. `encoding` is NULL for UTF-8. */
struct record_copy *record_copy_new(struct output *output, const char *path, const char *encoding);
void record_copy_free(struct record_copy *copy);

/* For a header, for whatever follows the last record, and for a line of one's own. */
bool record_copy_text(struct record_copy *copy, struct key text, struct error *error);
/* `gap` goes before the record, unless it is the first in the copy. In a JSON array, that holds the comma. */
bool record_copy_add(struct record_copy *copy, struct key gap, struct key record, struct error *error);
/* Ends the last line, if it has no end, before the records of another file. */
bool record_copy_end_line(struct record_copy *copy, struct error *error);
bool record_copy_finish(struct record_copy *copy, struct error *error);
