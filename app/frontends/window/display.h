/* Getting a window from SDL that leaves the terminal its keyboard, its signals and its screen. */
#pragma once

#include "app/error.h"

#include <SDL.h>

/* NULL on error. `*descriptor` becomes readable when events come; it is -1 where there is no such thing. */
SDL_Window *display_open(int width, int height, int *descriptor, struct error *error);
void display_close(SDL_Window *window);
void display_set_title(SDL_Window *window, const char *title);
bool display_is_closed_by(const SDL_Event *event);
