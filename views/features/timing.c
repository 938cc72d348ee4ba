#include "views/features/timing.h"

#include "views/report/scale.h"

#include <math.h>

/* How to speak of each unit of work. `id` is race_result's `operation`. */
static const struct operation {
    const char *id;
    struct noun per_round;
    const char *time_per_operation;
} OPERATIONS[] = {
    {"slot update", NOUN("%s slot update per round", "%s slot updates per round"), N_("time per slot update")},
    {"slot", NOUN("%s slot per round", "%s slots per round"), N_("time per slot")},
    {"key", NOUN("%s key per round", "%s keys per round"), N_("time per key")},
    {"add", NOUN("%s add per round", "%s adds per round"), N_("time per add")},
    {"lookup", NOUN("%s lookup per round", "%s lookups per round"), N_("time per lookup")},
    {"KiB read", NOUN("%s KiB read per round", "%s KiB read per round"), N_("time per KiB read")},
};

/* NULL if an imported file names an operation that is not in the table. */
static const struct operation *find_operation(const struct race_result *result)
{
    for (size_t i = 0; i < G_N_ELEMENTS(OPERATIONS); i++)
        if (g_str_equal(OPERATIONS[i].id, result->operation))
            return &OPERATIONS[i];
    return NULL;
}

static enum role role_of(const struct timing *row, enum role otherwise)
{
    return row->is_in_use ? ROLE_CURRENT : otherwise;
}

static struct value mismatches(uint64_t count)
{
    return value_as(count > 0 ? ROLE_WRONG : ROLE_TEXT, value_count(count));
}

static const char *describe_usual_range(struct report *report, const struct race_result *result,
                                        const struct timing *row)
{
    int decimals = row->speedup_high < 1 ? 2 : 1;

    if (row == result->rows)
        return _("baseline");
    return report_format(report, "%.*f-%.*f", decimals, row->speedup_low, decimals, row->speedup_high);
}

struct shown show_contestant(const char *name)
{
    static const char *const PARTS[] = {N_("plain loop"), N_("scalar batch"), N_("scalar"),
                                        N_("compiler's"), N_("per element"),  N_("blocked"),
                                        N_("one by one"), N_("split-block"),  N_("Nettle's SHA-256")};
    g_autoptr(GString) shown = g_string_new(SHOW_TEXT(name));

    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++)
        g_string_replace(shown, PARTS[i], _(PARTS[i]), 0);
    return shown_format("%s", shown->str);
}

static void draw_bars(struct panel *panel, const struct race_result *result)
{
    struct report *report = panel->report;
    struct table *table = panel_table(panel, TABLE(report, NULL, {.title = ""}, {.title = _("time")},
                                                   {NULL, _("total"), FIT_OPTIONAL}, {.title = _("per round")},
                                                   {NULL, _("ops/s"), FIT_OPTIONAL}, {.title = _("speed-up")},
                                                   {NULL, _("p10-p90"), FIT_OPTIONAL}, {.title = _("errors")}));
    double slowest = 0;

    table->all_rows = true;
    for (size_t i = 0; i < result->count; i++)
        slowest = fmax(slowest, result->rows[i].best);
    for (const struct timing *row = result->rows; row < result->rows + result->count; row++)
        TABLE_ROW(table, value_as(role_of(row, ROLE_TEXT), value_text(show_contestant(row->name).text)),
                  value_as(role_of(row, ROLE_SET), value_of(VALUE_BAR, row->best / slowest)),
                  value_of(VALUE_NANOSECONDS, race_total_time(result, row)),
                  value_of(VALUE_NANOSECONDS, race_round_time(result, row)),
                  value_of(VALUE_THROUGHPUT, 1e9 / row->best),
                  value_as(role_of(row, ROLE_STRONG), value_of(VALUE_FACTOR, race_speedup(result, row))),
                  value_as(ROLE_QUIET, value_text(describe_usual_range(report, result, row))),
                  mismatches(row->mismatches));

    const struct operation *operation = find_operation(result);

    if (operation != NULL)
        panel_corner(panel, "%s", COUNTED_AS(result->operations, operation->per_round));
    else
        panel_corner(panel,
                     PLURAL("%s operation (%s) per round", "%s operations (%s) per round", result->operations),
                     SHOW_COUNT(result->operations), SHOW_TEXT(result->operation));
}

static void draw_columns(struct panel *panel, const struct race_result *races, size_t count)
{
    enum { MOST_SIZES = 7 };
    struct report *report = panel->report;
    struct column columns[2 * MOST_SIZES + 2] = {
        {.title = race_size_type(races) == VALUE_BYTES
                      ? ""
                      : report_format(report, "%s =", SHOW_TEXT(races->axis))}};
    struct value cells[G_N_ELEMENTS(columns)];

    count = MIN(count, MOST_SIZES);
    for (size_t i = 0; i < count; i++) {
        columns[2 * i + 1].title =
            report_format(report, "%s", SHOW_AS(race_size_type(races), (double)races[i].size));
        columns[2 * i + 2] = (struct column){NULL, "", FIT_OPTIONAL};
    }
    columns[2 * count + 1].title = _("errors");

    struct table *table = panel_table(panel, table_new(report, NULL, columns, 2 * count + 2));

    table->all_rows = true;
    for (size_t contestant = 0; contestant < races->count; contestant++) {
        const struct timing *first = &races->rows[contestant];
        uint64_t differing = 0;

        cells[0] = value_as(role_of(first, ROLE_TEXT),
                            value_text(report_format(report, "%s", show_contestant(first->name).text)));
        for (size_t i = 0; i < count; i++) {
            const struct timing *row = &races[i].rows[contestant];

            cells[2 * i + 1] = value_of(VALUE_NANOSECONDS, row->best);
            cells[2 * i + 2] =
                value_as(role_of(row, ROLE_SET), value_of(VALUE_FACTOR, race_speedup(&races[i], row)));
            differing += row->mismatches;
        }
        cells[2 * count + 1] = mismatches(differing);
        table_add_row(table, cells, 2 * count + 2);
    }

    const struct operation *operation = find_operation(races);

    if (operation != NULL)
        panel_corner(panel, "%s", _(operation->time_per_operation));
    else
        panel_corner(panel, _("time per %s"), SHOW_TEXT(races->operation));
}

static struct panel *titled_panel(struct report *report, const char *id, enum placement placement,
                                  unsigned rank, const struct machine_results *results, const char *work)
{
    if (results->is_imported)
        return report_panel(report, id, placement, rank, _("IMPORTED: %s"), SHOW_TEXT(_(work)));
    return report_panel(report, id, placement, rank, _("MEASURED here: %s"), SHOW_TEXT(_(work)));
}

struct panel *panel_timings(struct report *report, const struct machine_results *results,
                            const struct race_result *races, size_t count)
{
    struct panel *panel = titled_panel(report, "timings", BELOW, 1, results, races->work);

    panel->is_tight = true;
    text_add(
        text_add(panel_text(panel), ROLE_TEXT, "%s\n", SHOW_TEXT(races->about)), ROLE_QUIET,
        PLURAL("%s; %s; best of %s interleaved round", "%s; %s; best of %s interleaved rounds", races->rounds),
        SHOW_TEXT(results->cpu), SHOW_TEXT(results->compiler), SHOW_COUNT(races->rounds));
    if (count == 1)
        draw_bars(panel, races);
    else
        draw_columns(panel, races, count);
    return panel;
}

void panel_speedups(struct report *report, enum placement placement, const struct machine_results *results,
                    const struct race_result *races, size_t count)
{
    static const enum role ROLES[] = {ROLE_QUIET, ROLE_TEXT, ROLE_SET};
    struct panel *panel = titled_panel(report, "speedups", placement, 2, results, races->work);
    double highest = 1;

    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < races->count; j++)
            highest = fmax(highest, race_speedup(&races[i], &races[i].rows[j]));

    struct plot *plot =
        panel_plot(panel,
                   (struct axis){report_format(report, "%s", SHOW_TEXT(races->axis)), race_size_type(races),
                                 (double)races->size, (double)races[count - 1].size, true},
                   (struct axis){_("speed-up"), VALUE_REAL, 0, round_up_nicely(1.05 * highest)});

    for (size_t j = 1; j < races->count; j++) {
        struct series *line =
            plot_series(plot, SHAPE_LINE, role_of(&races->rows[j], ROLES[j % G_N_ELEMENTS(ROLES)]),
                        report_format(report, "%s", show_contestant(races->rows[j].name).text));

        struct series *points = plot_series(plot, SHAPE_POINTS, line->role, NULL);

        for (size_t i = 0; i < count; i++) {
            series_add(line, (double)races[i].size, race_speedup(&races[i], &races[i].rows[j]));
            series_add(points, (double)races[i].size, race_speedup(&races[i], &races[i].rows[j]));
        }
    }
    panel_remark(panel, "%s", SHOW_TEXT(races->about));
}

void panel_pipelines(struct report *report, const struct pipeline *pipelines, size_t count, uint64_t k)
{
    struct panel *panel = report_panel(report, "pipeline", BELOW, 2, _("MEASURED here: where the time goes"));
    struct table *table = panel_table(panel, TABLE(report, "stages", {"name"}, {NULL, ""}, {NULL, _("hashing")},
                                                   {"hashing_ns", ""}, {NULL, _("updating")},
                                                   {"updating_ns", ""}, {"speedup", _("speed-up")}));
    double longest = 0;

    table->all_rows = true;
    panel_corner(panel, _("per shingle, at k = %s"), SHOW_COUNT(k));
    for (size_t i = 0; i < count; i++)
        longest = fmax(longest, fmax(pipelines[i].hashing, pipelines[i].updating));
    for (const struct pipeline *each = pipelines; each < pipelines + count; each++)
        TABLE_ROW(table, value_text(each->name), value_text(show_contestant(each->name).text),
                  value_as(ROLE_CURRENT, value_of(VALUE_BAR, each->hashing / longest)),
                  value_of(VALUE_NANOSECONDS, each->hashing),
                  value_as(ROLE_SET, value_of(VALUE_BAR, each->updating / longest)),
                  value_of(VALUE_NANOSECONDS, each->updating),
                  value_of(VALUE_FACTOR,
                           (pipelines->hashing + pipelines->updating) / (each->hashing + each->updating)));
    panel_remark(panel,
                 _("A shingle is hashed once, then updates all k slots. With a fast update and a small k, "
                   "hashing is most of the work."));
}
