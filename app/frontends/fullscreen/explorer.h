/* The state of the full screen, shared by its loop, its drawing and its keys. */
#pragma once

#include "app/commands/session/session.h"
#include "app/frontends/fullscreen/terminal.h"

struct log_line {
    enum role role;
    char *text;
    bool wraps;
    bool starts_entry; /* it is a command's echo */
};

struct explorer {
    struct session *session;
    struct look look;

    struct report *picture;
    bool picture_is_live; /* it is the current object's, and no experiment's */
    bool shows_timing, shows_progress;
    struct canvas *drawn; /* the picture, kept until it or its room changes */
    int drawn_for_height;
    int picture_scroll;

    GArray *log;
    int log_scroll;
    char *choices;  /* what Tab offers, until the next key */
    char *progress; /* while a command runs */

    unsigned knob; /* which of the current kind's knobs the arrows turn */
    struct welcome *welcome;
    struct report *film; /* whose frames are playing; or NULL */
    guint frame;         /* the next of them */
    bool is_playing, is_over;
    bool follows_script; /* the last command played one */
};

/* In draw.c. `prompt` and `line` are readline's, and `point` is its cursor, in bytes. */
void explorer_draw(struct explorer *explorer, const char *prompt, const char *line, int point);

/* Whether the window has the lecture, so that the terminal is the presenter's screen. */
bool explorer_is_presenting(const struct explorer *explorer);

/* Scrolls a picture that is too long, or else the log, by half a screen. */
void explorer_scroll(struct explorer *explorer, int direction);

/* In shortcuts.c: the command that a key stands for, or NULL. The caller frees it. Characters and arrows are
 * shortcuts only on an empty line. */
char *shortcut_for_key(const struct explorer *explorer, enum function_key key);
char *shortcut_for_character(const struct explorer *explorer, char character);

/* The knobs of the current object that have a value, and the chosen one among them; NULL if there is none. */
GPtrArray *explorer_knobs(const struct explorer *explorer);
const struct param *explorer_chosen_knob(const struct explorer *explorer);

/* The kinds on F2, F3 and F4. */
extern const char *const TAB_KINDS[3];
