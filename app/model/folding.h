/* Makes different spellings of one text equal. Every text here is valid UTF-8, apart from any ELEMENT_END. */
#pragma once

#include "core/base/key.h"

#include <glib.h>

void append_lower_case(GString *lowered, struct key text);

/* The text in Unicode's form NFKC, with its case folded. The caller frees it. */
GString *fold(struct key text);

/* These look only at the start of the text. The first is true if `fold` would change a letter or a digit,
 * beyond putting it in lower case. The second is true for Thai and the like, but not for Chinese, which has its
 * own rule. */
bool has_other_spellings(struct key text);
bool has_unspaced_script(struct key text);
