/* What a front end tells a session about its surroundings. */
#pragma once

#include "app/base/error.h"
#include "views/cells/canvas.h"

struct session;

/* What `window` asks for. Zero leaves a setting as it is. */
struct display_request {
    enum { KEEP, TURN_OFF, TURN_ON } light, full, hall, motion;
    int width, height;
    double zoom;
};

/* A second place where the session's pictures are shown. */
struct display {
    bool (*open)(struct session *session, struct display_request request, struct error *error);
    void (*close)(void);
    void (*refresh)(void);
    bool is_always_open; /* it is a part of a page, and `close` is NULL */
};

struct settings {
    bool stdin_is_free;  /* it does not carry the commands, so it may carry keys */
    bool has_no_stdin;   /* as in a browser */
    bool is_interactive; /* a user is there to press Enter */
    bool is_rehearsing;  /* a lecture or a drill is running its own commands, so no answer is the user's */
    bool wants_pictures;
    bool can_animate;
    bool keeps_saved_work;         /* the recovery file holds the objects even after `save` */
    bool keeps_going;              /* a script goes on after a failed command */
    struct look look;              /* of exported text, and the theme of images */
    const struct display *display; /* NULL if there can be no window */
};
