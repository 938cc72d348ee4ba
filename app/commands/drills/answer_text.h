/* Bringing an answer, as people write it, to one spelling. The caller frees each string that is returned. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The text in plain, lower-case characters, so that full-width digits and letters are the usual ones. A raised
 * number becomes a power. */
char *answer_normalise(const char *text);

/* The same without its working, asides and reasons, and with its numbers as digits and arithmetic. */
char *answer_result(const char *text);

/* Whether it offers several answers, denies one, or gives only a bound. */
bool answer_hedges(const char *text);

/* These compile each pattern only once, so it must be a literal. answer_replace takes over `text`. */
const GRegex *answer_pattern(const char *pattern);
char *answer_replace(char *text, const char *pattern, const char *replacement);
bool answer_matches(const char *text, const char *pattern);
