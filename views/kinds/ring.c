#include "views/kinds/ring.h"

#include "views/kinds/plans.h"
#include "views/kinds/ring_drawing.h"
#include "views/report/bars.h"

#include <math.h>

enum { MOST_POINTS = 2048, MOST_BARS = 256 };

static struct panel *ring_panel(struct report *report, const struct ring_picture *picture)
{
    const struct ring *ring = picture->ring;
    const struct migration *migration = picture->migration;
    struct panel *panel = report_panel(report, "ring", BELOW, 1, _("The ring"));
    struct key_steps current = playback_current(&picture->view.playback);
    struct plot *plot = panel_plot(panel, (struct axis){_("around"), VALUE_RATE, 0, 1},
                                   (struct axis){_("node"), VALUE_INDEX, -0.5, (double)ring->loads.size - 0.5});
    struct series *nodes = plot_add_series(plot, "nodes", SHAPE_POINTS, ROLE_SET, NULL);
    size_t stride = (ring->point_count + MOST_POINTS - 1) / MOST_POINTS;

    plot->is_circular = true;
    for (size_t i = 0; i < ring->point_count; i += stride)
        series_add(nodes, (double)ring->points[i].position / 0x1p64, (double)ring->points[i].node);
    if (current.shown > 0 && !migration->has_happened) {
        struct probe probe = current.steps->probe;

        series_add(plot_add_series(plot, "key", SHAPE_FOCUS, ROLE_CURRENT,
                                   report_format(report, _("%s goes on to node %s"), SHOW_KEY(current.key),
                                                 SHOW_INDEX(probe.cell))),
                   (double)probe.hash / 0x1p64, (double)probe.cell);
    }

    struct series *stayed = plot_add_series(plot, "keys", SHAPE_RUG, ROLE_TEXT, _("keys")),
                  *moved = migration->has_happened
                               ? plot_add_series(plot, "moved", SHAPE_RUG, ROLE_WRONG, _("moved"))
                               : NULL;

    for (size_t i = 0; i < picture->key_count; i++)
        series_add(moved != NULL && migration->has_moved[i] ? moved : stayed,
                   (double)ring_probe(ring, picture->keys[i]).hash / 0x1p64, 1);
    panel_corner(panel, C_("nodes at points", "%s at %s"), COUNTED(ring->present_count, "%s node", "%s nodes"),
                 COUNTED(ring->point_count, "%s point", "%s points"));
    return panel;
}

/* The chart stays as the drawing's data. */
static void replace_chart_by_drawing(struct panel *panel, const struct ring_picture *picture)
{
    const struct widget *chart = g_ptr_array_steal_index(panel->widgets, 0);
    struct drawing *drawing = panel_drawing(panel);

    drawing->data = *chart;
    drawing->progress =
        picture->migration->has_happened ? NULL : describe_progress(panel->report, &picture->view);
    draw_ring(drawing, picture);
    panel->leads = shows_single_keys(&picture->view) || picture->migration->has_happened;
    panel->former_titles = "A key belongs to the next node clockwise";
}

static void loads_panel(struct report *report, const struct ring *ring)
{
    struct panel *panel = report_panel(report, "loads", BESIDE, 2, _("Keys on each node"));
    size_t count = (size_t)MIN(ring->loads.size, MOST_BARS);
    double mean = (double)ring->n / (double)ring->present_count;
    struct plot *plot =
        panel_plot(panel, (struct axis){_("node"), VALUE_INDEX, -0.5, (double)count - 0.5},
                   (struct axis){_("keys"), VALUE_COUNT, 0, fmax(1.25 * mean * ring_peak(ring), 4)});
    struct series *bars = plot_add_series(plot, "loads", SHAPE_BARS, ROLE_SET, NULL);

    for (size_t node = 0; node < count; node++)
        series_add(bars, (double)node, (double)counters_get(&ring->loads, node));
    series_add(plot_add_series(plot, "mean", SHAPE_RULE, ROLE_TEXT, _("mean")), 0, mean);
    if (ring->n > 0)
        panel_corner(panel, _("busiest %s the mean"), SHOW_AS(VALUE_FACTOR, ring_peak(ring)));
}

static void moves_panel(struct report *report, const struct migration *migration)
{
    panel_bars(report_panel(report, "moved", BELOW, 1, _("Keys that moved")),
               LIST_OF(struct bar,
                       {_("on the ring"), value_rate(migration->on_ring), ROLE_SET,
                        report_format(report, _("%s on average"), SHOW_RATE(migration->least))},
                       {_("by hash mod N"), value_rate(migration->by_modulo), ROLE_WRONG}));
}

void view_ring(struct report *report, const struct ring_picture *picture)
{
    struct panel *panel = ring_panel(report, picture);
    bool is_drawn = picture->ring->point_count <= MOST_POINTS_DRAWN;

    if (is_drawn)
        replace_chart_by_drawing(panel, picture);
    if (picture->migration->has_happened && is_drawn)
        moves_panel(report, picture->migration);
    loads_panel(report, picture->ring);
    if (picture->migration->has_happened && !is_drawn)
        moves_panel(report, picture->migration);
    else if (picture->ring->n == 0 && !is_drawn)
        panel_invite(
            report_panel(report, "invitation", BELOW, 3, _("A key belongs to the next node clockwise")),
            _("A node that joins takes only the arcs before it."),
            (const char *[]){"add random=1000", "set nodes=5", "set without=2", NULL});
}

void plan_ring(struct report *report, double nodes, double vnodes, double bytes)
{
    struct table *steps = arithmetic_panel(report);

    table_fact(steps, "points", C_("on a ring", "points"), value_of(VALUE_COUNT, nodes * vnodes),
               _("nodes x vnodes"));
    memory_step(steps, bytes, _("16 bytes per point"));
    table_fact(steps, "spread", _("spread of load"), value_rate(ring_spread_in_theory(nodes, vnodes, INFINITY)),
               _("standard deviation over mean: about 1 / sqrt(vnodes)"));
    table_fact(steps, "moved", _("one more node moves"), value_rate(1 / (nodes + 1)), "1 / (N + 1)");
    table_fact(steps, "moved_mod_n", _("  by hash mod N"), value_rate(nodes / (nodes + 1)), "N / (N + 1)");
    report_summary(report, ROLE_TEXT, _("One more node moves %s of the keys, where hash mod N moves %s."),
                   SHOW_RATE(1 / (nodes + 1)), SHOW_RATE(nodes / (nodes + 1)));
}
