/* What the back ends for a browser's canvas and for SVG have in common: the transformation, the colour, and the
 * layout of text. The context of each is a struct that starts with a pen. */
#pragma once

#include "views/slides/backend.h"

struct font {
    double size;
    int style; /* see host.h */
};

/* The point (px, py) lies on the pixel (xx * px + xy * py + x, yx * px + yy * py + y). */
struct pen_state {
    double xx, yx, xy, yy, x, y;
    uint32_t colour;
    double opacity;
    unsigned clips; /* how many are in force */
};

struct pen {
    /* Draws one line of text in a colour. */
    void (*write)(struct pen *pen, struct font font, uint32_t colour, const char *text, double x,
                  double baseline);
    struct pen_state now;
    GArray *saved;
};

void pen_init(struct pen *pen, double scale);
void pen_clear(struct pen *pen);

uint32_t colour_pack(struct colour colour);

/* These are operations of struct backend. They change only the pen. */
void pen_save(void *context);
void pen_restore(void *context);
void pen_translate(void *context, double x, double y);
void pen_scale(void *context, double factor);
void pen_rotate(void *context, double angle);
struct pixel_mapping pen_pixel_mapping(void *context);
void pen_set_colour(void *context, struct colour colour, double opacity);
