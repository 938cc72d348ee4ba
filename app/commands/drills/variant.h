/* A drill with its numbers drawn, its structures run and its text filled in. */
#pragma once

#include "app/commands/drills/drill.h"
#include "app/commands/session/call.h"
#include "core/base/random.h"

/* The most steps that a question's film has. */
enum { MOST_FILMED_STEPS = 24 };

/* A number that a student may give, with what to say to that. */
struct slip {
    double value;
    const char *remark;
    bool is_accepted; /* it is another right answer */
};

struct choice {
    const char *label;
    const char *why; /* it fails; NULL for the right one */
};

struct question {
    const char *text; /* NULL if the drill has no such question */
    const char *code; /* lines that are shown below the text as they stand; or NULL */
    enum question_type type;
    enum unit unit;
    GArray *answer; /* of double: one number, a list, or the index of the right choice */
    GArray *slips, *choices;
    const char *hint, *working, *aloud; /* any may be "" */
    const char *script;                 /* commands that solve it at a small scale; or NULL */
    struct report *picture;             /* that is shown with the question; or NULL */
    GPtrArray *film;                    /* a trace's pictures, to the one that has its answer; or NULL */
};

struct variant {
    const struct drill *drill;
    struct report *owner; /* it holds the text, and its fields are the drill's named numbers */
    struct question questions[STAGE_COUNT];
};

/* Homework has wider ranges, and only the main question. Its key needs no pictures. */
enum purpose { FOR_PRACTICE, FOR_SHEET, FOR_KEY };

/* The same state of `random` gives the same variant on every machine. Returns NULL, with the call's error set,
 * if the drill is at fault. */
struct variant *variant_pose(const struct drill *drill, struct random random, enum purpose purpose,
                             struct call *call);
void variant_free(struct variant *variant);

typedef struct variant Variant;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Variant, variant_free)

/* What `drill NAME seed=` draws from. */
struct random random_for_seed(const struct drill *drill, uint64_t seed);

/* A session of its own for a drill's commands, so that the user's objects and history are left alone. */
struct session *scratch_session(struct call *call);

static inline double question_number(const struct question *question, guint i)
{
    return g_array_index(question->answer, double, i);
}

static inline const struct choice *question_choice(const struct question *question, guint i)
{
    return &g_array_index(question->choices, struct choice, i);
}
