#include "views/kinds/minhash.h"

#include "core/minhash.h"
#include "core/statistics.h"

#include <math.h>

enum { EXCERPT_UNITS = 400, CURVE_POINTS = 256 };

double comparison_exact(const struct comparison *comparison)
{
    return comparison->either > 0 ? (double)comparison->shared / (double)comparison->either : NAN;
}

double comparison_estimate(const struct comparison *comparison)
{
    return comparison->either > 0 ? (double)comparison->agree / (double)comparison->k : NAN;
}

static const char *describe_shingles(struct report *report, struct shingling shingling)
{
    const char *unit = shingling.unit == SHINGLE_CHAR ? "character" : "word";

    if (shingling.unit == SHINGLE_NONE)
        return "elements";
    return shingling.width == 1 ? report_format(report, "single %ss", unit)
                                : report_format(report, "runs of %s", COUNTED(shingling.width, unit));
}

/* A unit is lit if a shingle that both texts have covers it. A run of lit units is bracketed, to show without
 * colour. */
static void add_excerpt(struct text *text, const struct side *side, const struct side *other)
{
    const struct shingles *shingles = &side->shingles;
    size_t width = shingles->unit_count - shingles->count + 1, lit_until = 0,
           count = MIN(shingles->unit_count, EXCERPT_UNITS);
    bool was_lit = false;

    for (size_t i = 0; i < count; i++) {
        struct key unit = shingles->units[i];
        bool has_space = i > 0 && unit.bytes != shingles->units[i - 1].bytes + shingles->units[i - 1].length;

        if (other != NULL && i < shingles->count &&
            keyset_find(&other->set, shingles->items[i]) != KEYSET_ABSENT)
            lit_until = i + width;
        text_add(text, ROLE_SET, "%s%s%s", was_lit && i >= lit_until ? "]" : "", has_space ? " " : "",
                 !was_lit && i < lit_until ? "[" : "");
        was_lit = i < lit_until;
        text_add(text, was_lit ? ROLE_SET : ROLE_TEXT, "%s", SHOW_KEY(unit));
    }
    text_add(text, ROLE_SET, "%s", count < shingles->unit_count ? " …" : was_lit ? "]" : "");
    if (count == 0)
        text_add(text, ROLE_QUIET, "(empty)");
}

static void texts_panel(struct report *report, const struct comparison *comparison)
{
    bool is_pair = comparison->side_count == 2;
    struct panel *panel =
        panel_numbered(report_panel(report, BELOW, 3, "%s, cut into %s", is_pair ? "Two texts" : "The text",
                                    describe_shingles(report, comparison->shingling)));
    struct text *text = NULL;

    panel->is_tight = true;
    for (size_t i = 0; i < comparison->side_count; i++) {
        const struct side *side = &comparison->sides[i];

        text = text_add(panel_text(panel), ROLE_STRONG, "%s ", SHOW_TEXT(side->name));
        text->max_lines = is_pair ? 2 : 4;
        text_add(text, ROLE_QUIET, "(%s)  ", COUNTED(side->set.count, "shingle"));
        add_excerpt(text, side, is_pair ? &comparison->sides[1 - i] : NULL);
    }
    if (is_pair)
        panel_corner(panel, "%s [in both], %s in either", SHOW_COUNT(comparison->shared),
                     SHOW_COUNT(comparison->either));
}

static struct value winner(const struct side *side, size_t i, enum role role)
{
    return side->shingles.count == 0 ? value_none()
                                     : value_as(role, value_key(side->shingles.items[side->winners[i]]));
}

static const char *keeps(struct report *report, const struct side *side)
{
    return report_format(report, "%s keeps",
                         g_utf8_strlen(side->name, -1) <= 12 ? SHOW_TEXT(side->name) : "it");
}

static void signature_panel(struct report *report, const struct comparison *comparison)
{
    const struct side *side = &comparison->sides[0];
    struct panel *panel =
        panel_numbered(report_panel(report, BELOW, 1, "Each slot keeps the shingle with the least hash"));
    struct table *table =
        panel_table(panel, TABLE(report, NULL, {.title = "slot"}, {.title = keeps(report, side)},
                                 {.title = "its hash, the least of all"}));

    panel_corner(panel, "k = %s", COUNTED(comparison->k, "slot"));
    for (size_t i = 0; i < MIN(comparison->slots_shown, 12); i++)
        TABLE_ROW(table, value_index(comparison->first_slot + i), winner(side, i, ROLE_SET),
                  value_hash(side->signature[comparison->first_slot + i]));
    panel_invite(report_panel(report, BESIDE, 2, "Next"),
                 "These k numbers are the text's signature. It takes two to compare.",
                 (const char *[]){"add \"another text\"", NULL});
}

static bool slot_agrees(const struct comparison *comparison, size_t slot)
{
    return minhash_agreement(comparison->sides[0].signature + slot, comparison->sides[1].signature + slot, 1) ==
           1;
}

static void slots_panel(struct report *report, const struct comparison *comparison)
{
    const struct side *sides = comparison->sides;
    struct panel *panel =
        panel_numbered(report_panel(report, BELOW, 2, "Each slot keeps the shingle with the least hash"));
    struct table *table =
        panel_table(panel, TABLE(report, NULL, {.title = "slot"}, {.title = keeps(report, &sides[0])},
                                 {.title = "agree?"}, {.title = keeps(report, &sides[1])}));
    struct grid *grid = panel_grid(panel, GRID_BITS, 0, comparison->k, 1);

    panel_corner(panel, "■ %s of k = %s agree", SHOW_COUNT(comparison->agree), SHOW_COUNT(comparison->k));
    table->sideways = true;
    for (size_t i = 0; i < comparison->slots_shown; i++) {
        bool agrees = slot_agrees(comparison, comparison->first_slot + i);
        enum role role = agrees ? ROLE_SET : ROLE_TEXT;

        TABLE_ROW(table, value_as(ROLE_QUIET, value_index(comparison->first_slot + i)),
                  winner(&sides[0], i, role),
                  value_as(agrees ? ROLE_SET : ROLE_QUIET, value_text(agrees ? "==" : "x")),
                  winner(&sides[1], i, role));
    }
    grid->noun = "slot";
    grid->hottest = 1;
    grid->is_strip = true;
    for (size_t slot = 0; slot < comparison->k; slot++)
        grid->values[slot] = slot_agrees(comparison, slot);
}

static void convergence_panel(struct report *report, const struct comparison *comparison)
{
    double exact = comparison_exact(comparison), k = (double)comparison->k;
    double reach = fmax(2 * sqrt(exact * (1 - exact) / fmax(k / 16, 2)),
                        1.5 * fabs(comparison_estimate(comparison) - exact));
    struct panel *panel = panel_numbered(report_panel(report, BELOW, 4, "More slots, tighter estimate"));
    struct axis y = {"J", VALUE_SIMILARITY, fmax(floor((exact - reach) * 10 - 0.01) / 10, 0),
                     fmin(ceil((exact + reach) * 10 + 0.01) / 10, 1), false};
    struct plot *plot = panel_plot(panel, (struct axis){"slots used", VALUE_COUNT, 0, k, false}, y);
    struct series *band = plot_series(plot, SHAPE_BAND, ROLE_QUIET, NULL);

    series_add(plot_series(plot, SHAPE_RULE, ROLE_TEXT, NULL), 0, exact);

    struct series *estimates = plot_series(plot, SHAPE_LINE, ROLE_SET, NULL);

    panel_corner(panel, "Jaccard similarity J");
    for (size_t used = 1, agree = 0, stride = comparison->k / CURVE_POINTS + 1; used <= comparison->k; used++) {
        agree += slot_agrees(comparison, used - 1);
        if (used % stride == 0 || used == comparison->k) {
            struct interval likely = sampling_band(exact, (double)used);

            series_add_range(band, (double)used, exact, likely.low, likely.high);
            series_add(estimates, (double)used, (double)agree / (double)used);
        }
    }
    series_add(plot_series(plot, SHAPE_FOCUS, ROLE_CURRENT, NULL), k, comparison_estimate(comparison));
}

static void result_panel(struct report *report, const struct comparison *comparison)
{
    struct panel *panel = report_panel(report, BESIDE, 1, "Result");
    struct interval interval = wilson_interval(comparison->agree, comparison->k);
    double exact = comparison_exact(comparison), estimate = comparison_estimate(comparison);
    struct text *text = panel_text(panel);

    if (comparison->either == 0) {
        text_add(text, ROLE_TEXT, "Both texts are empty, so J = 0/0 is undefined.");
        return;
    }
    text_add(text, ROLE_CURRENT, "◆ estimate  %.3f\n", estimate);
    text_add(text, ROLE_TEXT, "  %s/%s slots\n", SHOW_COUNT(comparison->agree), SHOW_COUNT(comparison->k));
    text_add(text, ROLE_TEXT, "  95%%: %.2f to %.2f\n", interval.low, interval.high);
    text_add(text, ROLE_STRONG, "─ exact     %.3f\n", exact);
    text_add(text, ROLE_TEXT, "  %s/%s shingles\n", SHOW_COUNT(comparison->shared),
             SHOW_COUNT(comparison->either));
    text_add(text, ROLE_TEXT, "  error    %+.3f", estimate - exact);
    panel_remark(panel, "░ where 95%% of runs land, given exact J");
    panel_remark(panel, "4x slots: half the error");
}

void view_minhash(struct report *report, const struct comparison *comparison)
{
    if (comparison->side_count == 0) {
        panel_invite(
            report_panel(report, BELOW, 1, "MinHash: how alike are two texts?"),
            report_format(
                report,
                "Each text is cut into %s, its shingles. Each of k = %s keeps the shingle that its hash "
                "ranks lowest. The share of slots in which two texts agree estimates the share of "
                "shingles that they have in common.",
                describe_shingles(report, comparison->shingling), COUNTED(comparison->k, "slot")),
            (const char *[]){"add \"the cat sat on the mat by the door\"",
                             "add \"the cat sat on the mat by the fire\"", "add dir=/usr/share/common-licenses",
                             NULL});
        return;
    }
    texts_panel(report, comparison);
    if (comparison->side_count == 1) {
        signature_panel(report, comparison);
        return;
    }
    slots_panel(report, comparison);
    if (comparison->either > 0)
        convergence_panel(report, comparison);
    result_panel(report, comparison);
}
