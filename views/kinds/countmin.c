#include "views/kinds/countmin.h"

#include "views/kinds/countmin_drawing.h"
#include "views/kinds/plans.h"
#include "views/kinds/slots.h"

#include <math.h>

enum { MOST_WRITTEN = 96, HEAVY_HITTERS = 20, BAND_POINTS = 48 };

static double bound_of(const struct countmin *sketch)
{
    return M_E / (double)sketch->hashing.m * (double)sketch->total;
}

static struct value content(const struct slot_columns *slots, uint64_t column, size_t row,
                            G_GNUC_UNUSED struct report *report)
{
    const struct countmin *sketch = slots->owner;
    uint64_t cell = row * sketch->hashing.m + column,
             count = playback_cell_value(&slots->view->playback, cell, counters_get(&sketch->counters, cell));
    return value_index(count);
}

static void rows_panel(struct report *report, const struct countmin *sketch, const struct view_state *view,
                       struct value truth)
{
    struct panel *panel =
        panel_mechanism(report, view, _("The rows"), "The rows; One counter in each row; Counts without keys");
    struct cells cells = cells_of_counters(&sketch->counters);
    struct key_steps current = playback_current(&view->playback);
    struct grid *grid = panel_cells(panel, GRID_DIGITS, cells, view->viewport, &view->playback);
    uint64_t width = sketch->hashing.m;
    unsigned depth = sketch->hashing.k;

    grid_set_unit(grid, UNIT_COUNTER);
    for (size_t i = 0; i < current.shown; i++)
        grid_mark(grid, current.steps[i].probe.cell, ROLE_CURRENT, "+");
    struct drawing *drawing = mechanism_drawing(panel, view);

    draw_countmin(drawing, sketch, view, truth);
    if (cells.count <= MOST_WRITTEN && depth <= DEEPEST_SHOWN &&
        viewport_within(view->viewport, cells.count).span == cells.count)
        drawing->data =
            slots_as_rows(report, &(struct slot_columns){sketch, view, cells, depth, depth, _("column"),
                                                         content, .numbers_rows = true});
    panel_corner(panel, _("%s of %s; N = %s"), COUNTED(depth, "%s row", "%s rows"), SHOW_COUNT(width),
                 SHOW_COUNT(sketch->total));
}

static void accuracy_panel(struct report *report, enum placement placement, const struct countmin *sketch,
                           const GArray *sample)
{
    struct panel *panel = report_panel(report, "estimates", placement, 3, _("Estimate against true count"));
    double bound = bound_of(sketch),
           top = fmax(
               10, 1.5 * (bound +
                          (sample->len > 0 ? (double)g_array_index(sample, struct key_count, 0).estimate : 0)));
    struct plot *plot = panel_plot(panel, (struct axis){_("true"), VALUE_COUNT, 1, top, true},
                                   (struct axis){_("estimate"), VALUE_COUNT, 1, top, true});
    struct series *band = plot_add_series(plot, "bound", SHAPE_BAND, ROLE_QUIET,
                                          report_format(report, _("within eps N = %s"), SHOW_REAL(bound)));
    struct series *inside = plot_add_series(plot, "within", SHAPE_POINTS, ROLE_SET, NULL),
                  *outside = plot_add_series(plot, "beyond", SHAPE_POINTS, ROLE_WRONG, NULL);

    for (int i = 0; i <= BAND_POINTS; i++) {
        double count = pow(top, (double)i / BAND_POINTS);

        series_add_range(band, count, count, count, fmin(count + bound, top));
    }
    for (guint i = 0; i < sample->len; i++) {
        struct key_count each = g_array_index(sample, struct key_count, i);

        series_add((double)each.estimate <= (double)each.truth + bound ? inside : outside, (double)each.truth,
                   (double)each.estimate);
    }
    panel_corner(panel, _("%u of %u beyond"), outside->points->len, sample->len);
}

void view_countmin(struct report *report, const struct countmin *sketch, const struct view_state *view,
                   const GArray *sample, struct value truth)
{
    rows_panel(report, sketch, view, truth);
    if (!view->n_is_estimated)
        accuracy_panel(report, BELOW, sketch, sample);
}

void view_heavy_hitters(struct report *report, const struct countmin *sketch, const GArray *sample)
{
    struct panel *panel = report_panel(report, "heavy_hitters", BELOW, 1, _("Heavy hitters"));
    struct table *table = panel_table(panel, TABLE(report, "heavy", {"key", _("key")}, {NULL, "", FIT_OPTIONAL},
                                                   {"estimate", _("estimate")}, {"count", _("true")}));

    for (guint i = 0; i < MIN(sample->len, HEAVY_HITTERS); i++) {
        struct key_count each = g_array_index(sample, struct key_count, i);

        TABLE_ROW(table, value_key(each.key),
                  value_as(ROLE_SET,
                           value_of(VALUE_BAR,
                                    (double)each.estimate /
                                        (double)MAX(g_array_index(sample, struct key_count, 0).estimate, 1))),
                  value_count(each.estimate), value_count(each.truth));
    }
    panel_remark(panel, _("The sketch keeps no keys: these are the exact set's, ranked by their estimates."));
    accuracy_panel(report, BESIDE, sketch, sample);
}

void plan_countmin(struct report *report, uint64_t width, unsigned depth)
{
    struct table *steps = arithmetic_panel(report);
    double eps = M_E / (double)width, delta = exp(-(double)depth),
           bytes = (double)width * depth * COUNTMIN_BITS / 8;

    table_fact(steps, "width", _("width"), value_count(width), _("e / eps, rounded up"));
    table_fact(steps, "depth", _("depth"), value_count(depth), _("ln(1 / delta), rounded up"));
    memory_step(steps, bytes, _("width x depth x 4"));
    table_fact(steps, "eps", _("eps reached"), value_rate(eps),
               _("e / width: the error, as a share of the whole stream"));
    table_fact(steps, "delta", _("delta reached"), value_rate(delta),
               _("e^-depth: the chance of a larger error"));
    report_summary(report, ROLE_TEXT, _("%s x %u counters take %s."), SHOW_COUNT(width), depth,
                   SHOW_AS(VALUE_BYTES, bytes));
}
