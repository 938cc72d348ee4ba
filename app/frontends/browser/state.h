/* The browser front end's state, shared by its parts. page/protocol.ts has the types of the JSON that they
 * make. */
#pragma once

#include "app/commands/drills/round.h"
#include "app/frontends/shared/stage.h"
#include "app/frontends/shared/welcome.h"
#include "views/data/json.h"

struct browser {
    struct session *session;
    struct stage stage;
    double width, height; /* of the canvas, in the page's units */
    double density;       /* its pixels for each of those */
    double scale;         /* those units for each point */
    struct welcome *welcome;
    struct report *first_screen;

    bool is_drilling; /* the picture is a drill's, and the user has not gone on to other things */

    /* For a link: the commands that made the picture since the objects last changed, and those that made files.
     */
    GPtrArray *trail, *generators;
};

/* There is one page, and the callbacks of a display and of progress take no context. */
extern struct browser browser;

/* The questions that the user is answering, or NULL. */
static inline const struct round *browser_round(void)
{
    return browser.is_drilling ? session_quiz(browser.session)->round : NULL;
}

/* The one that is on the screen, and waits for its answer; or NULL. */
static inline const struct question *browser_question(void)
{
    return browser_round() != NULL && browser_round()->is_shown ? round_question(browser_round()) : NULL;
}

/* A JSON string, or null. */
static inline json_t *json_text(const char *text)
{
    return text != NULL ? json_from_text(key_of(text)) : json_null();
}

/* The same for text that it then frees. */
static inline json_t *json_take_text(char *text)
{
    g_autofree char *owned = text;

    return json_text(owned);
}

/* In events.c. It takes over the event. */
void browser_tell(json_t *event);
void browser_log(const struct outcome *outcome, const char *prompt, const char *line);
void browser_log_sentence(enum role role, const char *sentence);

/* In screen.c. */
extern const struct display PAGE;
void screen_catch_up(void);
/* Returns whether the picture is still moving. */
bool screen_draw(void);
void screen_show_progress(const char *activity, double fraction, struct report *picture);
/* Goes on to the first screen's next picture. Returns false if there is none. */
bool screen_advance_welcome(void);

/* In running.c. Each may let the page go on meanwhile, and returns whether it succeeded. */
bool run_lines(const char *text);
bool run_link(const char *commands);
bool run_kept_work(void);

/* In controls.c: what the menus hold, and what the rest of the page shows just now. */
json_t *controls_menus(void);
json_t *controls_state(void);
/* What can be done with a file or a folder that the user has brought. */
json_t *controls_offer(const char *path);

/* In sharing.c. */
void sharing_note(const struct outcome *outcome, const char *line, bool has_changed_objects);
json_t *sharing_link(void);
json_t *sharing_handout(void);
