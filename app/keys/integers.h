/* The integers in a file, as people write them: apart by white space, commas or semicolons, perhaps signed,
 * quoted or in brackets, perhaps below a title. */
#pragma once

#include "app/keys/reader.h"
#include "views/report/value.h"

/* Starts zeroed but for `reader` and `comma`. */
struct integer_scanner {
    struct reader *reader;
    enum comma comma;
    struct key rest; /* of the current line */
    bool has_begun;  /* an integer has been read, so no more lines can be a heading */
    uint64_t blank_lines;
    struct {
        uint64_t lines, integers;
        struct shown last;
    } heading;
};

enum read_result integers_next(struct integer_scanner *scanner, int64_t *integer, struct error *error);

/* The fast way through the usual file: takes up to `most` lines that hold nothing but one integer, as long as
 * that plus `bias` is from 0 to limit-1, and stores those sums. It stops at anything else. */
size_t integers_take_plain(struct integer_scanner *scanner, uint64_t bias, uint64_t limit, uint64_t *values,
                           size_t most);
