/* Reading one parameter's text as its type, with an error that says what the type wants. */
#pragma once

#include "app/language/params.h"

/* Fills in the value from `spec` and `text`. Choices are rewritten in their proper spelling. */
bool param_read_value(struct param *param, struct error *error);

/* The position of `word` in a NULL-terminated list, ignoring case; the error calls it a `noun`. */
bool choose(const char *word, const char *const *choices, const char *noun, struct place place, uint64_t *index,
            struct error *error);

/* Splits at commas, plain or Chinese. The caller frees the result. */
char **split_at_commas(const char *text);

/* Why a formula could not be evaluated: "overflows 64 bits". */
const char *formula_failure(enum status status);

/* "1920x1080", each from `least` to `most`. */
bool read_size(const char *text, int least, int most, int *width, int *height);
