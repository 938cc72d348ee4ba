/* What the terminal named by TERM can do. */
#pragma once

#include "views/cells/canvas.h"

/* Whether it is known, and can place its cursor. */
bool terminal_is_capable(void);

enum palette terminal_palette(void);
