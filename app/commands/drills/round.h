/* A run of questions: one drill, a study that goes on until the user leaves it, or an interview. */
#pragma once

#include "app/commands/drills/catalogue.h"
#include "app/commands/drills/marking.h"

enum round_type { ROUND_DRILL, ROUND_STUDY, ROUND_INTERVIEW };

/* One question of an interview. Its text is the round's. */
struct exchange {
    const struct drill *drill;
    enum stage_of_drill stage;
    const char *given;         /* NULL if it was not answered in time */
    const char *given_in_full; /* the same, but a choice has its words */
    const char *question, *key, *remark, *working, *aloud;
    bool is_right;
    double seconds;
};

struct round {
    enum round_type type;
    struct catalogue *catalogue;
    uint64_t seed;
    unsigned number; /* of the drill, from 1 */
    struct variant *variant;
    enum stage_of_drill stage; /* STAGE_COUNT when the drill is over */
    unsigned misses;           /* at this question */
    bool has_hint;             /* the same */
    bool has_recorded;         /* an answer to this drill */
    bool is_shown;             /* the open question has been put to the user */

    /* For an interview, whose catalogue has just its drills. Times are in microseconds. */
    struct report *owner;
    GArray *exchanges;
    int64_t asked_at, deadline;
};

/* It takes over the catalogue. */
struct round *round_new(enum round_type type, struct catalogue *catalogue, uint64_t seed);
void round_free(struct round *round);

typedef struct round Round;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Round, round_free)

/* Makes it the session's round, in place of any other. */
void round_install(struct call *call, struct round *round);

/* Poses a drill with the round's seed, and goes to its first question at or after `stage`. */
bool round_pose(struct call *call, struct round *round, const struct drill *drill, enum stage_of_drill stage);
/* Goes to the drill's next question. Returns whether it has one. */
bool round_advance(struct call *call, struct round *round);

static inline const struct question *round_question(const struct round *round)
{
    return &round->variant->questions[round->stage];
}

/* Adds an answer to the user's history. */
void round_record(struct call *call, struct round *round, bool is_right);

/* Without seed=, a user at the prompt gets new numbers each time, and a script always gets the same. */
uint64_t round_seed(struct call *call);
