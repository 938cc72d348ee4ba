#include "views/job.h"

#include <math.h>

/* Keys yet to be read from the input are taken to spill as those so far did. */
double job_progress(const struct job_scene *scene)
{
    if (scene->input_fraction <= 0)
        return scene->input_fraction;
    return (double)(scene->keys_read + scene->keys_reread) * scene->input_fraction /
           fmax((double)(scene->keys_read + scene->keys_spilled), 1);
}

bool job_has_hot_key(const struct job_scene *scene)
{
    return scene->method == BY_HASH && scene->hottest_count >= 100 &&
           (scene->hottest_count >= scene->keys_read / 20 || scene->hottest_count >= scene->table_bytes / 32);
}

/* For each stranger that was refused, rate / (1 - rate) are expected to have passed. */
static double false_matches(const struct job_scene *scene)
{
    return scene->rate < 1
               ? fmin((double)scene->keys_refused * scene->rate / (1 - scene->rate), (double)scene->answers)
               : NAN;
}

static int node(struct diagram *diagram, int column, int row, int from, enum role role, const char *what,
                const char *amount)
{
    return diagram_add(
        diagram, (struct node){column, row, role,
                               amount != NULL ? report_format(diagram->report, "%s: %s", what, amount) : what,
                               .from = from});
}

static void flow_panel(struct report *report, const struct job_scene *scene)
{
    struct panel *panel = panel_numbered(report_panel(report, BELOW, 3, "Where the keys go"));
    struct diagram *diagram = panel_diagram(panel);
    int input = node(diagram, 0, NODE_CENTRED, -1, ROLE_STRONG,
                     report_format(report, "%s", COUNTED(scene->keys_read, "key")), NULL);

    panel_corner(panel, "%s%s%s", scene->names[0], scene->names[1] != NULL ? ", " : "",
                 scene->names[1] != NULL ? scene->names[1] : "");

    if (scene->method == BY_BLOOM) {
        int filter = node(diagram, 1, NODE_CENTRED, input, ROLE_SET, "in a Bloom filter",
                          report_format(report, "the first %s", SHOW_COUNT(scene->keys_held)));

        node(
            diagram, 2, 0, filter, ROLE_CURRENT, "maybe",
            report_format(report, "%s", SHOW_COUNT(scene->keys_read - scene->keys_held - scene->keys_refused)));
        node(diagram, 2, 1, filter, ROLE_TEXT, "no",
             report_format(report, "%s", SHOW_COUNT(scene->keys_refused)));
        return;
    }

    bool by_range = scene->method == BY_RANGE;
    uint64_t parts = by_range ? (UINT64_C(1) << 32) / scene->window - 1 : scene->splits[0].count;

    node(diagram, 1, 0, input, ROLE_SET, "in memory",
         by_range ? report_format(report, "2^%u values", g_bit_storage(scene->window) - 1)
                  : report_format(report, "%s", COUNTED(scene->keys_held, "key")));
    if (parts > 0)
        node(diagram, 2, 1,
             node(diagram, 1, 1, input, ROLE_CURRENT, by_range ? "the rest, by range" : "the rest, by hash",
                  NULL),
             ROLE_CURRENT, report_format(report, "%s on disk", COUNTED(parts, by_range ? "range" : "part")),
             NULL);
}

static void split_panel(struct report *report, const struct job_scene *scene, unsigned level)
{
    enum { WAITING, BUSY, FITS, SPLIT, REPEATS, KINDS };
    static const struct {
        const char *label;
        enum role role;
    } LOOKS[KINDS] = {{"waiting", ROLE_QUIET},
                      {"now", ROLE_CURRENT},
                      {"fits", ROLE_SET},
                      {"split again", ROLE_WRONG},
                      {"a hot key: one counter", ROLE_STRONG}};
    const struct split *split = &scene->splits[level];
    struct panel *panel = panel_numbered(
        level == 0 ? report_panel(report, BELOW, 1, "The parts, against the budget")
                   : report_panel(report, BESIDE, scene->has_stalled ? 0 : 2, "Part %zu, split by %s",
                                  split->parent, scene->has_stalled ? "the same hash" : "a new seed"));
    struct series *bars[KINDS] = {NULL};
    double tallest = (double)scene->table_bytes;

    for (size_t i = 0; i < split->count; i++)
        tallest = fmax(tallest, split->needs[i]);

    struct plot *plot = panel_plot(panel, (struct axis){"part", VALUE_INDEX, -0.5, (double)split->count - 0.5},
                                   (struct axis){"bytes", VALUE_BYTES, 0, 1.4 * tallest});

    for (size_t i = 0; i < split->count; i++) {
        size_t look = split->states[i] == PART_DONE && split->needs[i] > (double)scene->table_bytes ? REPEATS
                      : scene->has_stalled && level > 0                                             ? SPLIT
                                                        : split->states[i];

        if (bars[look] == NULL)
            bars[look] = plot_series(plot, SHAPE_BARS, LOOKS[look].role,
                                     scene->has_stalled && level > 0 ? "nothing moved" : LOOKS[look].label);
        series_add(bars[look], (double)i, split->needs[i]);
    }
    series_add(plot_series(plot, SHAPE_RULE, ROLE_TEXT, "budget"), 0, (double)scene->table_bytes);
}

static void range_panel(struct report *report, const struct job_scene *scene)
{
    static const char *const LABELS[] = {"done", "in the bitmap", "on disk"};
    static const enum role ROLES[] = {ROLE_SET, ROLE_CURRENT, ROLE_QUIET};
    struct panel *panel = panel_numbered(report_panel(report, BELOW, 1, "The range, a window at a time"));
    struct series *bars[3] = {NULL};
    double start = scene->is_signed ? -0x1p31 : 0, width = 0x1p32 / RANGE_BINS, tallest = 1;

    for (size_t i = 0; i < RANGE_BINS; i++)
        tallest = fmax(tallest, (double)scene->histogram[i]);

    struct plot *plot = panel_plot(panel, (struct axis){"value", VALUE_REAL, start, start + 0x1p32},
                                   (struct axis){"keys", VALUE_COUNT, 0, 1.3 * tallest});

    for (size_t i = 0; i < RANGE_BINS; i++) {
        double from = (double)i * width;
        size_t look = scene->is_over                           ? (uint64_t)from / scene->window % 2
                      : from + width <= (double)scene->drained ? 0
                      : from < (double)(scene->window_first + scene->window) ? 1
                                                                             : 2;

        if (bars[look] == NULL)
            bars[look] = plot_series(plot, SHAPE_BARS, ROLES[look], scene->is_over ? NULL : LABELS[look]);
        series_add(bars[look], start + from + width / 2, (double)scene->histogram[i]);
    }
    panel_corner(panel, "%s of %s", COUNTED((UINT64_C(1) << 32) / scene->window, "window"),
                 SHOW_BYTES(sieve_bytes(scene->question, scene->window)));
}

static void filter_panel(struct report *report, const struct job_scene *scene)
{
    struct panel *panel = panel_numbered(report_panel(report, BELOW, 1, "How wrong can it be?"));
    struct table *facts = panel_facts(panel);

    table_fact(facts, "m", "bits m", value_count(scene->filter_bits),
               report_format(report, "%s a key",
                             SHOW_REAL((double)scene->filter_bits / (double)MAX(scene->keys_held, 1))));
    table_fact(facts, "k", "probes k", value_count(scene->probes), NULL);
    table_fact(facts, "rate", "false-positive rate", value_rate(scene->rate), "fill^k");
    table_fact(facts, "expected_false_matches", "false matches",
               value_as(ROLE_WRONG, value_real(false_matches(scene))),
               "expected, if the second file has no repeats");
    panel_remark(panel, "No key in common is missed.");
}

static void gauge(struct table *table, const char *label, double fraction, enum role role, const char *text)
{
    TABLE_ROW(table, value_text(label), value_as(role, value_of(VALUE_BAR, CLAMP(fraction, 0, 1))),
              value_text(text));
}

static void gauges_panel(struct report *report, const struct job_scene *scene)
{
    struct panel *panel = report_panel(report, BELOW, 1, "Running");
    struct table *table = panel_table(panel, TABLE(report, NULL, {.title = ""}, {.title = ""}, {.title = ""}));
    double progress = job_progress(scene);

    table->all_rows = true;
    gauge(table, "memory", (double)scene->memory / (double)scene->budget, ROLE_SET,
          report_format(report, "%s of %s", SHOW_BYTES(scene->memory), SHOW_BYTES(scene->budget)));
    gauge(table, "progress", progress, ROLE_CURRENT,
          progress > 0 ? report_format(report, "%.0f%%, about %.0f s left", 100 * progress,
                                       ceil(scene->seconds * (1 - progress) / progress))
                       : "reading a pipe");
    panel_corner(panel, "pass %s; %s so far", SHOW_COUNT(scene->passes + 1), COUNTED(scene->answers, "answer"));
    if (job_has_hot_key(scene))
        text_add(text_add(panel_text(panel), ROLE_CURRENT, "%s", scene->hottest.text), ROLE_TEXT,
                 " is a hot key: %s, one counter.", COUNTED(scene->hottest_count, "time"));
}

static void answer_panel(struct report *report, const struct job_scene *scene, struct table *answers)
{
    struct panel *panel = panel_numbered(report_panel(report, BELOW, 0, "The answer"));

    panel_corner(panel, "memory %s, disk %s", SHOW_BYTES(scene->peak_memory), SHOW_BYTES(scene->bytes_spilled));
    if (scene->is_ranked && table_rows(answers) > 0) {
        panel_table(panel, answers);
        return;
    }

    struct text *text = panel_text(panel);
    bool has_chart = scene->method != BY_HASH || scene->splits[0].count > 0;

    text->max_lines = has_chart ? 6 : 14;
    for (size_t i = 0; i < table_rows(answers); i++)
        text_add_item(text, value_as(ROLE_SET, table_at(answers, i, 0)));
    if (table_rows(answers) < scene->answers || scene->answers == 0)
        text_add(text, ROLE_QUIET, scene->answers == 0 ? "No key." : "…");
}

void view_job(struct report *report, const struct job_scene *scene, struct table *answers)
{
    flow_panel(report, scene);
    if (scene->method == BY_RANGE)
        range_panel(report, scene);
    else if (scene->method == BY_BLOOM)
        filter_panel(report, scene);
    for (unsigned level = 0; level < 2 && scene->method == BY_HASH && scene->splits[level].count > 0; level++)
        split_panel(report, scene, level);
    if (!scene->is_over)
        gauges_panel(report, scene);
    if (answers == NULL)
        return;
    answer_panel(report, scene, answers);
    panel_full_size(report, scene);
    report_field(report, "method", value_text((const char *[]){"partition", "bitmap", "bloom"}[scene->method]));
    report_field(report, "keys_read", value_count(scene->keys_read));
    report_field(report, "mem", value_bytes(scene->budget));
    report_field(report, "peak_bytes", value_bytes(scene->peak_memory));
    report_field(report, "passes", value_count(scene->passes));
    report_field(report, "parts", value_count(scene->parts));
    report_field(report, "levels", value_count(scene->levels));
    report_field(report, "spilled_bytes", value_bytes(scene->bytes_spilled));
    report_field(report, "hot_key", job_has_hot_key(scene) ? value_text(scene->hottest.text) : value_none());
    report_field(report, "seconds", value_real(scene->seconds));
}
