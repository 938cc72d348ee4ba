#include "views/features/sweep.h"

#include "views/report/bars.h"

#include <math.h>

static struct value value_at(struct sweep_axis axis, size_t i)
{
    if (axis.choices != NULL)
        return value_text(axis.choices[i]);
    return value_of(axis.type, axis.values[i]);
}

static struct axis x_axis(struct sweep_axis x)
{
    double first = x.values[0], last = x.values[x.count - 1];
    bool is_geometric = x.count > 2 && first > 0 && last >= 16 * first &&
                        last - x.values[x.count - 2] > 4 * (x.values[1] - first);

    return (struct axis){x.name, x.type, first, last, is_geometric};
}

/* Rates that span more than a factor of 100 get a log axis. It ends a little below the smallest rate that the
 * experiment could have measured. */
static struct axis y_axis(const struct sweep *sweep)
{
    double least = INFINITY, most = 0, finest = INFINITY;

    for (size_t i = 0; i < sweep->x.count * sweep->y.count; i++) {
        struct sweep_point point = sweep->points[i];

        /* With only two or three trials, the interval can be far larger than the data. It is then cut off. */
        double high = sweep->trials > 1 && point.most > 0 ? fmin(point.high, 2 * point.most) : point.high;

        most = fmax(fmax(most, point.theory), fmax(fmax(high, point.most), point.theory_high));
        least =
            fmin(least, fmin(point.theory > 0 ? point.theory : NAN, point.measured > 0 ? point.measured : NAN));
        least = fmin(least, sweep->type == VALUE_SIMILARITY ? fmin(point.least, point.theory_low) : NAN);
        finest = fmin(finest, point.high);
    }
    if (sweep->type == VALUE_SIMILARITY)
        return (struct axis){sweep->quantity, sweep->type, isfinite(least) ? floor(10 * least) / 10 : 0,
                             fmin(floor(10 * most + 1) / 10, 1), false};
    if (sweep->type == VALUE_RATE && most > 100 * least)
        return (struct axis){sweep->quantity, sweep->type, pow(10, floor(log10(fmax(least, finest / 100)))),
                             most, true};

    double ceiling = sweep->type == VALUE_RATE ? 1 : INFINITY;

    return (struct axis){sweep->quantity, sweep->type, 0, most > 0 ? fmin(1.05 * most, ceiling) : 1, false};
}

/* The point with the smallest theoretical value, among `count` points that are `stride` apart. */
static size_t best_point(const struct sweep *sweep, size_t first, size_t stride, size_t count)
{
    size_t best = first;

    for (size_t i = first; i < first + count * stride; i += stride)
        if (sweep->points[i].theory < sweep->points[best].theory)
            best = i;
    return best;
}

static const char *theory_label(const struct sweep *sweep)
{
    if (isnan(sweep->points[0].theory))
        return NULL;
    return isfinite(sweep->points[0].theory_low) ? _("exact") : _("theory");
}

static const char *measured_label(const struct sweep *sweep)
{
    if (!isfinite(sweep->points[sweep->x.count - 1].low))
        return _("measured");
    return sweep->trials > 1 ? _("mean, with 95% interval") : _("one seed, with 95% interval");
}

static const char *curve_title(struct report *report, const struct sweep *sweep, bool is_logarithmic)
{
    const char *quantity =
        report_format(report, "%c%s", g_ascii_toupper(sweep->quantity[0]), sweep->quantity + 1);

    if (is_logarithmic)
        return report_format(report, _("%s against %s, log scale"), quantity, sweep->x.name);
    return report_format(report, _("%s against %s"), quantity, sweep->x.name);
}

static void curve_panel(struct report *report, const struct sweep *sweep)
{
    struct axis y = y_axis(sweep);
    struct panel *panel =
        report_panel(report, "sweep", BELOW, 1, "%s", curve_title(report, sweep, y.logarithmic));
    struct plot *plot = panel_plot(panel, x_axis(sweep->x), y);
    bool has_funnel = isfinite(sweep->points[0].theory_low),
         has_spread = sweep->trials > 1 && isfinite(sweep->points[0].least);
    const char *band_label = NULL;

    if (has_funnel)
        band_label = _("where 95% should fall");
    else if (has_spread)
        band_label = report_format(report, PLURAL("range over %u seed", "range over %u seeds", sweep->trials),
                                   sweep->trials);

    struct series *band = plot_series(plot, SHAPE_BAND, ROLE_QUIET, band_label);
    struct series *theory = plot_series(plot, SHAPE_LINE, ROLE_TEXT, theory_label(sweep));
    struct series *measured = plot_series(plot, SHAPE_POINTS, ROLE_SET, measured_label(sweep));

    panel_corner(panel, "%s", sweep->setting);
    for (size_t i = 0; i < sweep->x.count; i++) {
        struct sweep_point point = sweep->points[i];
        double x = sweep->x.values[i];

        if (has_funnel || has_spread)
            series_add_range(band, x, point.measured, has_funnel ? point.theory_low : point.least,
                             has_funnel ? point.theory_high : point.most);
        series_add(theory, x, point.theory);
        series_add_range(measured, x, point.measured, point.low, point.high);
    }
    if (sweep->has_best) {
        size_t best = best_point(sweep, 0, 1, sweep->x.count);

        series_add(
            plot_series(plot, SHAPE_FOCUS, ROLE_CURRENT,
                        report_format(report, _("best in theory: k = %s"), SHOW_REAL(sweep->x.values[best]))),
            sweep->x.values[best], sweep->points[best].measured);
        report_field(report, "best", value_of(sweep->x.type, sweep->x.values[best]));
    }
}

static void add_curve(struct plot *plot, const struct sweep *sweep, size_t choice)
{
    static const enum role ROLES[MOST_CURVES] = {ROLE_SET, ROLE_CURRENT, ROLE_STRONG, ROLE_WRONG, ROLE_QUIET};
    const char *name = sweep->y.choices[choice];
    struct series *theory =
        plot_add_series(plot, report_format(plot->report, "%s/theory", name), SHAPE_LINE, ROLES[choice], NULL);
    struct series *measured = plot_add_series(plot, name, SHAPE_POINTS, ROLES[choice], name);

    for (size_t i = 0; i < sweep->x.count; i++) {
        struct sweep_point point = sweep->points[choice * sweep->x.count + i];

        series_add(theory, sweep->x.values[i], point.theory);
        series_add_range(measured, sweep->x.values[i], point.measured, point.low, point.high);
    }
}

static void curves_panel(struct report *report, const struct sweep *sweep)
{
    struct axis y = y_axis(sweep);
    struct panel *panel =
        report_panel(report, "sweep", BELOW, 1, "%s", curve_title(report, sweep, y.logarithmic));
    struct plot *plot = panel_plot(panel, x_axis(sweep->x), y);

    panel_corner(panel, "%s", sweep->setting);
    for (size_t choice = 0; choice < sweep->y.count; choice++)
        add_curve(plot, sweep, choice);
    if (theory_label(sweep) != NULL)
        panel_remark(panel, _("The points are measured, and the lines are the theory."));
}

static void bars_panel(struct report *report, const struct sweep *sweep)
{
    struct panel *panel = report_panel(report, "sweep", BELOW, 1, _("%s for each %s"),
                                       value_show_capitalised(sweep->quantity).text, sweep->x.name);
    struct bar *bars = report_allocate(report, 2 * sweep->x.count, sizeof *bars);
    size_t count = 0;

    for (size_t i = 0; i < sweep->x.count; i++) {
        struct sweep_point point = sweep->points[i];
        const char *choice = sweep->x.choices[i];

        bars[count++] = (struct bar){report_format(report, _("%s, measured"), choice),
                                     value_of(sweep->type, point.measured), ROLE_SET};
        if (isfinite(point.theory))
            bars[count++] = (struct bar){report_format(report, _("%s, in theory"), choice),
                                         value_of(sweep->type, point.theory), ROLE_QUIET};
    }
    panel_corner(panel, "%s", sweep->setting);
    panel_bars(panel, bars, count);
}

static const char **labels_of(struct report *report, struct sweep_axis axis, bool named)
{
    const char **labels = report_allocate(report, axis.count, sizeof *labels);

    for (size_t i = 0; i < axis.count; i++) {
        struct shown value = value_show(value_of(axis.type, axis.values[i]));

        if (named || i == 0)
            labels[i] = report_format(report, "%s=%s", axis.name, value.text);
        else
            labels[i] = report_format(report, "%s", value.text);
    }
    return labels;
}

static void heat_map_panel(struct report *report, const struct sweep *sweep, bool shows_theory)
{
    size_t columns = sweep->x.count, rows = sweep->y.count;
    struct panel *panel = report_panel(report, shows_theory ? "theory" : "measured", BELOW, 1 + shows_theory,
                                       shows_theory ? _("Theory: %s") : _("Measured: %s"), sweep->quantity);
    struct grid *grid = panel_grid(panel, GRID_HEAT, 0, columns * rows, 1);
    bool k_is_across = g_str_equal(sweep->x.name, "k");

    panel_corner(panel, "%s", sweep->setting);
    grid->noun = sweep->type == VALUE_RATE ? _("log scale") : "";
    grid->columns = columns;
    grid->heat_type = sweep->type;
    grid->logarithmic = sweep->type == VALUE_RATE;
    grid->column_labels = labels_of(report, sweep->x, false);
    grid->row_labels = labels_of(report, sweep->y, true);
    for (size_t i = 0; i < grid->value_count; i++) {
        grid->values[i] = shows_theory ? sweep->points[i].theory : sweep->points[i].measured;
        grid->hottest = fmax(grid->hottest, fmax(sweep->points[i].theory, sweep->points[i].measured));
    }
    for (size_t i = 0; sweep->has_best && i < (k_is_across ? rows : columns); i++)
        grid_mark(grid,
                  k_is_across ? best_point(sweep, i * columns, 1, columns)
                              : best_point(sweep, i, columns, rows),
                  ROLE_CURRENT, "◆");
    if (sweep->has_best)
        grid_legend(grid, "◆", ROLE_CURRENT, _("best k in theory"));
}

void view_sweep(struct report *report, const struct sweep *sweep)
{
    bool has_two = sweep->y.name != NULL;
    struct table *table =
        TABLE(report, "points", {"value", sweep->x.name},
              {has_two ? "value2" : NULL, sweep->y.choices != NULL ? sweep->y.name : NULL},
              {"measured", _("measured")}, {"low"}, {"high"}, {"theory", _("theory")}, {"least"}, {"most"});

    for (size_t i = 0; i < sweep->x.count * sweep->y.count; i++) {
        struct sweep_point point = sweep->points[i];
        enum value_type type = sweep->type;

        TABLE_ROW(table, value_at(sweep->x, i % sweep->x.count), value_at(sweep->y, i / sweep->x.count),
                  value_as(ROLE_SET, value_of(type, point.measured)), value_of(type, point.low),
                  value_of(type, point.high), value_of(type, point.theory), value_of(type, point.least),
                  value_of(type, point.most));
    }
    report_field(report, "parameter", value_text(sweep->x.name));
    report_field(report, "quantity", value_text(sweep->quantity_id));
    if (has_two)
        report_field(report, "parameter2", value_text(sweep->y.name));
    if (sweep->x.choices != NULL) {
        bars_panel(report, sweep);
    } else if (sweep->y.choices != NULL) {
        curves_panel(report, sweep);
    } else if (has_two) {
        heat_map_panel(report, sweep, false);
        if (theory_label(sweep) != NULL)
            heat_map_panel(report, sweep, true);
    } else {
        curve_panel(report, sweep);
        panel_table(report_panel(report, "points", BESIDE, 2, _("Points")), table);
    }
}
