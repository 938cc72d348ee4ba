/* The text operations of struct backend, for a pen. A browser only measures and draws single lines, so they are
 * cut and wrapped here. */
#pragma once

#include "views/canvas/pen.h"

double lettering_measure_label(void *context, struct label label);
void lettering_draw_label(void *context, struct label label, double x, double baseline);
struct extent lettering_measure_paragraph(void *context, struct paragraph paragraph, const struct theme *theme);
void lettering_draw_paragraph(void *context, struct paragraph paragraph, const struct theme *theme, double x,
                              double y);
void lettering_draw_numbers(void *context, const struct placed_number *numbers, size_t count, double font_size);
