#include "views/canvas/pen.h"

#include <math.h>

void pen_init(struct pen *pen, double scale)
{
    pen->now = (struct pen_state){.xx = scale, .yy = scale, .opacity = 1};
    pen->saved = g_array_new(FALSE, FALSE, sizeof pen->now);
}

void pen_clear(struct pen *pen)
{
    g_array_unref(pen->saved);
}

static uint32_t channel(double level)
{
    return (uint32_t)lround(255 * CLAMP(level, 0, 1));
}

uint32_t colour_pack(struct colour colour)
{
    return channel(colour.red) << 16 | channel(colour.green) << 8 | channel(colour.blue);
}

static struct pen_state *state_of(void *context)
{
    return &((struct pen *)context)->now;
}

void pen_save(void *context)
{
    struct pen *pen = context;

    g_array_append_val(pen->saved, pen->now);
}

void pen_restore(void *context)
{
    struct pen *pen = context;

    pen->now = g_array_index(pen->saved, struct pen_state, pen->saved->len - 1);
    g_array_set_size(pen->saved, pen->saved->len - 1);
}

void pen_translate(void *context, double x, double y)
{
    struct pen_state *now = state_of(context);

    now->x += now->xx * x + now->xy * y;
    now->y += now->yx * x + now->yy * y;
}

/* Turns and enlarges by the complex number `real` + i `imaginary`. */
static void multiply(struct pen_state *now, double real, double imaginary)
{
    struct pen_state old = *now;

    now->xx = now->yy = old.xx * real - old.yx * imaginary;
    now->yx = old.yx * real + old.xx * imaginary;
    now->xy = -now->yx;
}

void pen_scale(void *context, double factor)
{
    multiply(state_of(context), factor, 0);
}

void pen_rotate(void *context, double angle)
{
    multiply(state_of(context), cos(angle), sin(angle));
}

struct pixel_mapping pen_pixel_mapping(void *context)
{
    const struct pen_state *now = state_of(context);

    return (struct pixel_mapping){now->xx, now->x, now->y};
}

void pen_set_colour(void *context, struct colour colour, double opacity)
{
    state_of(context)->colour = colour_pack(colour);
    state_of(context)->opacity = opacity;
}
