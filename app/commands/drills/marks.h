/* The marks of a class, and the three forms in which a teacher gets them. All text is the call's report's. */
#pragma once

#include "app/commands/drills/drill.h"
#include "app/commands/drills/roster.h"

struct marked_answer {
    const struct drill *drill; /* NULL if the question is gone from the sheet */
    const char *markdown;      /* the question, as it was on the sheet */
    const char *working;
    const char *given; /* "" if it is blank */
    const char *key_as_said;
    const char *slip; /* what probably went wrong; or NULL */
    bool is_right;
};

struct marked {
    const char *student, *file, *remark;
    const char *path; /* of its file, whole */
    const char *identity;
    const struct student *enrolled; /* NULL unless the roster has this student */
    unsigned right, count;
    struct marked_answer *answers; /* NULL for a student who has no sheet, and for a file that is none */
};

struct marks {
    GArray *sheets;      /* of struct marked, by student */
    GArray *refused;     /* the same for files that could not be marked, which have only a file and a remark */
    struct marked usual; /* a sheet with the questions that most of the sheets have */
};

static inline struct marked *marked_at(const GArray *sheets, guint i)
{
    return &g_array_index(sheets, struct marked, i);
}

/* A question that is gone from either sheet does not count against this. */
bool have_same_questions(const struct marked *a, const struct marked *b);

void marks_show(const struct marks *marks, struct report *report);
bool marks_write_csv(const struct marks *marks, bool has_ids, struct output *output, struct error *error);

/* Writes each student's answers, corrected, to the folder that feedback= names. */
bool marks_write_feedback(const struct marks *marks, struct call *call);
