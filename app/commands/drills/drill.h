/* Drills as they are written in a file. docs/drills.md describes the format. */
#pragma once

#include "app/base/task.h"
#include "views/report/report.h"

/* A drill's questions, in the order in which they are asked. It need have only the main one. */
enum stage_of_drill { STAGE_METHOD, STAGE_MAIN, STAGE_FOLLOW_UP, STAGE_COUNT };

enum question_type { TYPE_NUMBER, TYPE_CHOICE, TYPE_TRACE };
extern const char *const QUESTION_TYPES[];

enum keyword {
    KEY_TOPIC,
    KEY_LESSON,
    KEY_DRAW,
    KEY_LET,
    KEY_REQUIRE,
    KEY_SETUP,
    KEY_PEEK,
    KEY_TRACE,
    KEY_ASK,
    KEY_CODE,
    KEY_ANSWER,
    KEY_UNIT,
    KEY_RIGHT,
    KEY_WRONG,
    KEY_WHY,
    KEY_SLIP,
    KEY_ACCEPT,
    KEY_HINT,
    KEY_WORKING,
    KEY_RUN,
    KEY_SAY,
    KEY_COUNT
};

enum unit { UNIT_BYTES, UNIT_COUNT, UNIT_RATE, UNIT_EXACT, UNIT_LIST, UNIT_SET, UNIT_CHOICE };
extern const char *const UNITS[];

enum { MOST_CHOICES = 6 };

/* "KEYWORD NAME: TEXT". */
struct drill_line {
    enum keyword keyword;
    const char *name, *text;
    const char *for_homework; /* the text that homework uses instead; or NULL */
    unsigned number, homework_number;
};

struct section {
    GArray *lines; /* NULL if the drill does not have it */
    unsigned number;
};

struct drill {
    const char *name, *title, *topic;
    const char *lesson; /* may be NULL */
    const char *file;
    bool is_built_in;
    struct section head, questions[STAGE_COUNT];
};

/* Appends the text's drills, which live as long as `owner`. An error names `file` and the line. */
bool drills_parse(const char *text, const char *file, struct report *owner, GPtrArray *drills,
                  struct error *error);

/* The section's first line with this keyword, or NULL. */
const struct drill_line *section_find(struct section section, enum keyword keyword);
enum question_type section_type(struct section section);

/* A drill's prose, in the user's language if the drill is built in. */
const char *drill_prose(const struct drill *drill, const char *text);
