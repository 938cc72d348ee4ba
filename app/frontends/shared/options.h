/* What every front end is started with. */
#pragma once

#include "views/cells/canvas.h"

enum { EXIT_BAD_OPTION = 2, EXIT_INTERRUPTED = 130 };

struct options {
    bool json, keep_going, quiet;
    struct look look;   /* its palette is for standard output */
    bool wants_colour;  /* NO_COLOR is not set */
    const char *notice; /* a line to show at the start, or NULL */
    int width, height;  /* from --size, or 0 */
};
