/* Memory for many small things that are freed together. Its large blocks get huge pages, which saves page
 * faults and speeds up reading it at random. */
#pragma once

#include <glib.h>

/* It starts zeroed. */
struct arena {
    GArray *blocks;
    size_t used; /* of the last block */
};

/* Returns bytes that are aligned for a uint64_t, or NULL if there is no memory. */
void *arena_take(struct arena *arena, size_t bytes);
void arena_destroy(struct arena *arena);
