/* What a key can ask for. Each front end maps its own keys to these actions, and runs the command that it gets
 * back like a typed line, so that the command is in the log and can be undone. */
#pragma once

#include "app/commands/session/session.h"

enum user_action {
    USER_NEXT,     /* the next page if a script is waiting, or else the next step */
    USER_PREVIOUS, /* the same, backwards */
    USER_STEP,
    USER_BACK,
    USER_PLAY,
    USER_UNDO,
    USER_ZOOM_IN,
    USER_ZOOM_OUT,
    USER_PAN_ON,
    USER_PAN_BACK,
};

/* Each of these returns a command for the caller to run and free, or NULL if there is nothing to do. */

char *action_command(const struct session *session, enum user_action action);

/* For Enter on an empty line. This text is not to be freed. */
const char *enter_command(struct session *session);

/* Moves a parameter to its next value, up or down. */
char *nudge_command(const struct param *param, bool upwards);

/* Goes to the next object of this kind, so that one key goes round them all. If there is none, it makes one. */
char *open_kind_command(const struct workspace *workspace, const char *kind);
