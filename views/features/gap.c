#include "views/features/gap.h"

#include "views/report/drawing.h"

/* Some neighbouring bits. One of them is marked, and is always drawn. */
struct strip {
    int64_t first;
    int count, marked;
    uint64_t bits;
};

static void arrange(struct drawing *drawing, struct strip strip, int most)
{
    struct arrangement *row = drawing_arrange(drawing);
    int chars = MAX(text_chars(value_show(value_integer(strip.first)).text),
                    text_chars(value_show(value_integer(strip.first + strip.count - 1)).text));
    int count = MIN(MIN(strip.count, most), LONGEST_ROW_OF_BOXES / chars),
        first = CLAMP(strip.marked - 2 * count / 3, 0, strip.count - count);

    add_rows(row, 1, TRACK_BOX, 1);
    add_rows(row, 1, TRACK_TEXT, 1);
    for (int i = first; i < first + count; i++) {
        struct shown label = value_show(value_integer(strip.first + i));
        int column = add_columns(row, 1, TRACK_BOX, chars + (chars > 2));
        bool is_set = strip.bits >> i & 1, is_marked = i == strip.marked;

        add_item(row, (struct item){ITEM_CELL, column, 0, is_set ? "1" : "0", ROLE_SET,
                                    shown_format("bit %s", label.text).text, .amount = is_set,
                                    .is_marked = is_marked});
        add_item(row, (struct item){ITEM_LABEL, column, 1, label.text, is_marked ? ROLE_CURRENT : ROLE_QUIET,
                                    shown_format("value %s", label.text).text});
    }
}

static struct drawing *draw_strip(struct report *report, const char *title, struct strip strip)
{
    struct panel *panel = panel_numbered(report_panel(report, "gap", BELOW, 1, "%s", title));
    struct drawing *drawing = panel_drawing(panel);

    panel->leads = true;
    for (int most = GAP_BITS_DRAWN; most > 0; most -= most > 6 ? 2 : 1)
        arrange(drawing, strip, most);
    return drawing;
}

static void add_frames(struct report *report, const struct gap_picture *picture)
{
    struct strip strip = {picture->start, GAP_BITS_DRAWN, -1};

    for (size_t shown = 0; shown <= picture->arrival_count; shown++) {
        struct arrival arrival = shown > 0 ? picture->arrivals[shown - 1] : (struct arrival){0};
        uint64_t before = strip.bits;

        if (shown > 0) {
            strip.marked = (int)(arrival.value - picture->start);
            strip.bits |= UINT64_C(1) << strip.marked;
        }

        struct drawing *drawing = draw_strip(report_add_frame(report), _("Set a bit for each value"), strip);

        if (shown == 0)
            drawing_say(drawing, _("Every bit starts clear"));
        else
            drawing_say(drawing,
                        strip.bits != before ? _("Integer %s of the input is %s, and sets its bit")
                                             : _("Integer %s of the input is %s, whose bit is set already"),
                        SHOW_COUNT(arrival.number), value_show(value_integer(arrival.value)).text);
        drawing_conclude(drawing, ROLE_STRONG, _("Only the first bits of the bitmap are drawn."));
    }
}

void panel_gap(struct report *report, const struct gap_picture *picture)
{
    int before = (int)MIN(picture->gap - picture->start, GAP_BITS_DRAWN);
    uint64_t bits = ((UINT64_C(1) << before) - 1) | (uint64_t)picture->bits_after << (before + 1);

    add_frames(report, picture);

    struct drawing *drawing =
        draw_strip(report, _("Read the bits in order"),
                   (struct strip){picture->gap - before, before + 1 + picture->known_after, before, bits});

    drawing_say(drawing, _("Each value in the file has set its bit"));
    drawing_conclude(drawing, ROLE_SET, _("The first clear bit is that of %s."),
                     value_show(value_integer(picture->gap)).text);
    if (picture->full_windows > 0)
        drawing_remark(drawing, _("Before this, the bitmap was used for %s, in which every bit was set."),
                       COUNTED(picture->full_windows, "%s lower range", "%s lower ranges"));
}
