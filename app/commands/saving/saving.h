/* The user's objects as a script that builds them again. */
#pragma once

#include "app/commands/saving/saved_inputs.h"
#include "app/commands/session/session.h"

enum { SAVED_VERSION = 1 };

/* A comment that starts so names keys that could not be saved. `run` repeats it. */
#define LEFT_OUT_MARK "# Left out: "

struct saved_work {
    char *text;
    guint objects;
    GPtrArray *incomplete; /* the names of the objects that lack some keys */
    GPtrArray *omissions;  /* a sentence for each input that could not be had */
};

/* Every workspace that holds objects of the user's: those that a lesson has set aside, then the current one. */
GPtrArray *session_workspaces(struct session *session);
/* The text always loads: keys from a large file that has since changed are left out, and named. `work` must be
 * cleared even on error. */
bool saving_compose(struct session *session, struct saved_file *file, struct saved_work *work,
                    struct error *error);
/* Only the commands that build the objects of these panes again, and show them as they are shown now. */
bool saving_compose_panes(const GPtrArray *panes, struct saved_file *file, struct saved_work *work,
                          struct error *error);
void saved_work_clear(struct saved_work *work);
