/* The one way in. The prompt, scripts and keys all make a line of text and call `execute`. */
#pragma once

#include "app/objects/workspace.h"
#include "views/cells/canvas.h"

struct session;

/* What `window` asks for. Zero leaves a setting as it is. */
struct display_request {
    enum { KEEP, TURN_OFF, TURN_ON } light, full;
    int width, height;
    double zoom;
};

/* A second place where the session's pictures are shown. */
struct display {
    bool (*open)(struct session *session, struct display_request request, struct error *error);
    void (*close)(void);
    void (*refresh)(void);
};

struct session {
    struct workspace workspace;
    struct machine machine;
    uint64_t draws;     /* random sources so far */
    bool stdin_is_free; /* it does not carry the commands, so it may carry keys */
    bool is_interactive;
    bool wants_pictures;
    bool can_animate;
    struct look look;       /* of exported text, and the theme of images */
    struct report *picture; /* the last one; NULL stands for the current object's, not yet drawn */
    bool picture_is_live;
    const struct display *display; /* NULL if there can be no window */
};

/* What a command asks of the front end. */
enum request { REQUEST_NOTHING, REQUEST_QUIT, REQUEST_CLEAR, REQUEST_PLAY, REQUEST_SILENCE };

struct outcome {
    char *command; /* NULL for a blank or comment line */
    bool ok;
    struct report *report;
    struct error error;
    bool keeps_picture; /* the command only passed the picture on */
    bool shows_object;  /* the picture is the current object's live one */
    enum request request;
};

void session_init(struct session *session, enum isa isa);
void session_destroy(struct session *session);

/* The caller clears the outcome. */
struct outcome execute(struct session *session, const char *line);
void outcome_clear(struct outcome *outcome);
bool outcome_has_picture(const struct outcome *outcome);

/* A reference to the last picture. NULL if there is none. */
struct report *session_picture(struct session *session);

/* Goes back to the current object's own picture. */
void session_forget_picture(struct session *session);

/* "seen: m=64 k=3", for a live picture; else NULL. The caller frees it. */
char *session_subject(const struct session *session);

/* "seen> ". The caller frees it. */
char *session_prompt(const struct session *session);
