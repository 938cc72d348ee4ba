/* The text widget: lines break at spaces and between wide characters. */
#include "views/cells/widgets.h"
#include "views/report/line_breaks.h"

struct glyph {
    const char *bytes;
    size_t length;
    int width;
    enum role role;
    bool is_joined; /* to the one before it */
};

static GArray *glyphs_of(const struct span *spans, size_t count)
{
    GArray *glyphs = g_array_new(FALSE, FALSE, sizeof(struct glyph));

    for (size_t i = 0; i < count; i++) {
        for (const char *at = spans[i].text; *at != '\0';) {
            struct glyph glyph = {
                .bytes = at, .role = spans[i].role, .is_joined = spans[i].is_unbroken && at > spans[i].text};

            glyph.length = glyph_measure(at, &glyph.width);
            at += glyph.length;
            g_array_append_val(glyphs, glyph);
        }
    }
    return glyphs;
}

static gunichar character_of(struct glyph glyph)
{
    return g_utf8_get_char_validated(glyph.bytes, -1);
}

/* The number of glyphs, at least one, that go on the line. A closing space or newline is among them. */
static size_t line_length(const struct glyph *glyphs, size_t count, int room)
{
    size_t last_break = 0;
    int used = 0;

    for (size_t i = 0; i < count; i++) {
        if (glyphs[i].bytes[0] == '\n')
            return i + 1;
        if (i > 0 && !glyphs[i].is_joined &&
            may_break_between(character_of(glyphs[i - 1]), character_of(glyphs[i])))
            last_break = i;
        used += glyphs[i].width;
        if (used > room && glyphs[i].bytes[0] != ' ')
            return last_break > 0 ? last_break : MAX(i, 1);
    }
    return count;
}

static void draw_line(struct canvas *canvas, struct box line, const struct glyph *glyphs, size_t count,
                      bool is_cut)
{
    int used = 0;

    for (size_t i = 0; i < count && glyphs[i].bytes[0] != '\n' && used + glyphs[i].width <= line.width - is_cut;
         i++) {
        g_autofree char *glyph = g_strndup(glyphs[i].bytes, glyphs[i].length);

        used += canvas_put(canvas, line.x + used, line.y, glyphs[i].role, glyph);
    }
    if (is_cut && line.width > 0)
        canvas_put(canvas, line.x + used, line.y, ROLE_QUIET, "…");
}

int wrap_spans(struct canvas *canvas, struct box box, const struct span *spans, size_t count)
{
    g_autoptr(GArray) glyphs = glyphs_of(spans, count);
    int lines = 0;

    for (size_t start = 0, length = 0; start < glyphs->len; start += length, lines++) {
        const struct glyph *first = &g_array_index(glyphs, struct glyph, start);

        length = line_length(first, glyphs->len - start, box.width);
        if (canvas != NULL && lines < box.height)
            draw_line(canvas, (struct box){box.x, box.y + lines, box.width, 1}, first, length,
                      lines == box.height - 1 && start + length < glyphs->len);
    }
    return lines;
}

static int wrap_text(const struct text *text, struct canvas *canvas, struct box box)
{
    return wrap_spans(canvas, box, (const struct span *)(void *)text->spans->data, text->spans->len);
}

static struct need measure_width(const void *body)
{
    const struct text *text = body;
    enum { NARROW = 24, COMFORTABLE = 36 };
    int width = 1;

    while (width < COMFORTABLE && wrap_text(text, NULL, (struct box){.width = width}) >
                                      wrap_text(text, NULL, (struct box){.width = G_MAXINT}))
        width += 7;
    return text->optional ? (struct need){0} : (struct need){MIN(width, NARROW), width, false};
}

static struct need measure_height(const void *body, int width)
{
    const struct text *text = body;
    int lines = wrap_text(text, NULL, (struct box){.width = width});

    if (text->max_lines > 0)
        return (struct need){MIN(lines, 1), MIN(lines, (int)text->max_lines), false};
    return (struct need){text->optional ? 0 : lines, lines, false};
}

static void draw(const void *body, struct canvas *canvas, struct box box)
{
    wrap_text(body, canvas, box);
}

const struct cell_renderer TEXT_IN_CELLS = {measure_width, measure_height, draw};
