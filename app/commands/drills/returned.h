/* Reading a sheet as a student has handed it in. */
#pragma once

#include "app/commands/drills/sheets.h"

struct returned_question {
    unsigned number, count;
    char code[CODE_LENGTH + 1];
    const char *answer; /* what follows "Answer:"; "" if nothing does */
    GArray *below;      /* of const char *: the lines under that one that are not blank */
    bool has_label, has_two_answers;
    unsigned lines_above; /* of prose. An untouched sheet has one, which is the question */
};

/* Appends the questions that it finds, which live as long as `owner`. Returns the student's name, or NULL. */
const char *sheet_parse(const char *text, struct report *owner, GArray *questions);
