#include "app/frontends/window/x11.h"

#include <glib.h>

int x11_prepare(G_GNUC_UNUSED SDL_Window *window)
{
    return -1;
}

bool x11_set_title(G_GNUC_UNUSED SDL_Window *window, G_GNUC_UNUSED const char *title)
{
    return false;
}

bool x11_was_destroyed(G_GNUC_UNUSED const SDL_Event *event)
{
    return false;
}

void x11_destroy_window(SDL_Window *window)
{
    SDL_DestroyWindow(window);
}
