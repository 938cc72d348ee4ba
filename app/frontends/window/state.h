/* The window's state, shared by its drawing and its controls. */
#pragma once

#include "app/frontends/shared/stage.h"
#include "app/frontends/window/display.h"
#include "app/frontends/window/screen.h"

struct window {
    struct stage stage;
    struct screen screen; /* it has no window while it is closed */
    int descriptor;
    struct typesetter *typesetter;
    double scale;
    GString *typed; /* the command that is being typed in the window, or NULL */
};

/* In controls.c. Returns the command, if any, that the event stands for. */
char *controls_handle(struct window *window, const SDL_Event *event);
