#include "views/canvas/lettering.h"

#include "views/canvas/host.h"
#include "views/report/line_breaks.h"

#include <math.h>

enum { MOST_WIDTHS = 20000 };

#define ELLIPSIS "…"

/* Inter's baseline lies this share of its size below the middle of a line. */
static const double BASELINE = 0.364;

/* Text of one role that a line does not break within, with the spaces after it. */
struct word {
    struct key text;
    enum role role;
    double width, spaces;
    bool may_start_line, ends_line;
};

static struct font font_of(enum face face, enum role role)
{
    struct face_style style = FACE_STYLES[face];

    return (struct font){style.size, (style.is_bold || face_of(role) == FACE_BOLD) * FONT_BOLD +
                                         style.is_italic * FONT_ITALIC + style.is_monospace * FONT_MONOSPACE};
}

/* Numbers get digits of equal width, so that they line up. */
static struct font font_of_label(struct label label)
{
    struct font font = font_of(label.face, ROLE_TEXT);

    font.style += (label.text[strspn(label.text, "0123456789.,%x")] == '\0') * FONT_TABULAR;
    return font;
}

/* A frame asks for thousands of widths, and nearly all are those of the frame before. */
static double width_of(struct font font, struct key text)
{
    static GHashTable *widths;
    static GString *key;

    if (widths == NULL) {
        widths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        key = g_string_new(NULL);
    }
    g_string_append_c(g_string_truncate(key, 0), (char)font.size);
    g_string_append_len(g_string_append_c(key, (char)(1 + font.style)), text.bytes, (gssize)text.length);

    const double *known = g_hash_table_lookup(widths, key->str);

    if (known != NULL)
        return *known;

    double width = host_measure_text(key->str + 2, font.size, font.style);

    if (g_hash_table_size(widths) >= MOST_WIDTHS)
        g_hash_table_remove_all(widths);
    g_hash_table_insert(widths, g_strdup(key->str), g_memdup2(&width, sizeof width));
    return width;
}

/* The length in bytes of the longest start of `text` that fits. */
static size_t fitting_length(struct font font, struct key text, double room)
{
    glong fitting = 0, too_many = g_utf8_strlen(text.bytes, (gssize)text.length) + 1;

    while (too_many - fitting > 1) {
        glong middle = (fitting + too_many) / 2;
        size_t length = (size_t)(g_utf8_offset_to_pointer(text.bytes, middle) - text.bytes);

        *(width_of(font, (struct key){text.bytes, length}) <= room ? &fitting : &too_many) = middle;
    }
    return (size_t)(g_utf8_offset_to_pointer(text.bytes, fitting) - text.bytes);
}

/* The caller frees it. */
static char *cut_with_ellipsis(struct font font, struct key text, double room)
{
    size_t length = fitting_length(font, text, room - width_of(font, key_of(ELLIPSIS)));

    return g_strdup_printf("%.*s" ELLIPSIS, (int)length, text.bytes);
}

/* Returns NULL if the label fits as it is. */
static char *shorten(struct label label)
{
    struct font font = font_of_label(label);

    if (label.max_width == UNLIMITED_WIDTH || width_of(font, key_of(label.text)) <= label.max_width)
        return NULL;

    g_autofree char *valid = g_utf8_make_valid(label.text, -1);

    return cut_with_ellipsis(font, key_of(valid), label.max_width);
}

double lettering_measure_label(G_GNUC_UNUSED void *context, struct label label)
{
    g_autofree char *shorter = shorten(label);

    return width_of(font_of_label(label), key_of(shorter != NULL ? shorter : label.text));
}

void lettering_draw_label(void *context, struct label label, double x, double baseline)
{
    struct pen *pen = context;
    g_autofree char *shorter = shorten(label);

    pen->write(pen, font_of_label(label), pen->now.colour, shorter != NULL ? shorter : label.text, x, baseline);
}

void lettering_draw_numbers(void *context, const struct placed_number *numbers, size_t count, double font_size)
{
    struct pen *pen = context;
    struct font body = font_of(FACE_BODY, ROLE_TEXT);

    for (size_t i = 0; i < count; i++) {
        struct shown digits = value_show(value_index(numbers[i].value));
        double width = width_of(body, key_of(digits.text)) * font_size / body.size;

        pen->write(pen, (struct font){font_size}, pen->now.colour, digits.text, numbers[i].centre_x - width / 2,
                   numbers[i].baseline);
    }
}

/* A word that is wider than a whole line is added in parts. */
static void add_word(GArray *words, struct word word, struct font font, double room)
{
    struct key rest = word.text;
    size_t blanks = 0;

    while (blanks < rest.length && rest.bytes[rest.length - 1 - blanks] == ' ')
        blanks++;
    word.spaces = (double)blanks * width_of(font, key_of(" "));
    while (rest.length > blanks && width_of(font, rest) - word.spaces > room) {
        size_t length =
            MAX(fitting_length(font, rest, room), (size_t)(g_utf8_next_char(rest.bytes) - rest.bytes));
        struct word part = {{rest.bytes, length}, word.role, .may_start_line = true};

        if (length >= rest.length - blanks)
            break;
        part.width = width_of(font, part.text);
        g_array_append_val(words, part);
        rest = (struct key){rest.bytes + length, rest.length - length};
        word.may_start_line = true;
    }
    word.text = rest;
    word.width = width_of(font, rest);
    g_array_append_val(words, word);
}

static GArray *words_of(struct paragraph paragraph, GStringChunk *strings)
{
    GArray *words = g_array_new(FALSE, FALSE, sizeof(struct word));
    gunichar previous = ' ';

    for (const struct span *span = paragraph.spans; span < paragraph.spans + paragraph.span_count; span++) {
        g_autofree char *valid = g_utf8_make_valid(span->text, -1);
        struct font font = font_of(paragraph.face, span->role);
        bool stays_whole = span->is_unbroken && width_of(font, key_of(valid)) < paragraph.width - 1;

        for (const char *at = g_string_chunk_insert(strings, valid); *at != '\0';) {
            struct word word = {
                {at}, span->role, .may_start_line = may_break_between(previous, g_utf8_get_char(at))};

            while (
                *at != '\0' && *at != '\n' &&
                (at == word.text.bytes || stays_whole || !may_break_between(previous, g_utf8_get_char(at)))) {
                previous = g_utf8_get_char(at);
                at = g_utf8_next_char(at);
            }
            word.text.length = (size_t)(at - word.text.bytes);
            word.ends_line = *at == '\n';
            at += word.ends_line;
            add_word(words, word, font, paragraph.width);
        }
    }
    return words;
}

/* The number of words, at least one, that go on the line. */
static size_t line_length(const struct word *words, size_t count, double room)
{
    size_t last_break = 0;
    double used = 0;

    for (size_t i = 0; i < count; i++) {
        last_break = words[i].may_start_line ? i : last_break;
        used += words[i].width;
        if (used - words[i].spaces > room && i > 0)
            return last_break > 0 ? last_break : i;
        if (words[i].ends_line)
            return i + 1;
    }
    return count;
}

struct line {
    const struct word *words;
    size_t count;
    bool is_cut; /* more text follows, for which there is no line */
};

/* The words of one span are drawn as one piece of text. */
static void draw_line(struct pen *pen, struct paragraph paragraph, const struct theme *theme, struct line line,
                      double left, double baseline)
{
    double x = 0;

    for (size_t i = 0; i < line.count;) {
        struct word run = line.words[i++];
        struct font font = font_of(paragraph.face, run.role);

        for (; i < line.count && line.words[i].text.bytes == run.text.bytes + run.text.length; i++) {
            run.text.length += line.words[i].text.length;
            run.width += line.words[i].width;
        }

        g_autofree char *text = line.is_cut && i == line.count
                                    ? cut_with_ellipsis(font, run.text, paragraph.width - x)
                                    : g_strndup(run.text.bytes, run.text.length);

        pen->write(pen, font, colour_pack(theme->inks[run.role]), text, left + x, baseline);
        x += run.width;
    }
}

/* It only measures if `pen` is NULL. */
static struct extent set_paragraph(struct pen *pen, struct paragraph paragraph, const struct theme *theme,
                                   double x, double y)
{
    struct face_style style = FACE_STYLES[paragraph.face];
    g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
    g_autoptr(GArray) words = words_of(paragraph, strings);
    struct line line = {0};
    double widest = 0;
    int lines = 0;

    for (size_t start = 0; start < words->len && !line.is_cut; start += line.count, lines++) {
        line.words = &g_array_index(words, struct word, start);
        line.count = line_length(line.words, words->len - start, paragraph.width);
        line.is_cut = lines + 1 == paragraph.max_lines && start + line.count < words->len;

        double width = -line.words[line.count - 1].spaces;

        for (size_t i = 0; i < line.count; i++)
            width += line.words[i].width;
        widest = fmax(widest, width);
        if (pen != NULL)
            draw_line(pen, paragraph, theme, line, x,
                      y + (lines + 0.5) * style.line_height + BASELINE * style.size);
    }
    return (struct extent){widest, MAX(lines, 1) * style.line_height};
}

struct extent lettering_measure_paragraph(G_GNUC_UNUSED void *context, struct paragraph paragraph,
                                          const struct theme *theme)
{
    return set_paragraph(NULL, paragraph, theme, 0, 0);
}

void lettering_draw_paragraph(void *context, struct paragraph paragraph, const struct theme *theme, double x,
                              double y)
{
    set_paragraph(context, paragraph, theme, x, y);
}
