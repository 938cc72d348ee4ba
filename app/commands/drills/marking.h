/* Judging an answer, and saying the right one. */
#pragma once

#include "app/commands/drills/variant.h"

/* How far a number may be from the right one, as a fraction of the right one. */
#define TOLERANCE 0.05
#define HOMEWORK_TOLERANCE 0.01

struct marking {
    bool is_right;
    bool is_in_words;   /* the amount stands in a sentence */
    bool lacks_unit;    /* it would be right with one */
    double given;       /* NaN unless the answer is one number */
    const char *choice; /* the label of the one that was chosen; or NULL */
    const char *remark; /* what probably went wrong, or why a right answer is not the usual one; or NULL */
};

/* Fails if the text cannot be read as an answer to this question. */
bool marking_judge(const struct question *question, const char *text, double tolerance, struct place place,
                   struct marking *marking, struct error *error);

/* The right answer, as one would type it, and as one would say it. They live as long as the report. */
const char *key_to_type(const struct question *question, struct report *report);
const char *key_to_say(const struct question *question, struct report *report);

/* For JSON: a number, or else the text to type. */
struct value key_as_value(const struct question *question, struct report *report);
