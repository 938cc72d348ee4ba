/* How the user has done, and which drill is due.
 *
 * Each run appends to a file of its own in the user's state folder, a line for each answer. So two runs at once
 * cannot spoil each other's lines, and a crash can cut off only its own last one. */
#pragma once

#include "app/commands/drills/catalogue.h"

struct standing {
    uint64_t asked, right; /* questions, each at its first try */
    unsigned streak;       /* the rounds of it that had no miss, since the last that had one */
    int64_t last_time;     /* in seconds since 1970 */
    uint64_t last_round;   /* among the rounds of all drills, from 1 */
};

struct history {
    GHashTable *standings; /* by the drill's name */
    uint64_t rounds;
};

struct history *history_read(void);
void history_free(struct history *history);

typedef struct history History;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

/* `begins_round` is for the first question that is answered each time that a drill is asked. It fails, with
 * errno set, if the line cannot be written. */
bool history_record(const char *name, bool begins_round, bool is_right);

/* NULL if the drill has never been asked. */
const struct standing *history_of(const struct history *history, const char *name);

/* When a drill that has been asked is next due, in seconds since 1970. */
int64_t history_due(const struct history *history, const struct standing *standing);

/* Misses that are due come first, then other drills that are due, then new ones, and then whichever is due
 * soonest. It is not `previous`, unless there is no other. */
const struct drill *history_choose(const struct history *history, const struct catalogue *catalogue,
                                   const struct drill *previous);

static inline int64_t seconds_now(void)
{
    return g_get_real_time() / G_USEC_PER_SEC;
}
