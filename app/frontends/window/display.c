#include "app/frontends/window/display.h"

#include "views/report/value.h"

#include <SDL_syswm.h>

static const char *const HINTS[][2] = {
    {SDL_HINT_VIDEODRIVER, "x11,wayland"}, /* left to itself, SDL "succeeds" off screen */
    {SDL_HINT_NO_SIGNAL_HANDLERS, "1"},
    {SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1"},
    {SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0"},
    {SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0"},
    {SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0"},
    {SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1"},
};

static void fail_to_open(const char *reason, struct error *error)
{
    error_set(
        error, NOWHERE, "no_display",
        "No window can be opened: %s.\n`export picture.png` saves the same picture, and needs no display.",
        SHOW_TEXT(reason));
}

/* A user time of 0 asks the window manager not to give the new window the keyboard. */
static int prepare_for_x11(SDL_Window *window)
{
    SDL_SysWMinfo info;
    long never = 0;

    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11)
        return -1;

    Display *display = info.info.x11.display;

    XChangeProperty(display, info.info.x11.window, XInternAtom(display, "_NET_WM_USER_TIME", False),
                    XA_CARDINAL, 32, PropModeReplace, (unsigned char *)&never, 1);
    return ConnectionNumber(display);
}

SDL_Window *display_open(int width, int height, int *descriptor, struct error *error)
{
    bool has_x11 = g_strcmp0(g_getenv("DISPLAY"), "") > 0;

    if (!has_x11 && g_strcmp0(g_getenv("WAYLAND_DISPLAY"), "") <= 0) {
        fail_to_open("there is no display, as neither DISPLAY nor WAYLAND_DISPLAY is set", error);
        return NULL;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(HINTS); i++)
        SDL_SetHintWithPriority(HINTS[i][0], HINTS[i][1], SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, has_x11 ? "0" : "1");

    SDL_Window *window = SDL_Init(SDL_INIT_VIDEO) != 0
                             ? NULL
                             : SDL_CreateWindow("hashscope", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                                width, height, SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE);

    if (window == NULL) {
        g_autofree char *reason = g_strdup_printf("the display does not answer (%s)", SDL_GetError());

        fail_to_open(reason, error);
        SDL_Quit();
        return NULL;
    }
    *descriptor = prepare_for_x11(window);
    SDL_StopTextInput(); /* so that an input method leaves our one-letter keys alone */
    SDL_ShowWindow(window);
    return window;
}

void display_close(SDL_Window *window)
{
    SDL_DestroyWindow(window);
    SDL_Quit();
}
