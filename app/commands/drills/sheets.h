/* What `homework` and `mark` must agree on: how a sheet's numbers come from the secret, and how a sheet is
 * spelled.
 *
 * A question's numbers are drawn from an HMAC of the secret, the student, the question's place and the drill.
 * Its code is cut from another HMAC of the same. So the marker finds the drill by trying each, and a student
 * learns nothing from the code. The code's end is an HMAC of the numbers that were drawn, which shows an edited
 * drill. */
#pragma once

#include "app/commands/drills/variant.h"

enum { MOST_SHEET_QUESTIONS = 50, CODE_OF_DRILL = 8, CODE_LENGTH = 12 };

/* The secret, after enough hashing that guessing it is slow. */
struct secret {
    guint8 bytes[32];
};

extern const struct param_spec SECRET_PARAMS[];

bool secret_read(struct call *call, struct secret *secret);

/* One question of one student's sheet. Its number counts from 1. */
struct sheet_place {
    const struct secret *secret;
    const char *student;
    unsigned number, count;
};

struct variant *sheet_pose(struct sheet_place place, const struct drill *drill, enum purpose purpose,
                           struct call *call);

/* With no variant, only the first CODE_OF_DRILL digits mean anything. */
struct shown sheet_code(struct sheet_place place, const struct drill *drill, const struct variant *variant);

/* Appends the text so that Markdown shows it as it is. */
void append_as_text(GString *sheet, const char *text);

void sheet_append_heading(GString *sheet, const char *student);
/* The question with its code, choices and picture, but no heading. */
void sheet_append_asked(GString *sheet, const struct question *question);
void sheet_append_question(GString *sheet, struct sheet_place place, const struct variant *variant);
