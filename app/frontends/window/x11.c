#include "app/frontends/window/x11.h"

#include <SDL_syswm.h>
#include <glib.h>
#include <string.h>

/* Another program may destroy our window at any moment, and Xlib's own handler would then end the session. */
static int ignore_x11_error(Display *display, XErrorEvent *error)
{
    (void)display;
    (void)error;
    return 0;
}

static bool find_x11_window(SDL_Window *window, SDL_SysWMinfo *info)
{
    SDL_VERSION(&info->version);
    return SDL_GetWindowWMInfo(window, info) && info->subsystem == SDL_SYSWM_X11;
}

/* A user time of 0 asks the window manager not to give the new window the keyboard. */
int x11_prepare(SDL_Window *window)
{
    SDL_SysWMinfo info;
    long never = 0;

    if (!find_x11_window(window, &info))
        return -1;

    Display *display = info.info.x11.display;

    XChangeProperty(display, info.info.x11.window, XInternAtom(display, "_NET_WM_USER_TIME", False),
                    XA_CARDINAL, 32, PropModeReplace, (unsigned char *)&never, 1);
    XSetErrorHandler(ignore_x11_error);
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
    return ConnectionNumber(display);
}

/* SDL types the older title property by the locale's name, "UTF-8", which X programs cannot read. */
bool x11_set_title(SDL_Window *window, const char *title)
{
    SDL_SysWMinfo info;

    if (!find_x11_window(window, &info))
        return false;

    Display *display = info.info.x11.display;
    const Atom properties[] = {XA_WM_NAME, XInternAtom(display, "_NET_WM_NAME", False)};

    for (size_t i = 0; i < G_N_ELEMENTS(properties); i++)
        XChangeProperty(display, info.info.x11.window, properties[i],
                        XInternAtom(display, "UTF8_STRING", False), 8, PropModeReplace,
                        (const unsigned char *)title, (int)strlen(title));
    return true;
}

bool x11_was_destroyed(const SDL_Event *event)
{
    return event->type == SDL_SYSWMEVENT && event->syswm.msg->subsystem == SDL_SYSWM_X11 &&
           event->syswm.msg->msg.x11.event.type == DestroyNotify;
}

void x11_destroy_window(SDL_Window *window)
{
    SDL_SysWMinfo info;
    bool is_x11 = find_x11_window(window, &info);

    SDL_DestroyWindow(window);
    if (is_x11) /* SDL_Quit brings Xlib's handler back, so any error must arrive before it */
        XSync(info.info.x11.display, True);
}
