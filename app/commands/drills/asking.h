/* A question as data and as a picture. */
#pragma once

#include "app/commands/drills/round.h"

/* Adds the fields `name` and `seed`. */
void report_drill(struct report *report, const struct round *round);

/* Adds a question's text as `id`, and its type and choices, with its answer and working if `has_key`. The ids
 * of those start with `prefix`. */
void report_question(struct report *report, const struct question *question, const char *id, const char *prefix,
                     bool has_key);

/* Draws the open question, with its choices or its picture. */
void panel_question(struct report *report, struct round *round);

/* The fields and the panel together. */
void ask_open_question(struct call *call, struct round *round);
