/* Commands write all their files through this module. A file is replaced completely or not at all. If the old
 * file is precious (see backups.h) and its contents would change, a backup is kept beside it. */
#pragma once

#include "app/base/task.h"
#include "views/report/value.h"

struct output;

enum backup_rule { BACKUP_IF_PRECIOUS, BACKUP_UNLESS_SAVED_WORK, BACKUP_ALWAYS };

/* "-" is standard output. `report`, which may be NULL, is told of any backup. NULL on error. */
struct output *output_open(const char *path, struct place place, struct task *task, struct report *report,
                           struct error *error);
/* The default rule is BACKUP_IF_PRECIOUS. */
void output_set_backup(struct output *output, enum backup_rule rule);
bool output_write(struct output *output, const void *bytes, size_t length, struct error *error);
bool output_line(struct output *output, struct key line, struct error *error);

/* A line of TSV. Tabs and line ends in text are spelled out, and text that a spreadsheet would take for a
 * formula, or for the start of a quotation, gets an apostrophe before it. */
bool output_row(struct output *output, const struct value *values, size_t count, struct error *error);

/* The same as a line of CSV. */
bool output_csv_row(struct output *output, const struct value *values, size_t count, struct error *error);

/* Finishes and frees the output, which may be NULL. If `ok` is false, or if finishing fails, the old file stays
 * as it was. Returns whether everything succeeded. */
bool output_close(struct output *output, bool ok, struct error *error);
