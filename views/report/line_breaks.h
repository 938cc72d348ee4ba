/* Where a line of text may break. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A line breaks after a space, and beside a wide character. A bracket, a comma or a full stop stays with the
 * character that it belongs to. */
bool may_break_between(gunichar before, gunichar after);
