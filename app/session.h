/* The one way in. The prompt, scripts and keys all make a line of text and call `execute`. */
#pragma once

#include "app/objects/workspace.h"

struct session {
    struct workspace workspace;
    struct machine machine;
    uint64_t draws;     /* random sources so far */
    bool stdin_is_free; /* it does not carry the commands, so it may carry keys */
    bool is_interactive;
    bool wants_pictures;
    bool can_animate;
};

/* What a command asks of the front end. */
enum request { REQUEST_NOTHING, REQUEST_QUIT, REQUEST_CLEAR, REQUEST_PLAY, REQUEST_SILENCE };

struct outcome {
    char *command; /* NULL for a blank or comment line */
    bool ok;
    struct report *report;
    struct error error;
    bool shows_object; /* the picture is the current object's live one */
    enum request request;
};

void session_init(struct session *session, enum isa isa);
void session_destroy(struct session *session);

/* The caller clears the outcome. */
struct outcome execute(struct session *session, const char *line);
void outcome_clear(struct outcome *outcome);

/* "seen> ". The caller frees it. */
char *session_prompt(const struct session *session);
