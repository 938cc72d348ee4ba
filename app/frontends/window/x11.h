/* What SDL does not do for a window under X11. In a build without Xlib, no_x11.c has these do nothing. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

/* Returns the connection's descriptor, or -1 if the window is not X11's. */
int x11_prepare(SDL_Window *window);

/* Returns false if the window is not X11's. */
bool x11_set_title(SDL_Window *window, const char *title);

/* Whether another program has destroyed the window. */
bool x11_was_destroyed(const SDL_Event *event);

/* Destroys any window, and under X11 takes in the errors that this causes. */
void x11_destroy_window(SDL_Window *window);
