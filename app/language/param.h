/* One parameter of a command or a kind, and its spec. The spec is used for parsing, completion, help, `set` and
 * `sweep`. */
#pragma once

#include "app/language/lexer.h"
#include "core/hashing/formula.h"
#include "views/report/value.h"

enum param_type {
    PARAM_COUNT,    /* a whole number from `least` to `most` */
    PARAM_BITS,     /* a count of bits: a size in bytes is multiplied by eight */
    PARAM_SEED,     /* any 64-bit number */
    PARAM_FRACTION, /* above 0 and below 1; 1 too if `most` is 1 */
    PARAM_FLAG,
    PARAM_CHOICE,
    PARAM_CHOICES, /* one or more, separated by commas */
    PARAM_NUMBERS, /* 64-bit numbers, separated by commas */
    PARAM_RANGE,   /* A..B */
    PARAM_SHINGLE, /* word:2 */
    PARAM_FORMULA, /* may be given again, for a list */
    PARAM_TEXT,
    PARAM_PATH,
};

/* A list of specs ends with one whose name is NULL. */
struct param_spec {
    const char *name;
    enum param_type type;
    const char *fallback; /* the default, as it would be typed; NULL for none */
    const char *help;
    uint64_t least, most;
    const char *const *choices;
    uint64_t multiple; /* a count must be a multiple of this, if it is not 0 */
    bool counts_bytes;
    bool is_advisory; /* it guides a plan or a search, so two objects that differ only in it still hash alike */
    const char *const *choice_titles; /* optional: each choice as a textbook names it */
    bool takes_zero;                  /* a fraction may be 0 */
    bool takes_halves;                /* a count may be 0.5, 1.5 and so on */
    bool takes_all;                   /* a count may be "all", which stands for the most */
    bool repeats;                     /* a list of numbers may be given again, as a formula may */
};

/* Where a value came from: the spec's default, an earlier command, or the command that is running now. */
enum origin { ORIGIN_DEFAULT, ORIGIN_KEPT, ORIGIN_TYPED };

struct param {
    const struct param_spec *spec;
    enum origin origin;
    struct place place;
    char *text;     /* repeats are joined by "; " */
    uint64_t whole; /* a count, seed, flag or choice; a shingle's unit */
    uint64_t width; /* the width of a shingle */
    double real;    /* the value of any parameter that is a single number */
    int64_t first, last;
    GArray *list; /* of uint64_t, or of struct formula */
};
