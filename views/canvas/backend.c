#include "views/canvas/backend.h"

#include "views/canvas/host.h"
#include "views/canvas/lettering.h"

static void send_transform(const struct pen *pen)
{
    host_set_transform(pen->now.xx, pen->now.yx, pen->now.xy, pen->now.yy, pen->now.x, pen->now.y);
}

static void save(void *context)
{
    pen_save(context);
    host_save();
}

static void restore(void *context)
{
    pen_restore(context);
    host_restore();
}

static void move_origin(void *context, double x, double y)
{
    pen_translate(context, x, y);
    send_transform(context);
}

static void scale_by(void *context, double factor)
{
    pen_scale(context, factor);
    send_transform(context);
}

static void rotate(void *context, double angle)
{
    pen_rotate(context, angle);
    send_transform(context);
}

static void clear_path(G_GNUC_UNUSED void *context)
{
    host_begin_path();
}

static void move_to(G_GNUC_UNUSED void *context, double x, double y)
{
    host_move_to(x, y);
}

static void line_to(G_GNUC_UNUSED void *context, double x, double y)
{
    host_line_to(x, y);
}

static void curve_to(G_GNUC_UNUSED void *context, double x1, double y1, double x2, double y2, double x,
                     double y)
{
    host_curve_to(x1, y1, x2, y2, x, y);
}

/* A canvas throws an exception for a negative radius. */
static void arc(G_GNUC_UNUSED void *context, double x, double y, double radius, double from, double to)
{
    host_arc(x, y, MAX(radius, 0), from, to);
}

static void rectangle(G_GNUC_UNUSED void *context, struct rect rect)
{
    host_rect(rect.x, rect.y, rect.width, rect.height);
}

static void close_path(G_GNUC_UNUSED void *context)
{
    host_close_path();
}

static void send_colour(const struct pen *pen)
{
    host_set_colour(pen->now.colour, pen->now.opacity);
}

static void fill_background(void *context)
{
    send_colour(context);
    host_fill_background();
}

static void fill(void *context)
{
    send_colour(context);
    host_fill();
}

static void stroke(void *context, double width)
{
    send_colour(context);
    if (width > 0)
        host_stroke(width);
}

static void clip(G_GNUC_UNUSED void *context)
{
    host_clip();
}

static void fill_gradient(G_GNUC_UNUSED void *context, const struct colour *colours, size_t count, double left,
                          double right)
{
    g_autofree uint32_t *packed = g_new(uint32_t, count);

    for (size_t i = 0; i < count; i++)
        packed[i] = colour_pack(colours[i]);
    host_fill_gradient(packed, count, left, right);
}

static void fill_image(G_GNUC_UNUSED void *context, struct image image, struct rect area)
{
    if (image.columns > 0 && image.rows > 0)
        host_fill_image(image.pixels, image.columns, image.rows, image.is_smooth, area.x, area.y, area.width,
                        area.height);
}

static void write_text(struct pen *pen, struct font font, uint32_t colour, const char *text, double x,
                       double baseline)
{
    host_set_colour(colour, colour == pen->now.colour ? pen->now.opacity : 1);
    host_fill_text(text, font.size, font.style, x, baseline);
}

static const struct backend BACKEND = {
    .save = save,
    .restore = restore,
    .translate = move_origin,
    .scale = scale_by,
    .rotate = rotate,
    .pixel_mapping = pen_pixel_mapping,
    .clear_path = clear_path,
    .move_to = move_to,
    .line_to = line_to,
    .curve_to = curve_to,
    .arc = arc,
    .rectangle = rectangle,
    .close_path = close_path,
    .set_colour = pen_set_colour,
    .fill_background = fill_background,
    .fill = fill,
    .stroke = stroke,
    .clip = clip,
    .fill_gradient = fill_gradient,
    .fill_image = fill_image,
    .measure_label = lettering_measure_label,
    .draw_label = lettering_draw_label,
    .measure_paragraph = lettering_measure_paragraph,
    .draw_paragraph = lettering_draw_paragraph,
    .draw_numbers = lettering_draw_numbers,
};

struct render_target render_target_open_canvas(double scale)
{
    struct pen *pen = g_new(struct pen, 1);

    pen->write = write_text;
    pen_init(pen, scale);
    host_begin_path();
    send_transform(pen);
    return (struct render_target){&BACKEND, pen};
}

void render_target_close_canvas(struct render_target target)
{
    pen_clear(target.context);
    g_free(target.context);
}
