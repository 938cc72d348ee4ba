/* An object is a recipe: a kind, parameters, and the operations done to it. The live structure is only a cache
 * of that, so undo, `set` and `sweep` are all replay.
 *
 * Operations name sources of keys, not keys. Each points to the one before and never changes, so every earlier
 * recipe is still there, sharing its tail with the later ones. */
#pragma once

#include "app/model/kind.h"

struct operation {
    gatomicrefcount references; /* workers replay one recipe together */
    struct operation *previous;
    enum verb verb;
    struct source *source;
    uint64_t
        count; /* the keys or documents that were taken from the source: UINT64_MAX until it has been applied */
    char *name; /* of a document */
    bool force;
    bool is_partial;           /* it stopped before the end of its source */
    struct operation *operand; /* the last operation of what was combined in */
    enum set_operation combination;
    Params *params; /* those that cells were loaded under; else NULL */

    /* What a replay up to here goes through: how many combinations, and how deep within one another. */
    unsigned combinations, nesting;
    bool has_intersection; /* one of those combinations is op=and */
};

struct recipe {
    const struct kind *kind; /* NULL in the recipe of no object */
    Params *params;
    struct operation *last;
};

/* Takes over `source`, which may be NULL, and takes a reference to `previous`. */
struct operation *operation_new(struct operation *previous, enum verb verb, struct source *source);
/* Takes references to both. */
struct operation *operation_combining(struct operation *previous, struct operation *operand,
                                      enum set_operation combination);
struct operation *operation_ref(struct operation *operation);
void operation_unref(struct operation *operation);

typedef struct operation Operation;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Operation, operation_unref)

/* Whether every file that it took keys from can still be read as it was. */
bool recipe_can_be_replayed(struct recipe recipe, struct task *task, struct error *error);

/* A filter's false-positive rate in theory, with n keys. NaN after an intersection, which leaves bits set that
 * none of its n keys set. */
double recipe_theory(struct recipe recipe, double n);

struct recipe recipe_copy(struct recipe recipe);
void recipe_clear(struct recipe *recipe);

/* Every file that it, or anything combined into it, took keys from. They are borrowed. */
GPtrArray *recipe_inputs(struct recipe recipe);
/* The operations, first to last, borrowed. */
GPtrArray *recipe_operations(struct recipe recipe);
