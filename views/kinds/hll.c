#include "views/kinds/hll.h"

#include "views/kinds/hll_drawing.h"
#include "views/kinds/plans.h"
#include "views/report/bars.h"

#include <math.h>

static void ranks_panel(struct report *report, const struct hll *sketch, double n)
{
    double m = (double)sketch->registers.size, tallest = 1, expected[HLL_RANKS];
    int highest = 8;

    /* After n keys, a register is at most r with probability (1 - 2^-r / m)^n. */
    for (int rank = 0; rank < HLL_RANKS; rank++) {
        expected[rank] =
            m * (exp(n * log1p(-exp2(-rank) / m)) - (rank > 0 ? exp(n * log1p(-exp2(1 - rank) / m)) : 0));
        tallest = fmax(tallest, fmax(expected[rank], (double)sketch->census[rank]));
        if (sketch->census[rank] > 0)
            highest = MAX(highest, MIN(rank + 1, HLL_RANKS - 1));
    }

    struct plot *plot = panel_plot(report_panel(report, "ranks", BESIDE, 4, _("Registers at each rank")),
                                   (struct axis){C_("of a hash", "rank"), VALUE_INDEX, -0.5, highest + 0.5},
                                   (struct axis){_("registers"), VALUE_COUNT, 0, 1.2 * tallest});
    struct series *bars = plot_add_series(plot, "measured", SHAPE_BARS, ROLE_SET, NULL),
                  *theory = plot_add_series(plot, "theory", SHAPE_POINTS, ROLE_TEXT, _("theory"));

    for (int rank = 0; rank <= highest; rank++) {
        series_add(bars, rank, (double)sketch->census[rank]);
        series_add(theory, rank, expected[rank]);
    }
}

void view_hll(struct report *report, const struct hll *sketch, const struct view_state *view)
{
    struct key_steps current = playback_current(&view->playback);
    double estimate = hll_estimate(sketch), n = (double)view->n;

    if (estimate >= 100) /* It is shown as a whole number, and the error must match the number that is shown. */
        estimate = round(estimate);
    struct panel *panel =
        panel_mechanism(report, view, _("The registers"), "The registers; Cut the hash; Counting by luck");
    struct grid *grid =
        panel_cells(panel, GRID_DIGITS, cells_of_counters(&sketch->registers), view->viewport, &view->playback);

    grid_set_unit(grid, UNIT_REGISTER);
    if (current.shown > 0)
        grid_mark(grid, current.steps->probe.cell, ROLE_CURRENT,
                  current.steps->after <= 9 ? SHOW_INDEX(current.steps->after) : "+");
    panel_cell_range(panel, grid->unit, view->viewport, sketch->registers.size);
    draw_hll(mechanism_drawing(panel, view), sketch, view);
    panel = report_panel(report, "estimate", BELOW, 1, _("How many different keys?"));
    if (view->n_is_estimated) {
        text_add(panel_text(panel), ROLE_TEXT,
                 _("About %s. The truth is unknown; the standard error is 1.04/sqrt(m) = %s."),
                 SHOW_AS(VALUE_COUNT, round(estimate)), SHOW_RATE(hll_standard_error(sketch->precision)));
    } else {
        panel_bars(panel, LIST_OF(struct bar, {_("estimate"), value_real(estimate), ROLE_CURRENT},
                                  {_("truth"), value_count(view->n), ROLE_SET}));
        text_add(panel_text(panel), ROLE_TEXT, _("It is off by %s; the standard error is 1.04/sqrt(m) = %s."),
                 SHOW_RATE(n > 0 ? fabs(estimate / n - 1) : 0),
                 SHOW_RATE(hll_standard_error(sketch->precision)));
    }
    ranks_panel(report, sketch, n);
}

void plan_hll(struct report *report, unsigned precision)
{
    struct table *steps = arithmetic_panel(report);
    double bytes = exp2(precision) * HLL_BITS / 8;

    table_fact(steps, "precision", _("precision"), value_count(precision),
               _("the bits of a hash that choose its register"));
    table_fact(steps, "registers", _("registers m"), value_of(VALUE_COUNT, exp2(precision)), _("2^precision"));
    memory_step(steps, bytes, _("m x 6 bits / 8"));
    table_fact(steps, "standard_error", _("standard error"), value_rate(hll_standard_error(precision)),
               _("1.04 / sqrt(m), at any count"));
    report_summary(report, ROLE_TEXT, _("%s counts any number of keys to about %s."),
                   SHOW_AS(VALUE_BYTES, bytes), SHOW_RATE(hll_standard_error(precision)));
}
