/* The integers in a file, as people write them: apart by white space, commas or semicolons, perhaps signed,
 * quoted or in brackets, perhaps below a title. */
#pragma once

#include "app/keys/reader.h"

/* Starts zeroed but for `reader` and `comma`. */
struct integer_scanner {
    struct reader *reader;
    enum comma comma;
    struct key rest; /* of the current line */
    bool has_begun;  /* an integer has been read, so no more lines can be a heading */
    uint64_t heading_lines, blank_lines;
};

enum read_result integers_next(struct integer_scanner *scanner, int64_t *integer, struct error *error);
