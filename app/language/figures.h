/* The live figures of a lecture: {{path}} is a field of a report, and {{= formula}} computes over such fields.
 */
#pragma once

#include "app/base/error.h"
#include "views/report/page.h"

/* Returns a copy of the pieces, in which each figure has its value and each formula is parsed. It lives as long
 * as `owner`. A field is looked for in each of `sources`, from the last to the first. With NULL for those,
 * every field counts as 1, so that only the spelling is checked. On failure it returns NULL, and the error has
 * only a line. */
GArray *figures_fill(struct report *owner, const GArray *pieces, const GPtrArray *sources, struct error *error);

/* These three are for drills. They take `sources` in the same way, and their errors have no line. */

/* Computes a formula. If it is only a field's path, the value is that field's, and may be a list. */
bool figures_compute(const char *formula, const GPtrArray *sources, struct value *value, struct error *error);

/* Returns the text with its figures filled in, or NULL. A short decimal keeps all of its digits. In a command,
 * numbers and lists have no commas. */
const char *figures_spell(struct report *owner, const char *text, bool is_command, const GPtrArray *sources,
                          struct error *error);

/* NaN if the value is no number. */
double figure_number(struct value value);

bool pieces_have_figures(const GArray *pieces);
