/* Cuts a terminal's bytes into whole characters, escape sequences and pastes. Readline garbles a character that
 * comes in pieces, and types junk for a sequence that it does not know. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum stroke_type { STROKE_NONE, STROKE_CHARACTER, STROKE_SEQUENCE, STROKE_PASTE };

/* Takes the first whole stroke off `pending`, into `stroke`; of a paste, just the text. STROKE_NONE means that
 * what is pending is not whole yet. With `is_late`, no more is coming, and a part is taken as it is. */
enum stroke_type keyboard_take(GString *pending, bool is_late, GString *stroke);

/* How many milliseconds to wait for the rest of what is pending. */
int keyboard_patience(const GString *pending);
