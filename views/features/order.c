#include "views/features/order.h"

#include "core/order/heap.h"
#include "views/report/drawing.h"

#include <math.h>

static size_t bars_in_use(const struct narrowing *narrowing)
{
    size_t count = NARROWING_BARS;

    while (narrowing->bars[count - 1] == 0)
        count--;
    return count;
}

static void panel_bins(struct report *report, const struct narrowing *narrowing, size_t number)
{
    struct panel *panel =
        panel_numbered(report_panel(report, "bins", BELOW, 1, _("Count the values in each bin")));
    size_t count = bars_in_use(narrowing),
           wanted = (size_t)((uint64_t)(narrowing->first - narrowing->first_bar) / narrowing->bar_width);
    double width = (double)narrowing->bar_width, start = (double)narrowing->first_bar - 0.5, tallest = 1;

    for (size_t i = 0; i < count; i++)
        tallest = fmax(tallest, (double)narrowing->bars[i]);

    struct plot *plot =
        panel_plot(panel, (struct axis){_("value"), VALUE_REAL, start, start + (double)count * width},
                   (struct axis){_("keys"), VALUE_COUNT, 0, 1.3 * tallest});
    struct series *below = plot_add_series(plot, "below", SHAPE_BARS, ROLE_SET, _("smaller")),
                  *holder =
                      plot_add_series(plot, "wanted", SHAPE_BARS, ROLE_CURRENT, _("holds the wanted rank")),
                  *above = plot_add_series(plot, "above", SHAPE_BARS, ROLE_QUIET, _("larger"));

    for (size_t i = 0; i < count; i++) {
        struct series *others = i < wanted ? below : above;

        series_add(i == wanted ? holder : others, start + ((double)i + 0.5) * width,
                   (double)narrowing->bars[i]);
    }
    panel->leads = true;
    panel_corner(panel, _("reading %zu, with %s"), number,
                 COUNTED(narrowing->counters, "%s counter", "%s counters"));
}

/* The chart is of the first reading that has more than a few bars. */
void panels_of_selection(struct report *report, const struct order_picture *picture)
{
    size_t drawn = 0;

    if (picture->narrowing_count == 0)
        return;
    while (drawn + 1 < picture->narrowing_count && bars_in_use(&picture->narrowings[drawn]) < 4)
        drawn++;
    panel_bins(report, &picture->narrowings[drawn], drawn + 1);

    struct table *table = panel_table(
        panel_numbered(report_panel(report, "narrowing", BELOW, 0, _("Keep the bin that holds the rank"))),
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

static void draw_heap(struct panel *panel, const struct order_picture *picture)
{
    static const struct {
        int level, column, columns;
    } PLACES[] = {{0, 0, 4}, {1, 0, 2}, {1, 2, 2}, {2, 0, 1}, {2, 1, 1}, {2, 2, 1}, {2, 3, 1}};
    struct drawing *drawing = panel_drawing(panel);
    struct arrangement *tree = drawing_arrange(drawing);
    int count = (int)MIN(picture->heap_count, G_N_ELEMENTS(PLACES)), chars = 1;

    for (int i = 0; i < count; i++)
        chars = MAX(chars, text_chars(value_show(value_integer(picture->heap_top[i])).text));
    add_columns(tree, 4, TRACK_BOX, chars);
    for (int level = 0; level <= PLACES[count - 1].level; level++) {
        if (level > 0)
            add_rows(tree, 1, TRACK_GAP, 1);
        add_rows(tree, 1, TRACK_BOX, 1);
    }
    for (int i = 0; i < count; i++) {
        add_item(tree, (struct item){ITEM_KEY, PLACES[i].column, 2 * PLACES[i].level,
                                     value_show(value_integer(picture->heap_top[i])).text,
                                     i == 0 ? ROLE_CURRENT : ROLE_SET, .columns = PLACES[i].columns,
                                     .most_chars = chars});
        if (i > 0)
            add_link(tree, (struct connector){(i - 1) / 2, i, ROUTE_DOWN, ROLE_QUIET});
    }
    drawing_say(drawing, _("The root is the least of the %s kept"), SHOW_COUNT(picture->heap_count));
    drawing_conclude(drawing, ROLE_SET, _("A value that does not beat the root is dropped at once."));
}

static void panel_roots(struct report *report, const struct order_picture *picture, uint64_t keys_read)
{
    struct panel *panel =
        panel_numbered(report_panel(report, "root", BELOW, 2, _("The root rises, so fewer values get in")));
    struct point first = picture->roots[0], last = picture->roots[picture->root_count - 1];
    double margin = fmax((last.y - first.y) / 10, 1);
    struct plot *plot = panel_plot(panel, (struct axis){_("values read"), VALUE_COUNT, first.x, last.x, true},
                                   (struct axis){_("root"), VALUE_REAL, first.y - margin, last.y + margin});
    struct series *series = plot_series(plot, SHAPE_POINTS, ROLE_CURRENT, NULL);

    for (size_t i = 0; i < picture->root_count; i++)
        series_add(series, picture->roots[i].x, picture->roots[i].y);
    panel_corner(panel, _("%s got in; theory %s"), SHOW_COUNT(picture->entered),
                 SHOW_AS(VALUE_COUNT, heap_expected_entries((double)keys_read, (double)picture->heap_count)));
    panel_remark(panel, _("The theory is for different values in a random order."));
}

void panels_of_heap(struct report *report, const struct order_picture *picture, uint64_t keys_read)
{
    if (picture->heap_count == 0)
        return;

    struct panel *panel = panel_numbered(report_panel(report, "heap", BELOW, 1, _("The top of the min-heap")));

    panel->leads = true;
    draw_heap(panel, picture);
    if (picture->root_count > 1)
        panel_roots(report, picture, keys_read);
}

void panel_gap(struct report *report, const struct order_picture *picture)
{
    enum { BEFORE = 4 };
    struct panel *panel = panel_numbered(report_panel(report, "gap", BELOW, 1, _("Read the bits in order")));
    struct drawing *drawing = panel_drawing(panel);
    struct arrangement *row = drawing_arrange(drawing);
    int64_t first = MAX(picture->start, picture->gap - BEFORE);

    add_rows(row, 1, TRACK_BOX, 1);
    add_rows(row, 1, TRACK_TEXT, 1);
    for (int64_t value = first; value <= picture->gap; value++) {
        struct shown label = value_show(value_integer(value));
        int column = add_columns(row, 1, TRACK_BOX, text_chars(label.text) + 1);
        bool is_gap = value == picture->gap;

        add_item(row, (struct item){ITEM_CELL, column, 0, is_gap ? "0" : "1", ROLE_SET, .amount = !is_gap,
                                    .is_marked = is_gap});
        add_item(row, (struct item){ITEM_LABEL, column, 1, label.text, is_gap ? ROLE_CURRENT : ROLE_QUIET});
    }
    panel->leads = true;
    drawing_say(drawing, _("Each value in the file has set its bit"));
    drawing_conclude(drawing, ROLE_SET, _("The first clear bit is that of %s."),
                     value_show(value_integer(picture->gap)).text);
}

void panel_sorts(struct report *report, const struct order_picture *picture)
{
    struct panel *panel =
        panel_numbered(report_panel(report, "sorts", BELOW, 1, _("Sort runs that fit, then merge them")));
    struct table *table = panel_table(panel, TABLE(report, NULL, {.title = _("sorted")},
                                                   {.title = _("records")}, {.title = _("runs on disk")},
                                                   {.title = _("merges")}, {.title = _("written")}));

    for (const struct sort_picture *sort = picture->sorts; sort < picture->sorts + picture->sort_count; sort++)
        TABLE_ROW(table, value_text(sort->title), value_count(sort->records),
                  value_as(ROLE_SET, value_count(sort->runs)), value_count(sort->merges),
                  value_bytes(sort->disk_bytes));
    panel_remark(panel,
                 _("A merge holds one block of each run, and always takes the least record among them."));
}
