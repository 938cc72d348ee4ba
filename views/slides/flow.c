#include "views/slides/flow.h"

#include "views/report/line_breaks.h"
#include "views/slides/maths.h"

#include <math.h>

/* Code is drawn at this share of its face's size, so that it matches the text around it. */
static const double CODE_FACTOR = 0.8;
enum { ASCENT = 18, DESCENT = 6, MATHS_MARGIN = 3 };

/* What a line cannot break within: a word with the spaces after it, a wide character, or a formula. */
struct word {
    const struct piece *piece;
    const char *text;
    size_t length;
    struct reach reach;
    double spaces; /* the part of its width that is blank */
    bool may_start_line, ends_line;
};

static enum face face_for(struct flow flow, const struct piece *piece)
{
    if (piece->type == PIECE_CODE)
        return FACE_CODE;
    if (piece->type == PIECE_EMPHASIS)
        return FACE_ITALIC;
    return flow.is_bold || piece->type == PIECE_STRONG || piece->type == PIECE_FIGURE ? FACE_BOLD : FACE_BODY;
}

static double width_of(struct painter *painter, enum face face, const char *text, size_t length)
{
    g_autofree char *copy = g_strndup(text, length);

    return label_width(painter, face, copy) * (face == FACE_CODE ? CODE_FACTOR : 1);
}

/* `previous` is the character before the piece, and becomes its last. */
static void add_words(struct painter *painter, struct flow flow, const struct piece *piece, GArray *words,
                      gunichar *previous)
{
    enum face face = face_for(flow, piece);

    for (const char *at = piece->text; *at != '\0';) {
        struct word word = {piece, at, .may_start_line = may_break_between(*previous, g_utf8_get_char(at))};

        while (*at != '\0' && *at != '\n' &&
               (at == word.text || piece->type == PIECE_FIGURE ||
                !may_break_between(*previous, g_utf8_get_char(at)))) {
            *previous = g_utf8_get_char(at);
            at = g_utf8_next_char(at);
        }
        word.length = (size_t)(at - word.text);
        word.reach = (struct reach){width_of(painter, face, word.text, word.length), ASCENT, DESCENT};
        word.spaces = *previous == ' ' ? width_of(painter, face, " ", 1) : 0;
        word.ends_line = *at == '\n';
        at += word.ends_line;
        g_array_append_val(words, word);
    }
}

static GArray *words_of(struct painter *painter, struct flow flow)
{
    GArray *words = g_array_new(FALSE, FALSE, sizeof(struct word));
    gunichar previous = ' ';

    for (guint i = flow.first; i < flow.end; i++) {
        const struct piece *piece = piece_at(flow.pieces, i);

        if (piece->type != PIECE_MATHS) {
            add_words(painter, flow, piece, words, &previous);
            continue;
        }

        struct reach reach = maths_measure(painter, piece->maths, flow.is_displayed);
        struct word word = {piece,
                            .reach = {reach.width, reach.above + MATHS_MARGIN, reach.below + MATHS_MARGIN},
                            .may_start_line = may_break_between(previous, 'x')};

        previous = 'x';
        g_array_append_val(words, word);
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
        used += words[i].reach.width;
        if (used - words[i].spaces > room && last_break > 0)
            return last_break;
        if (words[i].ends_line)
            return i + 1;
    }
    return count;
}

static struct reach reach_of(const struct word *words, size_t count)
{
    struct reach line = {-words[count - 1].spaces, ASCENT, DESCENT};

    for (size_t i = 0; i < count; i++)
        line = (struct reach){line.width + words[i].reach.width, fmax(line.above, words[i].reach.above),
                              fmax(line.below, words[i].reach.below)};
    return line;
}

static void choose_ink(struct painter *painter, struct flow flow, enum piece_type type)
{
    static const enum role ROLES[] = {[PIECE_STRONG] = ROLE_STRONG,
                                      [PIECE_EMPHASIS] = ROLE_STRONG,
                                      [PIECE_CODE] = ROLE_CURRENT,
                                      [PIECE_FIGURE] = ROLE_SET,
                                      [PIECE_CELL] = ROLE_TEXT};
    enum role role = type == PIECE_MATHS ? flow.maths_role : ROLES[flow.is_listing ? PIECE_STRONG : type];

    paint_with(painter, painter->theme->inks[type == PIECE_TEXT ? flow.role : role], flow.is_faint ? 0.62 : 1);
}

/* The words of one piece are drawn as one label, so that a PDF has real spaces between them. */
static void paint_words(struct painter *painter, struct flow flow, const struct word *words, size_t count,
                        double x, double baseline)
{
    for (size_t i = 0, end = 0; i < count; i = end) {
        const struct piece *piece = words[i].piece;
        double start = x;

        for (end = i; end < count && words[end].piece == piece; end++)
            x += words[end].reach.width;
        choose_ink(painter, flow, piece->type);
        if (piece->type == PIECE_MATHS) {
            maths_paint(painter, piece->maths, flow.is_displayed, start, baseline);
            continue;
        }

        g_autofree char *text =
            g_strndup(words[i].text, (gsize)(words[end - 1].text - words[i].text) + words[end - 1].length);

        paint_save(painter);
        paint_translate(painter, start, baseline);
        paint_scale(painter, piece->type == PIECE_CODE ? CODE_FACTOR : 1);
        paint_text(painter, face_for(flow, piece), text, 0, 0);
        paint_restore(painter);
    }
}

static struct extent run(struct painter *painter, struct flow flow, bool paints, double x, double y)
{
    g_autoptr(GArray) words = words_of(painter, flow);
    struct extent extent = {0};

    for (size_t start = 0, count = 0; start < words->len; start += count) {
        const struct word *first = &g_array_index(words, struct word, start);

        count = line_length(first, words->len - start, flow.width);

        struct reach line = reach_of(first, count);

        if (paints)
            paint_words(painter, flow, first, count, x + flow.align * (flow.width - line.width),
                        y + extent.height + line.above);
        extent = (struct extent){fmax(extent.width, line.width), extent.height + line.above + line.below};
    }
    return extent;
}

struct extent flow_measure(struct painter *painter, struct flow flow)
{
    return run(painter, flow, false, 0, 0);
}

double flow_first_baseline(struct painter *painter, struct flow flow)
{
    g_autoptr(GArray) words = words_of(painter, flow);
    const struct word *first = (const struct word *)(void *)words->data;

    return words->len > 0 ? reach_of(first, line_length(first, words->len, flow.width)).above : ASCENT;
}

void flow_paint(struct painter *painter, struct flow flow, double x, double y)
{
    run(painter, flow, true, x, y);
}
