/* Finding a student's answer among what they wrote under a question, and telling when its mark is in doubt. */
#pragma once

#include "app/commands/drills/marking.h"
#include "app/commands/drills/returned.h"

/* The line that counts, and how it was judged. */
struct attempt {
    const char *text;
    bool is_read;
    struct marking marking;
};

/* Judges one line, to the tolerance of homework. */
struct attempt attempt_judge(const struct question *question, const char *text);

struct attempt attempt_find(const struct question *question, const struct returned_question *returned);

/* Returns what the teacher should know about this mark, which lives as long as `report`; or NULL. */
const char *attempt_remark(struct attempt attempt, const struct question *question,
                           const struct returned_question *returned, struct report *report);
