/* The students of a class, from the lines or the columns of roster=. */
#pragma once

#include "app/commands/session/call.h"

struct student {
    const char *name; /* as it stands on the sheet: after the student's number, if there is one */
    const char *id;   /* that number; or "" */
    const char *identity;
};

/* Names that differ only in their spacing, or in the width of their characters, give the same text here. */
char *student_identity(const char *name);

/* Returns an array of struct student that lives as long as the call's report, or NULL on error. */
const GArray *roster_read(struct call *call);

static inline const struct student *roster_at(const GArray *roster, guint i)
{
    return &g_array_index(roster, struct student, i);
}

/* Returns NULL if nobody has that name. */
const struct student *roster_find(const GArray *roster, const char *name);
