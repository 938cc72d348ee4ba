/* Draws a report as the bytes of an image file. No display is needed. */
#pragma once

#include "views/figures/sheet.h"

enum { TALLEST_FIGURE = 16000 }; /* pixels */

struct figure_outcome {
    const char *failure; /* why it could not be drawn */
    bool is_cut;         /* the report is longer than TALLEST_FIGURE */
};

/* Returns NULL if the report cannot be drawn. The caller frees the bytes. */
GBytes *figure_render(const struct report *report, struct figure figure, struct figure_outcome *outcome);

/* The same for a PDF with a page for each slide of a lecture. `banners` has a report or NULL for each. */
GBytes *figure_render_lecture(const GPtrArray *slides, const GPtrArray *banners, struct figure figure,
                              struct figure_outcome *outcome);

/* The same for a GIF that moves through one or more reports, and pauses at each. */
GBytes *figure_animate(const GPtrArray *reports, struct figure figure, struct figure_outcome *outcome);
