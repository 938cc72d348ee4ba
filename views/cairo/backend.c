#include "views/cairo/backend.h"

struct context {
    cairo_t *cairo;
    struct typesetter *typesetter;
};

static cairo_t *cairo_of(const struct context *context)
{
    return context->cairo;
}

static struct typesetter *typesetter_of(const struct context *context)
{
    return context->typesetter;
}

static void save(void *context)
{
    cairo_save(cairo_of(context));
}

static void restore(void *context)
{
    cairo_restore(cairo_of(context));
}

static void move_origin(void *context, double x, double y)
{
    cairo_translate(cairo_of(context), x, y);
}

static void scale_by(void *context, double factor)
{
    cairo_scale(cairo_of(context), factor, factor);
}

static void rotate(void *context, double angle)
{
    cairo_rotate(cairo_of(context), angle);
}

static struct pixel_mapping pixel_mapping(void *context)
{
    cairo_matrix_t matrix;

    cairo_get_matrix(cairo_of(context), &matrix);
    return (struct pixel_mapping){matrix.xx, matrix.x0, matrix.y0};
}

static void clear_path(void *context)
{
    cairo_new_path(cairo_of(context));
}

static void move_to(void *context, double x, double y)
{
    cairo_move_to(cairo_of(context), x, y);
}

static void line_to(void *context, double x, double y)
{
    cairo_line_to(cairo_of(context), x, y);
}

static void curve_to(void *context, double x1, double y1, double x2, double y2, double x, double y)
{
    cairo_curve_to(cairo_of(context), x1, y1, x2, y2, x, y);
}

static void arc(void *context, double x, double y, double radius, double from, double to)
{
    cairo_arc(cairo_of(context), x, y, radius, from, to);
}

static void rectangle(void *context, struct rect rect)
{
    cairo_rectangle(cairo_of(context), rect.x, rect.y, rect.width, rect.height);
}

static void close_path(void *context)
{
    cairo_close_path(cairo_of(context));
}

static void set_colour(void *context, struct colour colour, double opacity)
{
    cairo_set_source_rgba(cairo_of(context), colour.red, colour.green, colour.blue, opacity);
}

static void fill_background(void *context)
{
    cairo_paint(cairo_of(context));
}

static void fill(void *context)
{
    cairo_fill_preserve(cairo_of(context));
}

static void stroke(void *context, double width)
{
    cairo_set_line_width(cairo_of(context), width);
    cairo_stroke_preserve(cairo_of(context));
}

static void clip(void *context)
{
    cairo_clip_preserve(cairo_of(context));
}

static void fill_gradient(void *context, const struct colour *colours, size_t count, double left, double right)
{
    cairo_t *cairo = cairo_of(context);
    cairo_pattern_t *gradient = cairo_pattern_create_linear(left, 0, right, 0);

    for (size_t i = 0; i < count; i++)
        cairo_pattern_add_color_stop_rgb(gradient, (double)i / (double)(count - 1), colours[i].red,
                                         colours[i].green, colours[i].blue);
    cairo_save(cairo);
    cairo_set_source(cairo, gradient);
    cairo_fill_preserve(cairo);
    cairo_restore(cairo);
    cairo_pattern_destroy(gradient);
}

/* The pixels are copied, because an SVG or PDF surface reads them only when its page is finished. */
static void fill_image(void *context, struct image image, struct rect area)
{
    cairo_t *cairo = cairo_of(context);
    cairo_surface_t *copy = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)image.columns, (int)image.rows);
    unsigned char *bytes = cairo_image_surface_get_data(copy);
    size_t stride = (size_t)cairo_image_surface_get_stride(copy);

    for (size_t row = 0; bytes != NULL && row < image.rows; row++)
        memcpy(bytes + row * stride, image.pixels + row * image.columns, image.columns * sizeof *image.pixels);
    cairo_surface_mark_dirty(copy);
    cairo_save(cairo);
    cairo_translate(cairo, area.x, area.y);
    cairo_scale(cairo, area.width / (double)image.columns, area.height / (double)image.rows);
    cairo_set_source_surface(cairo, copy, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo),
                             image.is_smooth ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_fill_preserve(cairo);
    cairo_restore(cairo);
    cairo_surface_destroy(copy);
}

static void fill_outlines(cairo_t *cairo, PangoGlyphItem *run, double x, double baseline)
{
    cairo_save(cairo);
    for (const GSList *each = run->item->analysis.extra_attrs; each != NULL; each = each->next) {
        const PangoAttrColor *ink = each->data;

        if (ink->attr.klass->type == PANGO_ATTR_FOREGROUND)
            cairo_set_source_rgb(cairo, ink->color.red / 65535.0, ink->color.green / 65535.0,
                                 ink->color.blue / 65535.0);
    }
    cairo_move_to(cairo, x, baseline);
    pango_cairo_glyph_string_path(cairo, run->item->analysis.font, run->glyphs);
    cairo_fill(cairo);
    cairo_restore(cairo);
}

/* Cairo 1.16 damages a few glyphs when it embeds Noto Sans CJK, such as that of 如, and readers leave them
 * blank. So a PDF has the outlines of its ideographs over their text. */
static void outline_ideographs(cairo_t *cairo, PangoLayout *layout, double x, double y)
{
    PangoLayoutIter *at = pango_layout_get_iter(layout);

    do {
        PangoGlyphItem *run = pango_layout_iter_get_run_readonly(at);
        PangoRectangle box;

        pango_layout_iter_get_run_extents(at, NULL, &box);
        if (run != NULL && run->item->analysis.script == G_UNICODE_SCRIPT_HAN)
            fill_outlines(cairo, run, x + pango_units_to_double(box.x),
                          y + pango_units_to_double(pango_layout_iter_get_run_baseline(at)));
    } while (pango_layout_iter_next_run(at));
    pango_layout_iter_free(at);
}

static void show_layout(cairo_t *cairo, PangoLayout *layout, double x, double y)
{
    cairo_move_to(cairo, x, y);
    pango_cairo_show_layout(cairo, layout);
    cairo_new_path(cairo);
    if (cairo_surface_get_type(cairo_get_target(cairo)) == CAIRO_SURFACE_TYPE_PDF)
        outline_ideographs(cairo, layout, x, y);
}

static double measure_label(void *context, struct label label)
{
    return typeset_extent(typesetter_label(typesetter_of(context), label)).width;
}

static void draw_label(void *context, struct label label, double x, double baseline)
{
    PangoLayout *layout = typesetter_label(typesetter_of(context), label);

    show_layout(cairo_of(context), layout, x,
                baseline - pango_units_to_double(pango_layout_get_baseline(layout)));
}

static struct extent measure_paragraph(void *context, struct paragraph paragraph, const struct theme *theme)
{
    return typeset_extent(typesetter_paragraph(typesetter_of(context), paragraph, theme));
}

static void draw_paragraph(void *context, struct paragraph paragraph, const struct theme *theme, double x,
                           double y)
{
    show_layout(cairo_of(context), typesetter_paragraph(typesetter_of(context), paragraph, theme), x, y);
}

struct digit {
    unsigned long glyph;
    double width;
};

/* Appends the number's glyphs, from its last digit to its first. */
static void append_number(GArray *glyphs, const struct digit digits[10], struct placed_number number)
{
    double width = digits[number.value % 10].width;

    for (uint64_t rest = number.value / 10; rest > 0; rest /= 10)
        width += digits[rest % 10].width;

    cairo_glyph_t glyph = {.x = number.centre_x + width / 2, .y = number.baseline};

    do {
        glyph.index = digits[number.value % 10].glyph;
        glyph.x -= digits[number.value % 10].width;
        g_array_append_val(glyphs, glyph);
        number.value /= 10;
    } while (number.value > 0);
}

/* This goes around Pango, because a layout for each number would be eight times slower. */
static void draw_numbers(void *context, const struct placed_number *numbers, size_t count, double font_size)
{
    cairo_t *cairo = cairo_of(context);
    cairo_scaled_font_t *font = typesetter_body_font(typesetter_of(context));
    g_autoptr(GArray) glyphs = g_array_new(FALSE, FALSE, sizeof(cairo_glyph_t));
    struct digit digits[10];
    cairo_glyph_t *found = NULL;
    int found_count = 0;

    if (cairo_scaled_font_text_to_glyphs(font, 0, 0, "0123456789", 10, &found, &found_count, NULL, NULL,
                                         NULL) != CAIRO_STATUS_SUCCESS)
        return;
    cairo_set_scaled_font(cairo, font);
    cairo_set_font_size(cairo, font_size);
    for (int i = 0; i < 10; i++) {
        cairo_text_extents_t extents;

        cairo_glyph_extents(cairo, &found[i], 1, &extents);
        digits[i] = (struct digit){found[i].index, extents.x_advance};
    }
    cairo_glyph_free(found);
    for (size_t i = 0; i < count; i++)
        append_number(glyphs, digits, numbers[i]);
    cairo_show_glyphs(cairo, (cairo_glyph_t *)(void *)glyphs->data, (int)glyphs->len);
}

static const struct backend BACKEND = {
    .save = save,
    .restore = restore,
    .translate = move_origin,
    .scale = scale_by,
    .rotate = rotate,
    .pixel_mapping = pixel_mapping,
    .clear_path = clear_path,
    .move_to = move_to,
    .line_to = line_to,
    .curve_to = curve_to,
    .arc = arc,
    .rectangle = rectangle,
    .close_path = close_path,
    .set_colour = set_colour,
    .fill_background = fill_background,
    .fill = fill,
    .stroke = stroke,
    .clip = clip,
    .fill_gradient = fill_gradient,
    .fill_image = fill_image,
    .measure_label = measure_label,
    .draw_label = draw_label,
    .measure_paragraph = measure_paragraph,
    .draw_paragraph = draw_paragraph,
    .draw_numbers = draw_numbers,
};

struct render_target render_target_open_cairo(cairo_surface_t *surface, struct typesetter *typesetter,
                                              double scale)
{
    struct context *context = g_new(struct context, 1);

    *context = (struct context){cairo_create(surface), typesetter};
    cairo_scale(context->cairo, scale, scale);
    cairo_set_line_join(context->cairo, CAIRO_LINE_JOIN_ROUND);
    return (struct render_target){&BACKEND, context};
}

cairo_status_t render_target_close_cairo(struct render_target target)
{
    cairo_status_t status = cairo_status(cairo_of(target.context));

    cairo_destroy(cairo_of(target.context));
    g_free(target.context);
    return status;
}
