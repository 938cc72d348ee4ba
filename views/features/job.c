#include "views/features/job.h"

#include <math.h>

#define WHOLE_RANGE (UINT64_C(1) << 32)

struct bar_style {
    const char *label;
    enum role role;
};

static struct panel *titled_split_panel(struct report *report, const struct split_picture *picture)
{
    if (!picture->is_nested)
        return report_panel(report, "parts", BELOW, 1, _("The parts, against the budget"));
    if (picture->has_stalled)
        return report_panel(report, "split", BESIDE, 0, _("Part %zu, split by the same hash"), picture->parent);
    return report_panel(report, "split", BESIDE, 2, _("Part %zu, split by a new seed"), picture->parent);
}

void panel_split(struct report *report, const struct split_picture *picture)
{
    static const struct bar_style STYLES[PART_STATES] = {
        [PART_WAITING] = {N_("waiting"), ROLE_QUIET},
        [PART_BUSY] = {N_("now"), ROLE_CURRENT},
        [PART_DONE] = {N_("fits"), ROLE_SET},
        [PART_SPLIT] = {N_("split again"), ROLE_WRONG},
        [PART_HOT_KEY] = {N_("a hot key: one counter"), ROLE_STRONG},
    };
    struct panel *panel = panel_numbered(titled_split_panel(report, picture));
    bool moved_nothing = picture->is_nested && picture->has_stalled;
    struct series *bars[PART_STATES] = {NULL};
    double tallest = picture->table_bytes;

    for (size_t i = 0; i < picture->count; i++)
        tallest = fmax(tallest, picture->needs[i]);

    struct plot *plot = panel_plot(
        panel, (struct axis){C_("of a file", "part"), VALUE_INDEX, -0.5, (double)picture->count - 0.5},
        (struct axis){_("bytes"), VALUE_BYTES, 0, 1.4 * tallest});

    for (size_t i = 0; i < picture->count; i++) {
        enum part_state state = moved_nothing ? PART_SPLIT : picture->states[i];

        if (bars[state] == NULL)
            bars[state] = plot_series(plot, SHAPE_BARS, STYLES[state].role,
                                      moved_nothing ? _("nothing moved") : _(STYLES[state].label));
        series_add(bars[state], (double)i, picture->needs[i]);
    }
    series_add(plot_series(plot, SHAPE_RULE, ROLE_TEXT, _("budget")), 0, picture->table_bytes);
}

enum bin_state { BIN_DONE, BIN_IN_BITMAP, BIN_ON_DISK, BIN_STATES };

/* In a finished job the windows take two colours in turn, so that their edges can be seen. */
static enum bin_state state_of_bin(const struct range_picture *picture, uint64_t first, uint64_t width)
{
    if (picture->is_finished)
        return first / picture->window_size % 2 == 0 ? BIN_DONE : BIN_IN_BITMAP;
    if (first + width <= picture->done_below)
        return BIN_DONE;
    if (first < picture->window_first + picture->window_size)
        return BIN_IN_BITMAP;
    return BIN_ON_DISK;
}

void panel_range(struct report *report, const struct range_picture *picture)
{
    static const struct bar_style STYLES[BIN_STATES] = {
        [BIN_DONE] = {N_("done"), ROLE_SET},
        [BIN_IN_BITMAP] = {N_("in the bitmap"), ROLE_CURRENT},
        [BIN_ON_DISK] = {N_("on disk"), ROLE_QUIET},
    };
    struct panel *panel =
        panel_numbered(report_panel(report, "range", BELOW, 1, _("The range, a window at a time")));
    struct series *bars[BIN_STATES] = {NULL};
    uint64_t width = WHOLE_RANGE / picture->bins;
    double start = picture->is_signed ? -0x1p31 : 0, tallest = 1;

    for (size_t i = 0; i < picture->bins; i++)
        tallest = fmax(tallest, (double)picture->histogram[i]);

    struct plot *plot = panel_plot(panel, (struct axis){_("value"), VALUE_REAL, start, start + 0x1p32},
                                   (struct axis){_("keys"), VALUE_COUNT, 0, 1.3 * tallest});

    for (size_t i = 0; i < picture->bins; i++) {
        enum bin_state state = state_of_bin(picture, i * width, width);

        if (bars[state] == NULL)
            bars[state] = plot_series(plot, SHAPE_BARS, STYLES[state].role,
                                      picture->is_finished ? NULL : _(STYLES[state].label));
        series_add(bars[state], start + ((double)i + 0.5) * (double)width, (double)picture->histogram[i]);
    }

    uint64_t windows = WHOLE_RANGE / picture->window_size;

    panel_corner(panel, PLURAL("%s window of %s", "%s windows of %s", windows), SHOW_COUNT(windows),
                 SHOW_BYTES(picture->window_bytes));
}

void panel_filter_accuracy(struct report *report, struct filter_accuracy accuracy)
{
    struct panel *panel =
        panel_numbered(report_panel(report, "error_rate", BELOW, 1, _("How wrong can it be?")));
    struct table *facts = panel_facts(panel);

    table_fact(
        facts, NULL, _("bits m"), value_count(accuracy.m),
        report_format(report, _("%s per key"), SHOW_REAL((double)accuracy.m / (double)MAX(accuracy.n, 1))));
    table_fact(facts, NULL, _("probes k"), value_count(accuracy.k), NULL);
    table_fact(facts, NULL, _("false-positive rate"), value_rate(accuracy.rate), _("fill^k"));
    table_fact(facts, NULL, _("false matches"), value_as(ROLE_WRONG, value_real(accuracy.false_matches)),
               _("expected, if the second file has no repeats"));
    panel_remark(panel, _("No key in common is missed."));
}

static void add_bar(struct table *table, const char *label, double fraction, enum role role, const char *text)
{
    TABLE_ROW(table, value_text(label), value_as(role, value_of(VALUE_BAR, CLAMP(fraction, 0, 1))),
              value_text(text));
}

static const char *describe_progress(struct report *report, double fraction, double seconds)
{
    if (fraction <= 0)
        return _("reading a pipe");
    return report_format(report, _("%.0f%%, about %.0f s left"), 100 * fraction,
                         ceil(seconds * (1 - fraction) / fraction));
}

void panel_job_progress(struct report *report, const struct job_progress_picture *picture)
{
    struct panel *panel = report_panel(report, "progress", BELOW, 1, _("Running"));
    struct table *table = panel_table(panel, TABLE(report, NULL, {.title = ""}, {.title = ""}, {.title = ""}));

    table->all_rows = true;
    add_bar(table, _("memory"), (double)picture->memory / (double)picture->budget, ROLE_SET,
            report_format(report, _("%s of %s"), SHOW_BYTES(picture->memory), SHOW_BYTES(picture->budget)));
    add_bar(table, _("progress"), picture->fraction, ROLE_CURRENT,
            describe_progress(report, picture->fraction, picture->seconds));
    panel_corner(panel, _("pass %s; %s so far"), SHOW_COUNT(picture->pass),
                 COUNTED(picture->answers, "%s answer", "%s answers"));
    if (picture->hot_key != NULL)
        text_add(panel_text(panel), ROLE_CURRENT,
                 PLURAL("%s is a hot key: one counter holds its %s copy.",
                        "%s is a hot key: one counter holds its %s copies.", picture->hot_key_count),
                 picture->hot_key, SHOW_COUNT(picture->hot_key_count));
}

void panel_answer(struct report *report, const struct answer_picture *picture)
{
    struct panel *panel = panel_numbered(report_panel(report, "answer", BELOW, 0, _("The answer")));
    size_t rows = table_rows(picture->first_answers);

    panel_corner(panel, _("memory %s, disk %s"), SHOW_BYTES(picture->memory_bytes),
                 SHOW_BYTES(picture->disk_bytes));
    if (picture->is_ranked && rows > 0) {
        panel_table(panel, picture->first_answers);
        return;
    }

    struct text *text = panel_text(panel);

    text->max_lines = picture->shares_screen ? 6 : 14;
    for (size_t i = 0; i < rows; i++)
        text_add_item(text, value_as(ROLE_SET, table_at(picture->first_answers, i, 0)));
    if (picture->total == 0)
        text_add(text, ROLE_QUIET, _("No key."));
    else if (rows < picture->total)
        text_add(text, ROLE_QUIET, "…");
}
