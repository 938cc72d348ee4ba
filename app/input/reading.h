/* The parameters that say how a file is read: from a command, and back into saved work. */
#pragma once

#include "app/input/reader.h"
#include "app/language/params.h"

/* The choices of format= and of sep=. */
extern const char *const FORMAT_NAMES[], *const SEPARATOR_NAMES[];

/* `is_restoring` is for a line of saved work. The reading must be destroyed even on error. */
bool reading_from_params(struct reading *reading, const Params *params, const char *path, bool is_restoring,
                         struct error *error);
void reading_destroy(struct reading *reading);

void reading_append_params(GString *line, const struct reading *reading);

/* Fails unless `field` is a name or a number from 1. `id` may be NULL. */
bool field_check(const char *field, const char *id, struct place place, struct error *error);

/* Whether the field is given by its name, and not by its number. It may be NULL. */
bool field_is_name(const char *field);
