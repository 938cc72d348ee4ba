/* What a line `draw` draws. */
#pragma once

#include "app/base/error.h"
#include "core/base/random.h"
#include "views/report/report.h"

/* `text` is some words to pick one from, or "A..B", "A..B by STEP" or "N of A..B". The value lives as long as
 * `owner`. */
bool draw_value(const char *text, struct random *random, struct report *owner, struct value *value,
                struct error *error);

/* A count if the number is one, and otherwise a real. */
struct value value_of_number(double number);
