/* The inside of an object, for the modules that build and change it. */
#pragma once

#include "app/model/object.h"

/* How a filter's measured rate grew as keys arrived. */
struct rate_history {
    GArray *points;  /* of struct rate_point */
    uint64_t next_n; /* at which the next point is due */
    struct non_members *non_members;
    bool may_deny_members; /* keys have been removed or combined, so a member might get "no" */
};

struct object {
    char *name;
    struct recipe recipe;
    enum detail detail;

    /* The rest is a cache, which can be built again from the recipe. */
    void *state;            /* the kind's own struct */
    struct corpus *corpus;  /* NULL unless the kind has similarity */
    struct exact_set truth; /* empty for a kind that is exact itself */
    struct rate_history rates;
    struct operation_trace trace;
};

/* Sets up an empty cache for the recipe's kind and parameters. It must be released even if this fails. */
bool object_init_cache(struct object *object, const struct kernels *kernels, struct error *error);
void object_release_cache(struct object *object);
