/* The capability of a kind that summarises each document as a short signature, and compares those.
 *
 * The kind is only the signer. The documents and their signatures are kept in the object's corpus. In every
 * function here, `state` is the kind's own struct. */
#pragma once

#include "app/base/task.h"
#include "app/language/params.h"
#include "core/similarity/lsh.h"
#include "core/similarity/shingle.h"
#include "core/statistics/interval.h"

enum { MOST_SLOTS = 1 << 16 };

/* What a signer takes, and what it gives. */
struct signing_rules {
    struct shingling shingling;
    bool lower;          /* texts are put in lower case first */
    bool folds;          /* texts are normalised and their case is folded, which does all that `lower` does */
    bool takes_integers; /* the elements must go through `read_integers` */
    size_t slots;        /* the length of a signature, in 64-bit words */
    bool counts_repeats; /* a shingle weighs as much as the times that it occurs, and not 1 */
};

/* Two documents as vectors of their shingles' weights: the dot product of each with itself, and with the other.
 * With weights of 1, those are the sizes of two sets and of their intersection. */
struct dot_products {
    double first, second, shared;
};

struct similarity_theory {
    const char *symbol, *error_formula; /* for the reader: "J", and the standard error of its estimate */
    /* The variance of the estimate, and the range in which 95% of estimates fall. */
    double (*variance)(const Params *params, double similarity);
    struct interval (*likely_range)(const Params *params, double similarity);
    /* The chance that a pair shares at least one band. */
    double (*candidate_chance)(struct banding banding, double similarity);
    /* Optional: the theory fails for a text of fewer words or characters than this, and `bias` says how. */
    size_t least_units;
    const char *bias;
};

struct similarity {
    struct signing_rules (*rules)(const Params *params);
    /* Rewrites typed elements, such as "{0," and "3}", as plain integers that the signer can take. */
    bool (*read_integers)(const void *state, GString *elements, struct error *error);

    /* It fails only if the task is stopped. */
    bool (*sign)(const void *state, const struct shingles *shingles, uint64_t *signature, struct task *task,
                 struct error *error);
    /* Optional: gives the signature of the union of two sets. */
    void (*unite)(const void *state, const uint64_t *first, const uint64_t *second, uint64_t *signature);
    /* Optional: a slot's value as `dump` writes it. */
    uint64_t (*export_slot)(const void *state, uint64_t slot);

    double (*estimate)(const void *state, const uint64_t *first, const uint64_t *second);
    /* The similarity that is being estimated. It is NaN if both sets are empty. */
    double (*exact)(struct dot_products products);
    /* The number of independent parts in a signature. */
    uint64_t (*trials)(const void *state);

    /* Unless the kind has HAS_DISTANCE, it finds pairs by bands. */
    /* The bands that these parameters ask for. With 0 bands, they are tuned for each search. */
    struct banding (*band)(const Params *params);
    struct similarity_theory theory;

    /* With HAS_DISTANCE: the parts in which two signatures differ, and a key for each of a signature's blocks.
     */
    unsigned (*distance)(const void *state, const uint64_t *first, const uint64_t *second);
    void (*cut)(const void *state, const uint64_t *signature, unsigned blocks, uint64_t *keys);
};
