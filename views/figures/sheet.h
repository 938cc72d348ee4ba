/* What a figure is drawn on. views/cairo and views/canvas each implement this. */
#pragma once

#include "views/slides/slide.h"

enum figure_format { FIGURE_PNG, FIGURE_SVG, FIGURE_PDF, FIGURE_GIF };

struct figure {
    enum figure_format format;
    int width, height; /* in pixels; a long report makes it taller */
    double zoom;
    bool light;
    const char *subject;
    enum layout layout;
};

struct sheet;

/* Returns NULL, with the reason in `*failure`, if nothing can be drawn. A GIF's sheet only holds pixels. */
struct sheet *sheet_open(struct figure figure, const char **failure);

/* Frees the sheet. Returns the file's bytes, or NULL with the reason in `*failure`. */
GBytes *sheet_close(struct sheet *sheet, const char **failure);

/* Each page is drawn between these two. A PDF lists a page that has a `bookmark` in its outline. The second
 * returns whether all has gone well so far. */
struct render_target sheet_begin_page(struct sheet *sheet, double scale, const char *bookmark);
bool sheet_end_page(struct sheet *sheet, struct render_target target);

/* The last page of a GIF's sheet, as one 0xRRGGBB for each pixel. */
const uint32_t *sheet_pixels(struct sheet *sheet);

/* A larger image is read at this size, in pixels. */
enum { WIDEST_IMAGE = 2560, TALLEST_IMAGE = 1440 };

/* Reads an image file, whose pixels then live as long as `owner`. Returns why it cannot, or NULL. Without
 * graphics it reads nothing, and succeeds. */
const char *image_load(struct report *owner, const char *path, struct image *image);
