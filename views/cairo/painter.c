#include "views/cairo/painter.h"

#include <math.h>

enum { MOST_LAYOUTS = 6000 };

#define RGB(hex)                                                                                               \
    {                                                                                                          \
        ((hex) >> 16) / 255.0, ((hex) >> 8 & 255) / 255.0, ((hex)&255) / 255.0                                 \
    }

/* The inks keep a contrast of 4.5 on their cards, and stay apart under colour blindness. */
static const struct theme DARK = {
    RGB(0x101216),
    RGB(0x1b1e24),
    RGB(0x343943),
    RGB(0x2a2e37),
    {RGB(0xeeeeee), RGB(0xffffff), RGB(0x9aa0aa), RGB(0x5fafff), RGB(0xffaf00), RGB(0xf0702a)},
    {RGB(0x1f3f6b), RGB(0x2a74d0), RGB(0x72c0ff), RGB(0xe9f7ff)}};
static const struct theme LIGHT = {
    RGB(0xeef0f4),
    RGB(0xffffff),
    RGB(0xd3d7df),
    RGB(0xebedf2),
    {RGB(0x1c1c1c), RGB(0x000000), RGB(0x6b7079), RGB(0x005fd7), RGB(0xaf5f00), RGB(0x870000)},
    {RGB(0xc4defb), RGB(0x62a5f0), RGB(0x0f5fd0), RGB(0x062561)}};

struct typesetter {
    PangoContext *context;
    PangoFontDescription *fonts[FACE_COUNT];
    GHashTable *layouts,
        *older; /* when the first is full it becomes the second, so no layout in use is freed */
    PangoFont *loaded[FACE_COUNT];
};

const struct theme *theme_of(bool light)
{
    return light ? &LIGHT : &DARK;
}

struct colour colour_between(struct colour from, struct colour to, double fraction)
{
    return (struct colour){from.red + (to.red - from.red) * fraction,
                           from.green + (to.green - from.green) * fraction,
                           from.blue + (to.blue - from.blue) * fraction};
}

bool rect_holds(struct rect rect, double x, double y)
{
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

struct rect cell_map_rect(const struct cell_map *map, size_t dot)
{
    double width = map->area.width / (double)map->columns, height = map->area.height / (double)map->rows;
    size_t row = dot / map->columns;

    return (struct rect){map->area.x + (double)(dot % map->columns) * width, map->area.y + (double)row * height,
                         width, height};
}

static GHashTable *layout_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

/* Nothing is hinted or rounded, so text takes the same room at every scale and in every format. */
struct typesetter *typesetter_new(void)
{
    static const double SIZES[FACE_COUNT] = {17, 17, 14, 22};
    struct typesetter *typesetter = g_new0(struct typesetter, 1);
    cairo_font_options_t *options = cairo_font_options_create();

    typesetter->context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(typesetter->context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(typesetter->context, FALSE);
    for (enum face face = FACE_BODY; face < FACE_COUNT; face++) {
        typesetter->fonts[face] = pango_font_description_from_string("Inter, Noto Sans CJK SC, Sans");
        pango_font_description_set_absolute_size(typesetter->fonts[face], SIZES[face] * PANGO_SCALE);
        pango_font_description_set_weight(typesetter->fonts[face], face == FACE_BOLD || face == FACE_HEADLINE
                                                                       ? PANGO_WEIGHT_SEMIBOLD
                                                                       : PANGO_WEIGHT_NORMAL);
    }
    typesetter->layouts = layout_table();
    typesetter->older = layout_table();
    return typesetter;
}

void typesetter_free(struct typesetter *typesetter)
{
    if (typesetter == NULL)
        return;
    g_hash_table_unref(typesetter->layouts);
    g_hash_table_unref(typesetter->older);
    for (enum face face = FACE_BODY; face < FACE_COUNT; face++) {
        pango_font_description_free(typesetter->fonts[face]);
        g_clear_object(&typesetter->loaded[face]);
    }
    g_object_unref(typesetter->context);
    g_free(typesetter);
}

cairo_scaled_font_t *face_font(struct painter *painter, enum face face)
{
    struct typesetter *typesetter = painter->typesetter;

    if (typesetter->loaded[face] == NULL)
        typesetter->loaded[face] = pango_context_load_font(typesetter->context, typesetter->fonts[face]);
    return pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(typesetter->loaded[face]));
}

/* Takes over the key. Figures line up, and no ligature may change what a user typed. */
static PangoLayout *new_layout(struct typesetter *typesetter, char *key, enum face face, const char *text)
{
    PangoLayout *layout = pango_layout_new(typesetter->context);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    g_autofree char *valid = g_utf8_make_valid(text, -1);

    if (g_hash_table_size(typesetter->layouts) >= MOST_LAYOUTS) {
        g_hash_table_unref(typesetter->older);
        typesetter->older = typesetter->layouts;
        typesetter->layouts = layout_table();
    }
    pango_attr_list_insert(attributes, pango_attr_font_features_new(text[strspn(text, "0123456789.,%x")] == '\0'
                                                                        ? "tnum, calt=0, liga=0"
                                                                        : "calt=0, liga=0"));
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_font_description(layout, typesetter->fonts[face]);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_text(layout, valid, -1);
    g_hash_table_insert(typesetter->layouts, key, layout);
    return layout;
}

/* With a negative width it is never cut. */
static PangoLayout *label_layout(struct painter *painter, enum face face, const char *text, int width)
{
    g_autofree char *key = g_strdup_printf("%d %d %s", face, width, text);
    PangoLayout *layout = g_hash_table_lookup(painter->typesetter->layouts, key);

    if (layout == NULL) {
        layout = new_layout(painter->typesetter, g_steal_pointer(&key), face, text);
        pango_layout_set_single_paragraph_mode(layout, TRUE);
        pango_layout_set_width(layout, width < 0 ? -1 : width * PANGO_SCALE);
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    }
    return layout;
}

static double layout_width(PangoLayout *layout)
{
    int width = 0;

    pango_layout_get_size(layout, &width, NULL);
    return pango_units_to_double(width);
}

double layout_height(PangoLayout *layout)
{
    int height = 0;

    pango_layout_get_size(layout, NULL, &height);
    return pango_units_to_double(height);
}

double label_width(struct painter *painter, enum face face, const char *text)
{
    return text[0] == '\0' ? 0 : layout_width(label_layout(painter, face, text, -1));
}

void paint_layout(struct painter *painter, PangoLayout *layout, double x, double y)
{
    cairo_move_to(painter->cairo, x, y);
    pango_cairo_show_layout(painter->cairo, layout);
    cairo_new_path(painter->cairo);
}

double paint_label(struct painter *painter, enum face face, struct rect rect, double align, const char *text)
{
    if (text[0] == '\0' || rect.width < 8)
        return 0;

    PangoLayout *layout = label_layout(
        painter, face, text, label_width(painter, face, text) > rect.width + 1 ? (int)rect.width : -1);
    double size = pango_units_to_double(pango_font_description_get_size(painter->typesetter->fonts[face]));
    double baseline =
        rect.y + rect.height / 2 + 0.36 * size; /* by the capitals, whichever fonts the line needs */

    paint_layout(painter, layout, rect.x + align * (rect.width - layout_width(layout)),
                 baseline - pango_units_to_double(pango_layout_get_baseline(layout)));
    return layout_width(layout);
}

enum face face_of(enum role role)
{
    return role == ROLE_STRONG || role >= ROLE_CURRENT ? FACE_BOLD : FACE_BODY;
}

static void mark_up(PangoAttrList *attributes, PangoAttribute *attribute, size_t start, size_t length)
{
    attribute->start_index = (guint)start;
    attribute->end_index = (guint)(start + length);
    pango_attr_list_insert(attributes, attribute);
}

PangoLayout *prose_layout(struct painter *painter, enum face face, const struct span *spans, size_t count,
                          double width, int lines)
{
    g_autoptr(GString) text = g_string_new(NULL), key = g_string_new(NULL);

    g_string_printf(key, "prose %d %d %d %d", face, (int)width, lines, painter->theme == &LIGHT);
    for (size_t i = 0; i < count; i++) {
        g_string_append(text, spans[i].text);
        g_string_append(g_string_append_c(key, (char)(1 + spans[i].role)), spans[i].text);
    }

    PangoLayout *layout = g_hash_table_lookup(painter->typesetter->layouts, key->str);

    if (layout != NULL)
        return layout;
    layout = new_layout(painter->typesetter, g_strdup(key->str), face, text->str);

    PangoAttrList *attributes = pango_layout_get_attributes(layout);

    pango_attr_list_insert(attributes, pango_attr_line_height_new_absolute((face == FACE_SMALL      ? SMALL_LINE
                                                                            : face == FACE_HEADLINE ? 29
                                                                                                    : LINE) *
                                                                           PANGO_SCALE));
    for (size_t i = 0, start = 0; i < count; start += strlen(spans[i++].text)) {
        struct colour ink = painter->theme->inks[spans[i].role];

        mark_up(attributes,
                pango_attr_foreground_new((guint16)(ink.red * 65535), (guint16)(ink.green * 65535),
                                          (guint16)(ink.blue * 65535)),
                start, strlen(spans[i].text));
        if (face_of(spans[i].role) == FACE_BOLD)
            mark_up(attributes, pango_attr_weight_new(PANGO_WEIGHT_SEMIBOLD), start, strlen(spans[i].text));
    }
    pango_layout_set_width(layout, MAX((int)width, 1) * PANGO_SCALE);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    if (lines > 0 && pango_layout_get_line_count(layout) > lines) {
        pango_layout_set_height(
            layout,
            (int)((layout_height(layout) / pango_layout_get_line_count(layout) * lines + 2) * PANGO_SCALE));
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    }
    return layout;
}

void paint_with(struct painter *painter, struct colour colour, double opacity)
{
    cairo_set_source_rgba(painter->cairo, colour.red, colour.green, colour.blue, opacity);
}

void paint_with_role(struct painter *painter, enum role role)
{
    paint_with(painter, painter->theme->inks[role], 1);
}

static void trace_rounded(cairo_t *cairo, struct rect rect, double radius)
{
    radius = fmax(fmin(radius, fmin(rect.width, rect.height) / 2), 0);
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, rect.x + rect.width - radius, rect.y + radius, radius, -M_PI_2, 0);
    cairo_arc(cairo, rect.x + rect.width - radius, rect.y + rect.height - radius, radius, 0, M_PI_2);
    cairo_arc(cairo, rect.x + radius, rect.y + rect.height - radius, radius, M_PI_2, M_PI);
    cairo_arc(cairo, rect.x + radius, rect.y + radius, radius, M_PI, 3 * M_PI_2);
    cairo_close_path(cairo);
}

void paint_rounded(struct painter *painter, struct rect rect, double radius, struct colour colour,
                   double opacity)
{
    paint_with(painter, colour, opacity);
    trace_rounded(painter->cairo, rect, radius);
    cairo_fill(painter->cairo);
}

void paint_outline(struct painter *painter, struct rect rect, double radius, struct colour colour,
                   double opacity)
{
    paint_with(painter, colour, opacity);
    trace_rounded(painter->cairo, rect, radius);
    cairo_set_line_width(painter->cairo, 1.5);
    cairo_stroke(painter->cairo);
}

void paint_line(struct painter *painter, double x1, double y1, double x2, double y2, double width)
{
    cairo_move_to(painter->cairo, x1, y1);
    cairo_line_to(painter->cairo, x2, y2);
    cairo_set_line_width(painter->cairo, width);
    cairo_stroke(painter->cairo);
}

void paint_disc(struct painter *painter, double x, double y, double radius)
{
    cairo_arc(painter->cairo, x, y, radius, 0, 2 * M_PI);
    cairo_fill(painter->cairo);
}

void paint_arrowhead(struct painter *painter, double x, double y, double angle)
{
    cairo_move_to(painter->cairo, x, y);
    for (int side = -1; side <= 1; side += 2)
        cairo_line_to(painter->cairo, x - 10 * cos(angle + 0.45 * side), y - 10 * sin(angle + 0.45 * side));
    cairo_fill(painter->cairo);
}

double ease(double fraction)
{
    fraction = CLAMP(fraction, 0, 1);
    return fraction * fraction * (3 - 2 * fraction);
}
