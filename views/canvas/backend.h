/* The back end that draws slides on a browser's canvas. */
#pragma once

#include "views/slides/backend.h"

/* It draws on the canvas that host_begin has chosen. `scale` is the number of pixels per point. */
struct render_target render_target_open_canvas(double scale);
void render_target_close_canvas(struct render_target target);
