/* What the page does for this back end, in app/frontends/browser/page/canvas.ts. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The style of a font is a sum of these. */
enum { FONT_BOLD = 1, FONT_ITALIC = 2, FONT_MONOSPACE = 4, FONT_TABULAR = 8 };

/* Chooses the canvas that the other calls use, and gives it a size in pixels. Returns false if the browser
 * cannot make one so large. */
bool host_begin(bool is_on_screen, int width, int height);

/* These are the canvas's own operations of the same names. */
void host_save(void);
void host_restore(void);
void host_set_transform(double xx, double yx, double xy, double yy, double x, double y);
void host_begin_path(void);
void host_move_to(double x, double y);
void host_line_to(double x, double y);
void host_curve_to(double x1, double y1, double x2, double y2, double x, double y);
void host_arc(double x, double y, double radius, double from, double to);
void host_rect(double x, double y, double width, double height);
void host_close_path(void);
void host_fill(void);
void host_stroke(double width);
void host_clip(void);

/* A colour is 0xRRGGBB. */
void host_set_colour(uint32_t colour, double opacity);
void host_fill_background(void);
void host_fill_gradient(const uint32_t *colours, size_t count, double left, double right);
void host_fill_image(const uint32_t *pixels, size_t columns, size_t rows, bool is_smooth, double x, double y,
                     double width, double height);

double host_measure_text(const char *text, double size, int style);
void host_fill_text(const char *text, double size, int style, double x, double baseline);

void host_read_pixels(uint32_t *pixels);
/* Returns the pixels as a PNG file in Base64. The caller frees it. */
char *host_encode_png(const uint32_t *pixels, size_t columns, size_t rows);

/* Makes the off-screen canvas a copy of an image file, on white, and no larger than `size`. That then becomes
 * the canvas's width and height. Returns false if the file is no image. */
bool host_load_image(const char *path, int size[2]);
