/* The drills that a command chooses from: the built-in ones, or those of its file=. */
#pragma once

#include "app/commands/drills/drill.h"
#include "app/commands/session/call.h"

struct catalogue {
    struct report *owner;
    GPtrArray *drills;
};

extern const struct param_spec DRILL_FILE_PARAMS[];

/* With a file, `keeps_built_in` adds the built-in drills whose names it has not taken. Each drill of a file is
 * posed once, so that any fault in it is found now. NULL on error. */
struct catalogue *catalogue_open(struct call *call, bool keeps_built_in);
void catalogue_free(struct catalogue *catalogue);

typedef struct catalogue Catalogue;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalogue, catalogue_free)

static inline const struct drill *catalogue_at(const struct catalogue *catalogue, guint i)
{
    return catalogue->drills->pdata[i];
}

/* NULL on error. */
const struct drill *catalogue_find(const struct catalogue *catalogue, struct token name, struct error *error);

/* Keeps only the drills of one topic. */
bool catalogue_keep_topic(struct catalogue *catalogue, struct token topic, struct error *error);

/* Those of the built-in drills, for completion. Both end with NULL. */
const char *const *drill_names(void);
const char *const *drill_topics(void);
