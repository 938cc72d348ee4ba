/* Reading an amount as people write it. */
#pragma once

#include <stdbool.h>

struct amount {
    double value;
    double binary; /* the same with KB, MB, GB or TB read as a power of 1,024; otherwise it equals `value` */
    bool is_in_bits, is_size;
};

/* Reads amounts such as "512 MiB", "4 billion bits", "about 3.7%", "1/11" and "2^32 / 8 = 512 MiB". */
bool amount_read(const char *text, struct amount *amount);

/* The text in plain, lower-case characters, so that full-width digits and letters are the usual ones. A raised
 * number becomes a power. The caller frees it. */
char *answer_normalise(const char *text);
