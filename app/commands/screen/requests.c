/* clear and quit, which the front end carries out. */
#include "app/commands/session/call.h"

static bool run_clear(struct call *call)
{
    call->request = REQUEST_CLEAR;
    return true;
}

static bool run_quit(struct call *call)
{
    call->request = REQUEST_QUIT;
    session_quit(call->session);
    return true;
}

const struct command CLEAR_COMMAND = {
    .name = "clear",
    .usage = N_("clear"),
    .summary = N_("clear the screen and the log; objects stay"),
    .example = "clear",
    .run = run_clear,
};

const struct command QUIT_COMMAND = {
    .name = "quit",
    .usage = N_("quit"),
    .summary = N_("leave"),
    .details = N_("Unsaved objects are discarded. Ctrl-D leaves too, but keeps them for `recover`."),
    .example = "quit",
    .run = run_quit,
};
