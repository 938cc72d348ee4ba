#include "views/features/selection.h"

#include "views/report/drawing.h"

/* One picture of the counters. */
struct moment {
    const struct selection_picture *picture;
    size_t reading;
    bool is_summed; /* the running totals are known, and so is the bin that holds the rank */
};

/* A counter as it is drawn: one bin, or all the bins on one side that are not drawn. */
struct counter {
    struct shown name;
    uint64_t count, total;
    bool is_wanted;
};

enum { MOST_COLUMNS = 2 * BINS_EACH_SIDE + 3 };

/* In the last reading, a bin is one value, and is named by that. */
static struct shown name_of_bin(const struct narrowing *narrowing, int i)
{
    int64_t offset = (int64_t)narrowing->bins[i].number - (int64_t)narrowing->bins[narrowing->wanted].number;

    return value_show(narrowing->first == narrowing->last ? value_integer(narrowing->first + offset)
                                                          : value_index(narrowing->bins[i].number));
}

static int list_columns(const struct narrowing *narrowing, int each_side, struct counter columns[MOST_COLUMNS])
{
    int first = MAX(narrowing->wanted - each_side, 0),
        last = MIN(narrowing->wanted + each_side, narrowing->bin_count - 1), count = 0;
    uint64_t before = narrowing->bins[first].total - narrowing->bins[first].count,
             after = narrowing->keys - narrowing->bins[last].total;

    if (before > 0)
        columns[count++] = (struct counter){shown_format("%s", C_("bins", "smaller")), before, before};
    for (int i = first; i <= last; i++)
        columns[count++] = (struct counter){name_of_bin(narrowing, i), narrowing->bins[i].count,
                                            narrowing->bins[i].total, i == narrowing->wanted};
    if (after > 0)
        columns[count++] = (struct counter){shown_format("%s", C_("bins", "larger")), after, narrowing->keys};
    return count;
}

static void widen(struct arrangement *arrangement, int column, const char *text)
{
    if ((guint)column == arrangement->columns->len)
        add_columns(arrangement, 1, column > 0 ? TRACK_BOX : TRACK_NOTE, 1);

    struct track *track = &g_array_index(arrangement->columns, struct track, column);

    track->size = MAX(track->size, text_chars(text) + 1);
}

static void add_entry(struct arrangement *arrangement, struct item item, size_t reading)
{
    struct shown id =
        shown_format("reading %zu, %d, %d", reading, item.column, (int)arrangement->rows->len - item.row);

    item.id = id.text;
    widen(arrangement, item.column, item.text);
    add_item(arrangement, item);
}

static void add_reading(struct arrangement *arrangement, struct moment moment, int each_side)
{
    const struct narrowing *narrowing = &moment.picture->narrowings[moment.reading];
    struct counter columns[MOST_COLUMNS];
    int count = list_columns(narrowing, each_side, columns), top = add_rows(arrangement, 1, TRACK_NOTE, 1);
    struct shown names[] = {shown_format("%s", narrowing->first == narrowing->last ? _("value") : _("bin")),
                            shown_format(_("reading %zu"), moment.reading + 1),
                            shown_format("%s", _("running total"))};

    add_rows(arrangement, 1, TRACK_BOX, 1);
    add_rows(arrangement, 1, TRACK_NOTE, 1);
    for (int i = 0; i < 3; i++)
        add_entry(arrangement,
                  (struct item){ITEM_NOTE, 0, top + i, names[i].text, i == 1 ? ROLE_TEXT : ROLE_QUIET,
                                .alignment = ALIGN_LEFT},
                  moment.reading);
    for (int i = 0; i < count; i++) {
        bool is_marked = moment.is_summed && columns[i].is_wanted;
        enum role role = is_marked ? ROLE_CURRENT : ROLE_QUIET;

        add_entry(arrangement, (struct item){ITEM_NOTE, 1 + i, top, columns[i].name.text, role},
                  moment.reading);
        add_entry(arrangement,
                  (struct item){ITEM_CELL, 1 + i, top + 1, SHOW_COUNT(columns[i].count),
                                is_marked ? ROLE_CURRENT : ROLE_SET, .amount = is_marked ? 1 : 0.3,
                                .is_marked = is_marked},
                  moment.reading);
        widen(arrangement, 1 + i, SHOW_COUNT(columns[i].total));
        if (moment.is_summed)
            add_entry(arrangement, (struct item){ITEM_NOTE, 1 + i, top + 2, SHOW_COUNT(columns[i].total), role},
                      moment.reading);
    }
}

/* The reading before this one stands above it, if there is room. */
static void arrange(struct drawing *drawing, struct moment moment, int each_side, bool has_earlier)
{
    struct arrangement *arrangement = drawing_arrange(drawing);

    if (has_earlier) {
        add_reading(arrangement, (struct moment){moment.picture, moment.reading - 1, true}, each_side);
        add_optional_row(arrangement, TRACK_GAP, 1);
    }
    add_reading(arrangement, moment, each_side);
}

static void explain(struct drawing *drawing, struct moment moment)
{
    const struct narrowing *now = &moment.picture->narrowings[moment.reading];
    uint64_t width = (uint64_t)(now->last - now->first) + 1;

    if (moment.is_summed)
        drawing_say(drawing, _("The running total first reaches the rank, %s, at the marked count"),
                    SHOW_COUNT(now->rank));
    else if (moment.reading == 0)
        drawing_say(drawing, _("Cut the range into %s bins, and count the integers in each"),
                    SHOW_COUNT(now->counters));
    else
        drawing_say(drawing, _("Cut bin %s into %s smaller bins, and read the input again"),
                    name_of_bin(now - 1, now[-1].wanted).text, SHOW_COUNT(now->counters));
    if (moment.reading > 0)
        drawing_remark(drawing, _("Bin %s is %s..%s, and the rank within it is %s - %s = %s."),
                       name_of_bin(now - 1, now[-1].wanted).text, value_show(value_integer(now[-1].first)).text,
                       value_show(value_integer(now[-1].last)).text, SHOW_COUNT(now[-1].rank),
                       SHOW_COUNT(now[-1].below), SHOW_COUNT(now->rank));
    if (!moment.is_summed)
        drawing_conclude(drawing, ROLE_STRONG, _("Each bin is %s wide. Empty bins are not drawn."),
                         COUNTED(width, "%s value", "%s values"));
    else if (width > 1)
        drawing_conclude(drawing, ROLE_CURRENT, _("Within that bin, the rank is %s - %s = %s."),
                         SHOW_COUNT(now->rank), SHOW_COUNT(now->below), SHOW_COUNT(now->rank - now->below));
    else
        drawing_conclude(drawing, ROLE_SET, _("That bin is one value, so rank %s of the whole input is %s."),
                         SHOW_COUNT(moment.picture->rank), value_show(value_integer(now->first)).text);
}

static void panel_counters(struct report *report, struct moment moment)
{
    struct panel *panel =
        panel_numbered(report_panel(report, "counters", BELOW, 1, _("Keep the bin that holds the rank")));
    struct drawing *drawing = panel_drawing(panel);

    bool is_short = moment.picture->narrowings[0].keys < 10000 &&
                    ABS(moment.picture->narrowings[moment.picture->narrowing_count - 1].first) < 10000;
    int most = is_short ? BINS_EACH_SIDE : 1;

    panel->leads = true;
    explain(drawing, moment);
    for (int readings = moment.reading > 0 ? 2 : 1; readings > 0; readings--)
        for (int each_side = most; each_side >= 0; each_side--)
            arrange(drawing, moment, each_side, readings == 2);
}

static void panel_readings(struct report *report, const struct selection_picture *picture)
{
    struct table *table = panel_table(
        report_panel(report, "narrowing", BELOW, picture->narrowing_count > 2 ? 1 : 3, _("The readings")),
        TABLE(report, NULL, {.title = _("reading")}, {.title = _("keys")}, {.title = _("rank")},
              {.title = _("in smaller bins")}, {.title = _("its bin")}));

    for (size_t i = 0; i < picture->narrowing_count; i++) {
        const struct narrowing *each = &picture->narrowings[i];
        struct shown first = value_show(value_integer(each->first)),
                     last = value_show(value_integer(each->last));

        TABLE_ROW(
            table, value_count(i + 1), value_count(each->keys), value_count(each->rank),
            value_count(each->below),
            value_as(ROLE_CURRENT, value_text(each->first == each->last
                                                  ? first.text
                                                  : report_format(report, "%s..%s", first.text, last.text))));
    }
}

void panels_of_selection(struct report *report, const struct selection_picture *picture, bool has_frames)
{

    if (picture->narrowing_count == 0)
        return;
    for (size_t step = 0; has_frames && step + 1 < 2 * picture->narrowing_count; step++)
        panel_counters(report_add_frame(report), (struct moment){picture, step / 2, step % 2 == 1});
    panel_counters(report, (struct moment){picture, picture->narrowing_count - 1, true});
    panel_readings(report, picture);
}
