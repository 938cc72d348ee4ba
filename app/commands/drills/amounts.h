/* Reading an amount as people write it. */
#pragma once

#include "app/commands/drills/drill.h"

struct amount {
    double value;
    double binary; /* the same with KB, MB, GB or TB read as a power of 1,024; otherwise it equals `value` */
    bool is_in_bits, is_size, is_percentage;
    bool may_be_billions; /* its unit is a lone B */
    bool has_unit;        /* or at least a prefix such as G */
    bool may_be_bits;     /* its unit has a small b, as in Gb */
    bool is_in_words;     /* some words lead up to it */
};

/* Finds the one amount in an answer such as "512 MiB", "about 4 billion bits", "1/11", "680 requests a second"
 * or "2^32 / 8 = 512 MiB". Of several, it takes the one that has a unit of the kind asked for, or else the one
 * that the question does not give. It fails if there is none, or if the answer hedges. */
bool amount_read(const char *text, const char *question, enum unit asked, struct amount *amount);
