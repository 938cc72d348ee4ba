/* window: opening and closing the window that mirrors the pictures. */
#include "app/commands/screen/look.h"
#include "app/commands/session/call.h"
#include "app/language/param_values.h"

static const char *const SWITCHES[] = {"on", "off", NULL};

static bool run_window(struct call *call)
{
    const struct display *display = session_settings(call->session)->display;
    struct display_request request = {.zoom = params_real(call->params, "zoom") / 100};
    uint64_t is_off = 0;

    if (call->words->len > 0 && !choose(call_word(call, 0).text, SWITCHES, _("window setting"),
                                        call_word(call, 0).place, &is_off, call->error))
        return false;
    if (params_has(call->params, "theme"))
        request.light = params_whole(call->params, "theme") ? TURN_ON : TURN_OFF;
    if (params_has(call->params, "full"))
        request.full = params_whole(call->params, "full") ? TURN_ON : TURN_OFF;
    if (params_has(call->params, "layout"))
        request.hall = params_whole(call->params, "layout") ? TURN_ON : TURN_OFF;
    if (params_has(call->params, "motion"))
        request.motion = params_whole(call->params, "motion") ? TURN_ON : TURN_OFF;
    if (display == NULL)
        return FAIL(call->error, call->verb_place, ERROR_NO_DISPLAY,
                    _("No window can be opened from here.\n`export picture.png` needs no display."));
    if (display->is_always_open && (is_off || params_has(call->params, "size")))
        return FAIL(
            call->error, call->verb_place, ERROR_UNSUPPORTED,
            _("Here the picture is a part of the page, so it cannot be closed or given a size.\n`window` "
              "takes theme=, layout=, zoom=, motion= and full=."));
    if (is_off)
        display->close();
    else if (!look_read_size(call, SMALLEST_IMAGE, LARGEST_IMAGE, &request.width, &request.height) ||
             !look_has_memory(call, request.width, request.height) ||
             !display->open(call->session, request, call->error))
        return false;
    report_field(call->report, "open", value_flag(!is_off));
    if (display->is_always_open)
        report_summary(call->report, ROLE_TEXT,
                       _("This page is the window. `window full=yes` gives the picture the whole screen."));
    else
        report_summary(call->report, ROLE_TEXT,
                       is_off ? _("The window is closed.")
                              : _("The window is open; go on typing here. `help window` lists its keys."));
    return true;
}

const struct command WINDOW_COMMAND = {
    .name = "window",
    .usage = N_("window [off]"),
    .summary = N_("mirror the pictures in a window, for the projector"),
    .details = N_(
        "In the window, Space, Right, Down and PgDn step; Left, Up and PgUp go back; P plays; U undoes; Q "
        "closes it. "
        "F fills the screen; H switches the layout; M turns motion off and on; T changes the theme; + - and 0 "
        "size "
        "the type. Sliders set parameters. Click a cell to ask why it is set, or a key to see where it went. "
        "Over a map, the wheel zooms and a drag pans."),
    .example = "window off",
    .most_words = 1,
    .words = WORDS_CHOICE,
    .choices = SWITCHES,
    .params = {LOOK_PARAMS,
               (const struct param_spec[]){
                   {"full", PARAM_FLAG, NULL, N_("fill the screen")},
                   {"motion", PARAM_FLAG, NULL, N_("whether things move between pictures; at first they do")},
                   {NULL}}},
    .keeps_picture = true,
    .run = run_window,
};
