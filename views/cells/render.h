/* A report's picture in terminal cells. */
#pragma once

#include "views/cells/canvas.h"

/* With height 0 the canvas is as tall as the picture needs. */
struct canvas *render_cells(const struct report *report, int width, int height, struct look look);
