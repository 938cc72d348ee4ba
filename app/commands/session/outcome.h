/* What a front end gets back for a line. */
#pragma once

#include "app/base/error.h"
#include "views/report/report.h"

/* What a command asks of the front end. */
enum request {
    REQUEST_NOTHING,
    REQUEST_QUIT,
    REQUEST_CLEAR,
    REQUEST_PLAY,
    REQUEST_FRAMES, /* the report's frames are worth playing, even in a terminal */
    REQUEST_SILENCE,
    REQUEST_SCRIPT,
    REQUEST_PAGE
};

struct outcome {
    char *command; /* NULL for a blank or comment line */
    bool ok;
    struct report *report;
    struct error error;
    bool keeps_picture; /* the last picture stays up */
    bool shows_object;  /* the picture is the live one, of the current object or of the group */
    enum request request;
    bool is_scripted;  /* it came from a line of a script */
    bool is_narration; /* say, ask, pause and expect are not echoed */
    bool is_brief;     /* its picture is not worth printing */
};

bool outcome_has_picture(const struct outcome *outcome);
void outcome_clear(struct outcome *outcome);
