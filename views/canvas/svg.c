#include "views/canvas/svg.h"

#include "views/canvas/host.h"
#include "views/canvas/lettering.h"

#include <math.h>

struct svg {
    struct pen pen;
    GString *out, *path;
    unsigned definitions; /* each has its number as its id */
};

static GString *path_of(void *context)
{
    return ((struct svg *)context)->path;
}

/* Starts an element, which the caller ends, in the transformation that is in force. */
static void open_element(struct svg *svg, const char *name)
{
    const struct pen_state *now = &svg->pen.now;

    g_string_append_printf(svg->out, "<%s transform=\"matrix(%g %g %g %g %g %g)\"", name, now->xx, now->yx,
                           now->xy, now->yy, now->x, now->y);
}

static void open_path(struct svg *svg)
{
    open_element(svg, "path");
    g_string_append_printf(svg->out, " d=\"%s\"", svg->path->str);
}

static void restore(void *context)
{
    struct svg *svg = context;
    unsigned clips = svg->pen.now.clips;

    pen_restore(context);
    for (; clips > svg->pen.now.clips; clips--)
        g_string_append(svg->out, "</g>\n");
}

static void clear_path(void *context)
{
    g_string_truncate(path_of(context), 0);
}

static void move_to(void *context, double x, double y)
{
    g_string_append_printf(path_of(context), "M%g %g", x, y);
}

static void line_to(void *context, double x, double y)
{
    g_string_append_printf(path_of(context), path_of(context)->len > 0 ? "L%g %g" : "M%g %g", x, y);
}

static void curve_to(void *context, double x1, double y1, double x2, double y2, double x, double y)
{
    g_string_append_printf(path_of(context), "C%g %g %g %g %g %g", x1, y1, x2, y2, x, y);
}

/* One arc of SVG cannot be a whole circle, so it is drawn in two halves. */
static void arc(void *context, double x, double y, double radius, double from, double to)
{
    while (to < from)
        to += 2 * G_PI;
    line_to(context, x + radius * cos(from), y + radius * sin(from));
    for (int half = 1; half <= 2; half++) {
        double angle = from + (to - from) * half / 2;

        g_string_append_printf(path_of(context), "A%g %g 0 0 1 %g %g", radius, radius, x + radius * cos(angle),
                               y + radius * sin(angle));
    }
}

static void rectangle(void *context, struct rect rect)
{
    g_string_append_printf(path_of(context), "M%g %gh%gv%gh%gz", rect.x, rect.y, rect.width, rect.height,
                           -rect.width);
}

static void close_path(void *context)
{
    if (path_of(context)->len > 0)
        g_string_append_c(path_of(context), 'z');
}

static void fill_background(void *context)
{
    struct svg *svg = context;

    g_string_append_printf(svg->out, "<rect width=\"100%%\" height=\"100%%\" fill=\"#%06x\"/>\n",
                           svg->pen.now.colour);
}

static void fill(void *context)
{
    struct svg *svg = context;

    open_path(svg);
    g_string_append_printf(svg->out, " fill=\"#%06x\" opacity=\"%g\"/>\n", svg->pen.now.colour,
                           svg->pen.now.opacity);
}

static void stroke(void *context, double width)
{
    struct svg *svg = context;

    open_path(svg);
    g_string_append_printf(svg->out, " fill=\"none\" stroke=\"#%06x\" stroke-width=\"%g\" opacity=\"%g\"/>\n",
                           svg->pen.now.colour, width, svg->pen.now.opacity);
}

static void clip(void *context)
{
    struct svg *svg = context;

    g_string_append_printf(svg->out, "<clipPath id=\"d%u\">", ++svg->definitions);
    open_path(svg);
    g_string_append_printf(svg->out, "/></clipPath><g clip-path=\"url(#d%u)\">\n", svg->definitions);
    svg->pen.now.clips++;
}

static void fill_gradient(void *context, const struct colour *colours, size_t count, double left, double right)
{
    struct svg *svg = context;

    g_string_append_printf(svg->out,
                           "<linearGradient id=\"d%u\" gradientUnits=\"userSpaceOnUse\" x1=\"%g\" x2=\"%g\">",
                           ++svg->definitions, left, right);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(svg->out, "<stop offset=\"%g\" stop-color=\"#%06x\"/>",
                               (double)i / (double)(count - 1), colour_pack(colours[i]));
    g_string_append(svg->out, "</linearGradient>");
    open_path(svg);
    g_string_append_printf(svg->out, " fill=\"url(#d%u)\"/>\n", svg->definitions);
}

static void fill_image(void *context, struct image image, struct rect area)
{
    struct svg *svg = context;

    if (image.columns == 0 || image.rows == 0)
        return;

    g_autofree char *png = host_encode_png(image.pixels, image.columns, image.rows);

    pen_save(context);
    clip(context);
    open_element(svg, "image");
    g_string_append_printf(svg->out,
                           " x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" preserveAspectRatio=\"none\" "
                           "style=\"image-rendering:%s\" href=\"data:image/png;base64,%s\"/>\n",
                           area.x, area.y, area.width, area.height, image.is_smooth ? "auto" : "pixelated",
                           png);
    restore(context);
}

/* The text is given its measured length, so that it keeps its place where another font stands in. */
static void write_text(struct pen *pen, struct font font, uint32_t colour, const char *text, double x,
                       double baseline)
{
    struct svg *svg = (struct svg *)pen;
    g_autofree char *valid = g_utf8_make_valid(text, -1), *escaped = g_markup_escape_text(valid, -1);

    open_element(svg, "text");
    g_string_append_printf(svg->out, " x=\"%g\" y=\"%g\" textLength=\"%g\" font-size=\"%g\" fill=\"#%06x\"", x,
                           baseline, host_measure_text(valid, font.size, font.style), font.size, colour);
    if (colour == pen->now.colour && pen->now.opacity < 1)
        g_string_append_printf(svg->out, " opacity=\"%g\"", pen->now.opacity);
    if (font.style & FONT_BOLD)
        g_string_append(svg->out, " font-weight=\"600\"");
    if (font.style & FONT_ITALIC)
        g_string_append(svg->out, " font-style=\"italic\"");
    if (font.style & FONT_MONOSPACE)
        g_string_append(svg->out, " font-family=\"DejaVu Sans Mono, monospace\"");
    g_string_append_printf(svg->out, ">%s</text>\n", escaped);
}

static const struct backend BACKEND = {
    .save = pen_save,
    .restore = restore,
    .translate = pen_translate,
    .scale = pen_scale,
    .rotate = pen_rotate,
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

struct render_target render_target_open_svg(GString *out, int width, int height, double scale)
{
    struct svg *svg = g_new(struct svg, 1);

    *svg = (struct svg){{write_text}, out, g_string_new(NULL)};
    pen_init(&svg->pen, scale);
    pen_save(svg);
    g_string_append_printf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%dpx\" height=\"%dpx\" viewBox=\"0 0 %d "
        "%d\" font-family=\"Inter, sans-serif\" stroke-linejoin=\"round\" xml:space=\"preserve\">\n",
        width, height, width, height);
    return (struct render_target){&BACKEND, svg};
}

void render_target_close_svg(struct render_target target)
{
    struct svg *svg = target.context;

    restore(svg);
    g_string_append(svg->out, "</svg>\n");
    pen_clear(&svg->pen);
    g_string_free(svg->path, TRUE);
    g_free(svg);
}
