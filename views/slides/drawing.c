/* The drawing widget: its sentence above, the structure, and its verdict below. */
#include "views/report/line_breaks.h"
#include "views/slides/motion.h"
#include "views/slides/widgets.h"

#include <math.h>

/* The heights of the lines of text, and the least that the structure must keep beside them, in units of the
 * least type. A line keeps its room when it is empty, so that the structure does not move between steps. */
#define SENTENCE_LINE 2.0
#define VERDICT_LINE 2.5
#define REMARK_LINE 1.7
#define MARGIN_LINE 0.8
#define STRUCTURE 9.0
#define PROGRESS_WIDTH 7.0

/* A picture as narrow as a phone's gives each of those texts room for two lines. */
#define NARROW 36.0
#define TWO_LINES 2.7

/* The part of a motion after which its outcome is told. */
#define OUTCOME_TIME 0.85

const char *sentence_now(const struct painter *painter, const struct drawing *drawing)
{
    bool is_early = painter->progress < OUTCOME_TIME && !painter->is_backwards;

    return is_early && drawing->sentence_in_motion != NULL ? drawing->sentence_in_motion : drawing->sentence;
}

struct parts {
    struct rect sentence, structure, verdict, remark;
};

/* Takes a line off the top or the bottom of the structure's room, if the structure can spare it. */
static struct rect take_line(struct rect *structure, double height, double needed, bool from_top)
{
    if (structure->height - height < needed)
        return (struct rect){0};
    structure->height -= height;
    structure->y += from_top ? height : 0;
    return (struct rect){structure->x, from_top ? structure->y - height : structure->y + structure->height,
                         structure->width, height};
}

static struct parts parts_of(const struct painter *painter, const struct drawing *drawing, struct rect rect)
{
    double em = painter->least_type, least = placing_height(drawing, rect.width, em, true);
    double whole = fmax(placing_height(drawing, rect.width, em, false), STRUCTURE * em);
    struct parts parts = {.structure = rect};

    if (painter->hides_captions)
        return parts;
    double least_line = rect.width < NARROW * em ? TWO_LINES : 0, verdict = fmax(VERDICT_LINE, least_line) * em;

    if (!painter->hides_sentence)
        parts.sentence = take_line(&parts.structure, fmax(SENTENCE_LINE, least_line) * em, least, true);
    parts.remark = take_line(&parts.structure, fmax(REMARK_LINE, least_line) * em, whole + verdict, false);
    parts.verdict = take_line(&parts.structure, verdict, fmax(least, STRUCTURE * em / 2), false);
    if (drawing->arrangements->len > 0 &&
        arrangement_at(drawing, 0)->is_circular) /* Its corners are margin enough. */
        return parts;
    take_line(&parts.structure, MARGIN_LINE * em, least, false);
    take_line(&parts.structure, MARGIN_LINE * em, 1.4 * whole, false);
    take_line(&parts.structure, MARGIN_LINE * em, 1.4 * whole, true);
    return parts;
}

/* The length in bytes of the first of two lines that are about as long as each other. */
static size_t first_line_length(const char *text)
{
    const char *best = text + strlen(text), *middle = text + strlen(text) / 2;

    for (const char *at = g_utf8_next_char(text); *at != '\0'; at = g_utf8_next_char(at))
        if (may_break_between(g_utf8_get_char(g_utf8_prev_char(at)), g_utf8_get_char(at)) &&
            ABS(at - middle) < ABS(best - middle))
            best = at;
    return (size_t)(best - text);
}

static void paint_caption(struct painter *painter, enum face face, double size, enum role role,
                          struct rect line, const char *text)
{
    if (text == NULL || line.height == 0)
        return;
    paint_with_role(painter, role);
    double em = painter->least_type;

    if (line.height < TWO_LINES * em ||
        label_width(painter, face, text) * em / FACE_STYLES[face].size <= line.width ||
        !g_utf8_validate(text, -1, NULL)) {
        paint_label_to_fit(painter, face, size * em, line, 0.5, text);
        return;
    }

    g_autofree char *first = g_strndup(text, first_line_length(text));

    line.height /= 2;
    paint_label_to_fit(painter, face, em, line, 0.5, first);
    line.y += line.height;
    paint_label_to_fit(painter, face, em, line, 0.5, text + strlen(first));
}

/* The verdict is about the end of the step, so in motion it waits for that. */
static void paint_captions(struct painter *painter, const struct drawing *drawing, struct parts parts)
{
    const struct drawing *earlier = painter->earlier;
    bool has_changed = earlier != NULL && g_strcmp0(earlier->verdict, drawing->verdict) != 0;

    if (drawing->progress != NULL && parts.sentence.height > 0) {
        double width = PROGRESS_WIDTH * painter->least_type;

        paint_with_role(painter, ROLE_QUIET);
        paint_label_to_fit(painter, FACE_BODY, painter->least_type, parts.sentence, 1, drawing->progress);
        parts.sentence.width -= width;
        if (parts.sentence.width > 8 * width) { /* A wide line stays centred. */
            parts.sentence.x += width;
            parts.sentence.width -= width;
        }
    }
    paint_caption(painter, FACE_BOLD, 1.4, ROLE_STRONG, parts.sentence, sentence_now(painter, drawing));
    if (!has_changed || painter->progress >= OUTCOME_TIME)
        paint_caption(painter, FACE_BOLD, 1.8, drawing->verdict_role, parts.verdict, drawing->verdict);
    if (!has_changed || painter->progress >= OUTCOME_TIME || g_strcmp0(earlier->remark, drawing->remark) == 0)
        paint_caption(painter, FACE_BODY, 1.3, ROLE_TEXT, parts.remark, drawing->remark);
}

static void note_hotspots(struct painter *painter, const struct placing *placing)
{
    for (int i = 0; i < (int)placing->arrangement->items->len; i++) {
        const struct item *item = item_at(placing->arrangement, i);

        if (item->subject.type != SUBJECT_NONE && placing_shows(placing, item))
            paint_hotspot(painter, placing_rect(placing, item), item->subject);
    }
}

static void paint_without_room(struct painter *painter, const struct drawing *drawing, struct rect rect)
{
    const struct drawing *earlier = painter->earlier;

    if (drawing->fallback == NULL) {
        paint_caption(painter, FACE_BODY, 1, ROLE_QUIET, rect, _("There is too little room for the picture."));
        return;
    }
    painter->earlier = earlier != NULL ? earlier->fallback : NULL;
    GRID_ON_SLIDE.draw(painter, drawing->fallback, rect);
}

static void draw(struct painter *painter, const void *body, struct rect rect)
{
    const struct drawing *drawing = body, *earlier = painter->earlier;
    struct parts parts = parts_of(painter, drawing, rect);
    struct placing now, before = {0};

    paint_captions(painter, drawing, parts);
    placing_choose(&now, drawing, parts.structure, painter->least_type, painter->hides_captions);
    if (now.arrangement == NULL) {
        paint_without_room(painter, drawing, parts.structure);
        return;
    }
    if (earlier != NULL && painter->progress < 1)
        placing_choose(&before, earlier, parts_of(painter, earlier, rect).structure, painter->least_type,
                       painter->hides_captions);
    if (before.arrangement == NULL)
        paint_motion(painter, NULL, &now, 1);
    else if (painter->is_backwards)
        paint_motion(painter, &now, &before, 1 - painter->progress);
    else
        paint_motion(painter, &before, &now, painter->progress);
    note_hotspots(painter, &now);
}

static struct need measure_width(struct painter *painter, G_GNUC_UNUSED const void *body)
{
    return (struct need){(int)(22 * painter->least_type), (int)(64 * painter->least_type), true};
}

static struct need measure_height(struct painter *painter, const void *body, int width)
{
    const struct drawing *drawing = body;
    double em = painter->least_type, least = placing_height(drawing, width, em, true);
    double best = 1.4 * placing_height(drawing, width, em, false);

    if (least == 0)
        least = best = STRUCTURE * em;
    return (struct need){(int)ceil(least), (int)ceil(best + (SENTENCE_LINE + VERDICT_LINE + REMARK_LINE) * em),
                         true};
}

const struct slide_renderer DRAWING_ON_SLIDE = {measure_width, measure_height, draw};
