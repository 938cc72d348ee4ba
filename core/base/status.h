/* How a call into core ended.
 *
 * A structure whose `_init` fails may hold some memory, so the caller must still destroy it. */
#pragma once

enum status {
    STATUS_OK,
    STATUS_NO_MEMORY,
    STATUS_STOPPED,         /* see cancel.h */
    STATUS_FULL,            /* a table or a cuckoo filter has no room for the key */
    STATUS_TOO_MANY_COPIES, /* of one key, in a cuckoo filter */
    STATUS_MALFORMED,       /* bytes that are not in the format that is being read */
    STATUS_SYNTAX,          /* this and the rest come from formulas */
    STATUS_TOO_COMPLEX,
    STATUS_OVERFLOW,
    STATUS_DIVISION_BY_ZERO,
    STATUS_NEGATIVE_POWER,
};
