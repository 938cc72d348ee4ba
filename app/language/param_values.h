/* Converts the text of one parameter to a value of its type. An error says what the type accepts. */
#pragma once

#include "app/language/param.h"

/* Fills in the value from `spec` and `text`. Choices are rewritten in their proper spelling. */
bool param_read_value(struct param *param, struct error *error);

/* Finds `word` in a NULL-terminated list, ignoring case. `noun`, already translated, is what the error calls
 * it. */
bool choose(const char *word, const char *const *choices, const char *noun, struct place place, uint64_t *index,
            struct error *error);

/* Splits at commas, plain or Chinese. The caller frees the result. */
char **split_at_commas(const char *text);

/* Why a formula could not be evaluated: "overflows 64 bits". */
const char *formula_failure(enum status status);

/* Reads a size such as "1920x1080". Each side must be from `least` to `most`. */
bool read_size(const char *text, int least, int most, int *width, int *height);

/* Finds a word among the choices, in any letter case, and sets no error. */
bool find_choice(const char *word, const char *const *choices, uint64_t *index);
