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

/* The word without full-width letters or a Chinese full stop. The caller frees it. */
char *bare_name(const char *word);
/* As find_choice, but it also takes the bare word, and the choices' names in other languages. `choose` does
 * too. */
bool find_named(const char *word, const char *const *choices, uint64_t *index);
/* The name, in English or the user's language, that `word` may be a misspelling of, or NULL. The caller frees
 * it. */
char *nearest_typed_name(const char *word, const char *const *names);

/* The word is a language's code, the name of one of its locales, or its own name. */
bool choose_language(const char *word, struct place place, size_t *language, struct error *error);

/* Splits at the two dots of a range, for which an input method gives 。。 or ～. The caller frees the parts. */
char **split_range(const char *text);
