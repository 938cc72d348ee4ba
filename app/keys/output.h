/* Bulk output. A file is replaced whole or not at all. */
#pragma once

#include "app/error.h"
#include "core/key.h"

struct output;

/* "-" is standard output. NULL on error. */
struct output *output_open(const char *path, struct place place, struct error *error);
bool output_write(struct output *output, const void *bytes, size_t length, struct error *error);
bool output_line(struct output *output, struct key line, struct error *error);

/* Frees the output, which may be NULL. Unless `ok`, or if finishing fails, an older file stays as it was.
 * Returns whether all went well. */
bool output_close(struct output *output, bool ok, struct error *error);
