/* Reading an amount as people write it. */
#pragma once

#include "app/commands/drills/drill.h"

struct amount {
    double value;
    double binary; /* the same with KB, MB, GB or TB read as a power of 1,024; otherwise it equals `value` */
    bool is_in_bits, is_size, is_percentage;
    bool has_unit;    /* or at least a prefix such as G */
    bool may_be_bits; /* its unit has a small b, as in Gb */
    bool is_in_words; /* some words lead up to it */
};

/* Finds the one amount in an answer such as "512 MiB", "about 4 billion bits", "1/11", "680 requests a second"
 * or "2^32 / 8 = 512 MiB". Of several, it takes the one that has a unit of the kind asked for, or else the one
 * that the question does not give. It fails if there is none, or if the answer hedges. */
bool amount_read(const char *text, const char *question, enum unit asked, struct amount *amount);

/* Whether it offers several answers, denies one, or gives only a bound. */
bool answer_hedges(const char *text);

/* The text in plain, lower-case characters, so that full-width digits and letters are the usual ones. A raised
 * number becomes a power. The caller frees it. */
char *answer_normalise(const char *text);

/* These compile each pattern only once, so it must be a literal. The first takes over `text`. */
char *answer_replace(char *text, const char *pattern, const char *replacement);
bool answer_matches(const char *text, const char *pattern);
