/* The back end that writes a slide as SVG in a browser, which measures its text. */
#pragma once

#include "views/slides/backend.h"

/* The file is appended to `out`, and is whole once the target is closed. Its size is in pixels. */
struct render_target render_target_open_svg(GString *out, int width, int height, double scale);
void render_target_close_svg(struct render_target target);
