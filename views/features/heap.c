#include "views/features/heap.h"

#include "core/base/bit_length.h"
#include "core/order/heap.h"
#include "views/report/drawing.h"

#include <math.h>

/* One picture of the heap. */
struct moment {
    const struct heap_picture *picture;
    const struct heap_state *now, *before; /* `before` is NULL unless it is just one value earlier */
    int chars;                             /* in a box */
};

static struct shown spell(int64_t value)
{
    return value_show(value_integer(value));
}

static bool has_lost_value(struct moment moment)
{
    return moment.before != NULL && moment.before->count == moment.now->count;
}

/* All the pictures have boxes of one width, so that only the values move. */
static int widest_value(const struct heap_picture *picture)
{
    int chars = 2;

    for (size_t i = 0; i <= picture->state_count; i++) {
        const struct heap_state *state = i < picture->state_count ? &picture->states[i] : &picture->end;

        chars = MAX(chars, text_chars(spell(state->next).text));
        for (size_t place = 0; place < MIN(state->count, HEAP_PLACES_DRAWN); place++)
            chars = MAX(chars, text_chars(spell(state->top[place]).text));
    }
    return chars;
}

/* A box is known by its value, so it moves with that. Copies of a value are numbered. */
static int add_value(struct arrangement *tree, struct item item, int64_t value)
{
    struct shown text = spell(value);
    unsigned copies = 0;

    for (guint i = 0; i < tree->items->len; i++)
        copies += g_strcmp0(item_at(tree, (int)i)->text, text.text) == 0;

    struct shown id = shown_format("value %s %u", text.text, copies);

    item.shape = ITEM_KEY;
    item.text = text.text;
    item.id = id.text;
    return add_item(tree, item);
}

static void add_nodes(struct arrangement *tree, struct moment moment, int count, int columns)
{
    bool awaits_mark =
        moment.before != NULL && (!has_lost_value(moment) || moment.before->next > moment.before->top[0]);

    for (int place = 0; place < count; place++) {
        int level = (int)bit_length((uint64_t)place + 1) - 1, span = columns >> level;
        bool is_new = awaits_mark && moment.now->top[place] == moment.before->next;

        awaits_mark &= !is_new;
        add_value(tree,
                  (struct item){.column = place > 0 ? (place + 1 - (1 << level)) * span : columns / 2 - 1,
                                .row = 1 + 2 * level,
                                .role = place == 0 ? ROLE_CURRENT : ROLE_SET,
                                .columns = place > 0 ? span : 2,
                                .most_chars = moment.chars,
                                .is_marked = is_new},
                  moment.now->top[place]);
        if (place > 0)
            add_link(tree, (struct connector){(place - 1) / 2, place, ROUTE_DOWN, ROLE_QUIET});
    }
}

/* The next value waits on the left of the root, and the one that has lost leaves on its right. */
static void arrange(struct drawing *drawing, struct moment moment, int levels)
{
    struct arrangement *tree = drawing_arrange(drawing);
    int columns = MAX(1 << (levels - 1), 4), count = (int)MIN(moment.now->count, (UINT64_C(1) << levels) - 1);

    add_columns(tree, columns, TRACK_BOX,
                MAX(moment.chars, MAX(text_chars(C_("value", "next")), text_chars(_("dropped"))) - 2));
    add_rows(tree, 1, TRACK_NOTE, 1);
    for (int level = 0; level < levels; level++) {
        if (level > 0)
            add_rows(tree, 1, TRACK_GAP, 1);
        add_rows(tree, 1, TRACK_BOX, 1);
    }
    add_nodes(tree, moment, count, columns);
    if (has_lost_value(moment)) {
        add_value(tree, (struct item){.column = columns - 1, .row = 1, .role = ROLE_QUIET},
                  MIN(moment.before->next, moment.before->top[0]));
        add_item(tree, (struct item){ITEM_NOTE, columns - 1, 0, _("dropped"), ROLE_QUIET});
    }
    if (moment.now->has_next) {
        add_value(tree, (struct item){.row = 1, .role = ROLE_STRONG}, moment.now->next);
        add_item(tree, (struct item){ITEM_NOTE, 0, 0, C_("value", "next"), ROLE_QUIET});
    }
    add_item(tree, (struct item){ITEM_NOTE, columns / 2 - 1, 0, _("root"), ROLE_QUIET, .columns = 2});
    if (moment.picture->end.count >= UINT64_C(1) << levels) {
        int foot = add_optional_row(tree, TRACK_NOTE, 1);
        uint64_t hidden = moment.now->count - (uint64_t)count;

        if (hidden > 0)
            add_item(tree, (struct item){ITEM_NOTE, 0, foot,
                                         shown_format(_("and %s more below"), SHOW_COUNT(hidden)).text,
                                         ROLE_QUIET, .columns = columns});
    }
}

/* Whether the value is in the first three levels. */
static bool is_near_top(const struct heap_state *state, int64_t value)
{
    for (size_t place = 0; place < MIN(state->count, HEAP_PLACES_DRAWN / 2); place++)
        if (state->top[place] == value)
            return true;
    return false;
}

static void explain(struct drawing *drawing, struct moment moment)
{
    const struct heap_state *now = moment.now, *before = moment.before;

    if (now->count == 0)
        drawing_say(drawing, _("The heap has room for %s"),
                    COUNTED(moment.picture->end.count, "%s value", "%s values"));
    else if (before == NULL)
        drawing_say(drawing, _("The root is the least of the %s kept"), SHOW_COUNT(now->count));
    else if (!has_lost_value(moment))
        drawing_say(drawing, _("There is room, so %s joins, and rises above any larger parent"),
                    spell(before->next).text);
    else if (before->next > before->top[0] && !is_near_top(now, before->next))
        drawing_say(drawing, _("%s beats the root, replaces it, and sinks far down the heap"),
                    spell(before->next).text);
    else if (before->next > before->top[0])
        drawing_say(drawing, _("%s beats the root, replaces it, and sinks below any smaller child"),
                    spell(before->next).text);
    else
        drawing_say(drawing, _("%s does not beat the root, so it is dropped"), spell(before->next).text);
    if (now == &moment.picture->end && now->read > now->count)
        drawing_conclude(drawing, ROLE_SET, _("A value that does not beat the root is dropped at once."));
    else
        drawing_conclude(drawing, ROLE_STRONG,
                         _("No value is larger than those below it, so the root is the least."));
    drawing->progress = report_format(drawing->report, _("%s of %s read"), SHOW_COUNT(now->read),
                                      SHOW_COUNT(moment.picture->end.read));
}

static void panel_tree(struct report *report, struct moment moment)
{
    struct panel *panel = panel_numbered(report_panel(report, "heap", BELOW, 1, _("The top of the min-heap")));
    struct drawing *drawing = panel_drawing(panel);

    panel->leads = true;
    explain(drawing, moment);
    for (int levels = (int)bit_length(MIN(moment.picture->end.count, HEAP_PLACES_DRAWN)); levels > 0; levels--)
        arrange(drawing, moment, levels);
}

static void panel_roots(struct report *report, const struct heap_picture *picture)
{
    struct panel *panel =
        panel_numbered(report_panel(report, "root", BELOW, 3, _("The root rises, so fewer values get in")));
    struct point first = picture->roots[0], last = picture->roots[picture->root_count - 1];
    double margin = fmax((last.y - first.y) / 10, 1);
    struct plot *plot = panel_plot(panel, (struct axis){_("values read"), VALUE_COUNT, first.x, last.x, true},
                                   (struct axis){_("root"), VALUE_REAL, first.y - margin, last.y + margin});
    struct series *series = plot_series(plot, SHAPE_POINTS, ROLE_CURRENT, NULL);

    for (size_t i = 0; i < picture->root_count; i++)
        series_add(series, picture->roots[i].x, picture->roots[i].y);
    panel_corner(
        panel, _("%s got in; theory %s"), SHOW_COUNT(picture->entered),
        SHOW_AS(VALUE_COUNT, heap_expected_entries((double)picture->end.read, (double)picture->end.count)));
    panel_remark(panel, _("The theory is for different values in a random order."));
}

void panels_of_heap(struct report *report, const struct heap_picture *picture)
{
    if (picture->end.count == 0)
        return;
    int chars = widest_value(picture);

    for (size_t i = 0; i < picture->state_count; i++)
        panel_tree(report_add_frame(report), (struct moment){picture, &picture->states[i],
                                                             i > 0 ? &picture->states[i - 1] : NULL, chars});
    panel_tree(report, (struct moment){picture, &picture->end, NULL, chars});
    if (picture->root_count > 1)
        panel_roots(report, picture);
}
