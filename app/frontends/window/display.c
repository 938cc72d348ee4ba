#include "app/frontends/window/display.h"

#include "app/frontends/window/x11.h"
#include "views/report/value.h"

#include <SDL_syswm.h>

static const char *const HINTS[][2] = {
    {SDL_HINT_NO_SIGNAL_HANDLERS, "1"},
    {SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1"},
    {SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0"},
    {SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0"},
    {SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0"},
    {SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1"},
};

static bool fail_to_open(const char *reason, struct error *error)
{
    return FAIL(
        error, NOWHERE, ERROR_NO_DISPLAY,
        _("No window can be opened: %s.\n`export picture.png` saves the same picture, and needs no display."),
        SHOW_TEXT(reason));
}

/* SDL has loaded Wayland's library if it is using it, so we need not link to that. */
static int wayland_descriptor(G_GNUC_UNUSED SDL_Window *window)
{
#ifdef SDL_VIDEO_DRIVER_WAYLAND
    SDL_SysWMinfo info;

    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_WAYLAND)
        return -1;

    void *library = SDL_LoadObject("libwayland-client.so.0");
    union {
        void *address;
        int (*call)(void *display);
    } get_descriptor = {library != NULL ? SDL_LoadFunction(library, "wl_display_get_fd") : NULL};
    int descriptor = get_descriptor.address != NULL ? get_descriptor.call(info.info.wl.display) : -1;

    SDL_UnloadObject(library);
    return descriptor;
#else
    return -1;
#endif
}

static bool is_set(const char *variable)
{
    return g_strcmp0(g_getenv(variable), "") > 0;
}

/* Left to itself, SDL "succeeds" off screen. Wayland goes first because a dense screen stretches X11's windows.
 * Returns NULL if there is no display. */
static const char *video_drivers(void)
{
    if (g_str_equal(SDL_GetPlatform(), "Mac OS X"))
        return "cocoa";
    if (is_set("WAYLAND_DISPLAY"))
        return "wayland,x11";
    return is_set("DISPLAY") ? "x11" : NULL;
}

static bool start_video(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(HINTS); i++)
        SDL_SetHintWithPriority(HINTS[i][0], HINTS[i][1], SDL_HINT_OVERRIDE);
    if (!is_set("SDL_VIDEODRIVER"))
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, video_drivers(), SDL_HINT_OVERRIDE);
    return SDL_Init(SDL_INIT_VIDEO) == 0;
}

bool display_open(struct screen *screen, int width, int height, int *descriptor, struct error *error)
{
    SDL_Window *window = NULL;

    if (video_drivers() == NULL && !is_set("SDL_VIDEODRIVER"))
        return fail_to_open(_("there is no display, as neither DISPLAY nor WAYLAND_DISPLAY is set"), error);
    if (start_video())
        window = SDL_CreateWindow("hashscope", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height,
                                  SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window == NULL) {
        g_autofree char *reason = g_strdup_printf(_("the display does not answer (%s)"), SDL_GetError());

        SDL_Quit();
        return fail_to_open(reason, error);
    }
    *screen = (struct screen){window};
    if (!screen_open(screen)) {
        g_autofree char *reason =
            g_strdup_printf(_("nothing can be drawn on this display (%s)"), SDL_GetError());

        display_close(screen);
        return fail_to_open(reason, error);
    }
    *descriptor = x11_prepare(window);
    if (*descriptor < 0)
        *descriptor = wayland_descriptor(window);
    SDL_StopTextInput(); /* so that an input method leaves our one-letter keys alone */
    display_set_title(window, "hashscope");
    SDL_ShowWindow(window);
    return true;
}

void display_set_title(SDL_Window *window, const char *title)
{
    if (!x11_set_title(window, title))
        SDL_SetWindowTitle(window, title);
}

bool display_is_closed_by(const SDL_Event *event)
{
    return x11_was_destroyed(event) ||
           (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE);
}

void display_close(struct screen *screen)
{
    SDL_Window *window = g_steal_pointer(&screen->window);

    screen_close(screen);
    x11_destroy_window(window);
    SDL_Quit();
}
