#include "views/kinds/buckets.h"

#include "core/hashing/buckets_theory.h"
#include "core/statistics/statistics.h"
#include "views/kinds/buckets_drawing.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_BARS = 24, CURVE_POINTS = 64 };

static void loads_panel(struct report *report, const struct buckets *buckets, const struct view_state *view)
{
    struct key_steps current = playback_current(&view->playback);
    struct panel *panel = panel_mechanism(report, view, _("Keys in each bucket"),
                                          "Keys in each bucket; Hash the key; A hash on trial");
    struct grid *grid =
        panel_cells(panel, GRID_DIGITS, cells_of_counters(&buckets->loads), view->viewport, &view->playback);

    panel->rank = 2;
    grid_set_unit(grid, UNIT_BUCKET);
    panel_cell_range(panel, grid->unit, view->viewport, buckets->hashing.m);
    if (current.shown > 0) {
        struct step step = current.steps[current.shown - 1];

        grid_mark(grid, step.probe.cell, ROLE_CURRENT, step.after < 100 ? SHOW_INDEX(step.after) : "*");
    }
    if (buckets->max_load >= 10)
        grid_legend(grid, "*", ROLE_SET, _("too many digits to show"));
    draw_buckets(mechanism_drawing(panel, view), buckets, view);
}

static void histogram_panel(struct report *report, const struct buckets *buckets, const struct load_law *law)
{
    const struct counters *loads = &buckets->loads;
    double mean = law->n / law->m, spread = law->choices == 1 ? 4 * sqrt(mean) : 6, counts[MOST_BARS] = {0},
           top = 1;
    uint64_t low = loads->in_use < loads->size ? 0 : (uint64_t)fmax(mean - spread, 0);
    uint64_t expected_high = MAX((uint64_t)load_of_fullest(law) + 1, 4);
    /* Loads far beyond the theory share the last bar, so that they do not squeeze the others into one. */
    bool has_overflow = buckets->max_load > 2 * expected_high;
    uint64_t high = has_overflow ? expected_high + 1 : MAX(buckets->max_load + 1, expected_high);

    for (uint64_t i = 0; low > 0 && i < loads->size; i++)
        low = MIN(low, counters_get(loads, i));

    uint64_t width = (high - low) / MOST_BARS + 1, bars = (high - low) / width + 1;
    struct panel *panel = report_panel(report, "loads", BELOW, 1, _("How many buckets have each load?"));
    struct plot *plot =
        panel_plot(panel,
                   (struct axis){width == 1 ? C_("of a bucket", "load")
                                            : report_format(report, _("load, %s to a bar"), SHOW_COUNT(width)),
                                 VALUE_COUNT, (double)low - 0.7, (double)(low + bars * width) - 0.3, false},
                   (struct axis){_("buckets"), VALUE_COUNT, 0, 1, false});
    struct series *seen = plot_add_series(plot, "measured", SHAPE_BARS, ROLE_SET, _("measured"));
    struct series *expected = plot_add_series(plot, "theory", SHAPE_POINTS, ROLE_CURRENT,
                                              law->choices == 1 ? _("Poisson") : _("theory, large m"));

    counts[0] = (double)(loads->size - loads->in_use);
    for (uint64_t i = counters_next(loads, 0); i < loads->size; i = counters_next(loads, i + 1))
        counts[MIN((counters_get(loads, i) - low) / width, bars - 1)]++;
    for (uint64_t bar = 0, load = low; bar < bars; bar++, load += width) {
        double theory = law->m * (load_share_at_least(law, load) - load_share_at_least(law, load + width));

        if (has_overflow && bar + 1 == bars) {
            seen = plot_add_series(
                plot, "overflow", SHAPE_BARS, ROLE_WRONG,
                report_format(report, _("%s to %s"), SHOW_COUNT(load), SHOW_COUNT(buckets->max_load)));
            theory = law->m * load_share_at_least(law, load);
        }
        series_add(seen, (double)load + (double)(width - 1) / 2, counts[bar]);
        series_add(expected, (double)load + (double)(width - 1) / 2, theory);
        top = fmax(top, fmax(counts[bar], theory));
    }
    plot->y.high = 1.1 * top;
    panel_corner(panel, "n = %s", COUNTED(buckets->n, "%s key", "%s keys"));
}

static void verdict_panel(struct report *report, const struct buckets *buckets, const struct load_law *law)
{
    struct panel *panel = report_panel(report, "uniformity", BESIDE, 1, _("Against an ideal hash"));
    struct table *table = panel_table(
        panel, TABLE(report, NULL, {.title = ""}, {.title = _("measured")}, {.title = _("theory")}));
    enum uniformity verdict = buckets_uniformity(buckets);
    double collisions = load_collisions(law);

    table->all_rows = true;
    TABLE_ROW(table, value_text(_("collisions")), value_as(ROLE_SET, value_count(buckets_collisions(buckets))),
              value_real(collisions));
    TABLE_ROW(table, value_text(_("empty buckets")),
              value_as(ROLE_SET, value_count(buckets->loads.size - buckets->loads.in_use)),
              value_real(fmax(round(10 * (law->m - law->n + collisions)) / 10, 0)));
    TABLE_ROW(table, value_text(_("fullest bucket")), value_as(ROLE_SET, value_count(buckets->max_load)),
              value_real(load_of_fullest(law)));
    if (law->choices == 1)
        TABLE_ROW(table, value_text(_("first collision")),
                  value_as(ROLE_SET,
                           buckets->first_collision > 0 ? value_count(buckets->first_collision) : value_none()),
                  value_real(birthday_keys(law->m, 0.5)));
    if (verdict == LOADS_UNTESTED)
        return;
    TABLE_ROW(table, value_text(_("chi-square")), value_as(ROLE_SET, value_real(buckets_chi_square(buckets))),
              value_real(law->m - 1));
    if (verdict == LOADS_TOO_LUMPY)
        text_add(panel_text(panel), ROLE_WRONG, _("! These loads are too lumpy for chance."));
    else if (verdict == LOADS_TOO_EVEN)
        text_add(panel_text(panel), ROLE_WRONG, _("! These loads are too even for chance."));
    else
        text_add(panel_text(panel), ROLE_STRONG, _("This looks random: p = %.3f."), buckets_p_value(buckets));
}

void panel_birthday(struct report *report, uint64_t m, uint64_t first_collision)
{
    double half = birthday_keys((double)m, 0.5),
           high = fmax(birthday_keys((double)m, 0.999), 1.05 * (double)first_collision);
    struct panel *panel = report_panel(report, "birthday", BELOW, 1, _("Chance of any collision"));
    struct plot *plot = panel_plot(panel, (struct axis){_("keys n"), VALUE_COUNT, 0, high, false},
                                   (struct axis){_("chance"), VALUE_RATE, 0, 1, false});
    struct series *curve = plot_add_series(plot, "theory", SHAPE_LINE, ROLE_TEXT, NULL);

    panel_corner(panel, "m = %s", COUNTED(m, "%s bucket", "%s buckets"));
    for (int i = 0; i <= CURVE_POINTS; i++)
        series_add(curve, round(high * i / CURVE_POINTS),
                   birthday_chance((double)m, round(high * i / CURVE_POINTS)));
    series_add(plot_add_series(plot, "even_odds", SHAPE_POINTS, ROLE_SET,
                               report_format(report, _("50%% chance at n = %s"), SHOW_REAL(half))),
               half, birthday_chance((double)m, half));
    if (first_collision > 0)
        series_add(
            plot_add_series(plot, "first_collision", SHAPE_FOCUS, ROLE_CURRENT,
                            report_format(report, _("first collision: key %s"), SHOW_COUNT(first_collision))),
            (double)first_collision, birthday_chance((double)m, (double)first_collision));
}

void view_buckets(struct report *report, const struct buckets *buckets, const struct view_state *view)
{
    struct load_law law = load_law((double)buckets->hashing.m, (double)buckets->n, buckets->hashing.k);

    if (g_strcmp0(view->chosen, "birthday") == 0) {
        panel_birthday(report, buckets->hashing.m, buckets->hashing.k == 1 ? buckets->first_collision : 0);
    } else {

        loads_panel(report, buckets, view);
        if (buckets->n == 0)
            return;
        histogram_panel(report, buckets, &law);
    }
    verdict_panel(report, buckets, &law);
}
