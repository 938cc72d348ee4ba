/* Shingling: a text becomes the set of its runs of N consecutive units.
 *
 * Two texts that share most of their runs say mostly the same thing in the same order. What counts as a unit
 * decides what "similar" means: Chinese has no spaces, so splitting at spaces makes each sentence one unit that
 * matches nothing. (Broder, Compression and Complexity of Sequences 1997)
 *
 * The units are first written out again, evenly spaced. Each shingle is then a slice of that one string. */
#pragma once

#include "core/base/key.h"
#include "core/base/status.h"

#include <stdint.h>

enum shingle_unit {
    SHINGLE_WORD,  /* as SHINGLE_SPACE, but each Han or kana character is a word */
    SHINGLE_SPACE, /* what lies between white space */
    SHINGLE_CHAR,
    SHINGLE_NONE, /* the text is a list of elements, each ended by ELEMENT_END */
};

/* A byte that UTF-8 never uses. In prose it ends a passage, which no shingle runs past. */
#define ELEMENT_END '\xff'

/* The most memory that shingles_cut takes for each byte of a text, with two copies of the text. */
enum { SHINGLING_BYTES_PER_BYTE = 4 + 2 * sizeof(struct key) };

struct shingling {
    enum shingle_unit unit;
    size_t width;
};

/* Start with a zeroed struct. Each call of shingles_cut replaces its contents and reuses its memory. */
struct shingles {
    char *text;
    size_t length;
    struct key *units; /* slices of `text` */
    size_t unit_count;
    struct key *items; /* the shingles in the order of the text, repeats included */
    size_t count;
    size_t capacity; /* the arrays can take any text shorter than this */
};

/* Each passage of `text` is valid UTF-8. A passage of fewer than `width` units gives one shingle, and an empty
 * text gives none. */
enum status shingles_cut(struct shingles *shingles, struct key text, struct shingling shingling);
void shingles_destroy(struct shingles *shingles);

/* Tuning. */

/* Appends the ASCII words at the start of the text, for as long as one space or line end follows each. It may
 * stop sooner. Returns how many bytes it took. It is in shingle_batches.c. */
size_t shingles_take_plain_words(struct shingles *shingles, struct key text, bool after_space);
