/* The questions that a session is in the middle of. app/commands/drills has the rest. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct round;

struct quiz {
    struct round *round; /* NULL unless there is a question to answer, or one to come */
    void (*free_round)(struct round *round);
    bool is_open; /* `answer` has a question to answer */
};

static inline void quiz_end(struct quiz *quiz)
{
    if (quiz->round != NULL)
        quiz->free_round(quiz->round);
    *quiz = (struct quiz){0};
}
