#include "views/kinds/minhash.h"

#include "core/similarity/minhash.h"
#include "core/statistics/interval.h"
#include "views/kinds/sets_drawing.h"

#include <math.h>

enum { EXCERPT_UNITS = 400, CURVE_POINTS = 256, NAME_CHARACTERS = 12 };

const char *describe_shingles(struct report *report, struct shingling shingling)
{
    unsigned width = (unsigned)shingling.width;

    if (shingling.unit == SHINGLE_NONE)
        return _("elements");
    if (width == 1)
        return shingling.unit == SHINGLE_CHAR ? _("single characters") : _("single words");
    if (shingling.unit == SHINGLE_CHAR)
        return report_format(report, PLURAL("runs of %s character", "runs of %s characters", width),
                             SHOW_COUNT(width));
    return report_format(report, PLURAL("runs of %s word", "runs of %s words", width), SHOW_COUNT(width));
}

/* Shingling puts spaces around the punctuation of a Chinese text, and a reader expects none. */
static bool is_punctuation_in_chinese(struct key before, struct key after)
{
    gunichar first = g_utf8_get_char_validated(before.bytes, (gssize)before.length),
             second = g_utf8_get_char_validated(after.bytes, (gssize)after.length);

    return g_unichar_validate(first) && g_unichar_validate(second) && g_unichar_iswide(first) &&
           g_unichar_iswide(second) && (g_unichar_ispunct(first) || g_unichar_ispunct(second));
}

/* A word or character is highlighted if it is part of a shingle that both texts have. Each highlighted run is
 * also put in brackets, so that it shows without colour. */
static void add_excerpt(struct text *text, const struct side *side, const struct side *other)
{
    const struct shingles *shingles = &side->shingles;
    size_t count = MIN(shingles->unit_count, EXCERPT_UNITS), item = 0;
    const char *lit_until = shingles->text;
    bool was_lit = false;

    for (size_t i = 0; i < count; i++) {
        struct key unit = shingles->units[i];
        bool has_space = i > 0 && unit.bytes != shingles->units[i - 1].bytes + shingles->units[i - 1].length &&
                         !is_punctuation_in_chinese(shingles->units[i - 1], unit);

        for (; item < shingles->count && shingles->items[item].bytes <= unit.bytes; item++)
            if (keyset_find(&other->set, shingles->items[item]) != KEYSET_ABSENT)
                lit_until = shingles->items[item].bytes + shingles->items[item].length;

        bool is_lit = unit.bytes < lit_until;

        text_add(text, ROLE_SET, "%s%s%s", was_lit && !is_lit ? "]" : "", has_space ? " " : "",
                 !was_lit && is_lit ? "[" : "");
        text_add(text, is_lit ? ROLE_SET : ROLE_TEXT, "%s", SHOW_KEY(unit));
        was_lit = is_lit;
    }
    if (count < shingles->unit_count)
        text_add(text, ROLE_SET, " …");
    else if (was_lit)
        text_add(text, ROLE_SET, "]");
    if (count == 0)
        text_add(text, ROLE_QUIET, _("(empty)"));
}

void panel_two_texts(struct report *report, const struct comparison *comparison)
{
    struct panel *panel = panel_numbered(report_panel(report, "texts", BELOW, 3, _("Two texts, cut into %s"),
                                                      describe_shingles(report, comparison->shingling)));

    panel->is_tight = true;
    for (size_t i = 0; i < 2; i++) {
        const struct side *side = &comparison->sides[i];
        struct text *text = text_add(panel_text(panel), ROLE_STRONG, "%s ", SHOW_TEXT(side->name));

        text->max_lines = 2;
        text_add(text, ROLE_QUIET, "(%s) ", COUNTED(side->set.count, "%s shingle", "%s shingles"));
        add_excerpt(text, side, &comparison->sides[1 - i]);
    }
    panel_corner(panel, _("%s [in both], %s in either"), SHOW_COUNT(comparison->shared),
                 SHOW_COUNT(comparison->either));
}

static struct value winner(const struct side *side, size_t i, enum role role)
{
    return side->shingles.count == 0 ? value_none()
                                     : value_as(role, value_key(side->shingles.items[side->winners[i]]));
}

static const char *keeps(struct report *report, const struct side *side)
{
    return report_format(report, _("%s keeps"), value_show_ending(key_of(side->name), NAME_CHARACTERS).text);
}

static bool slot_agrees(const struct comparison *comparison, size_t slot)
{
    return minhash_agreement(comparison->sides[0].signature + slot, comparison->sides[1].signature + slot, 1) ==
           1;
}

void panel_winners(struct panel *panel, const struct comparison *comparison)
{
    const struct side *sides = comparison->sides;
    struct report *report = panel->report;
    struct table *table =
        panel_table(panel, TABLE(report, NULL, {.title = _("slot")}, {.title = keeps(report, &sides[0])},
                                 {.title = _("agree?")}, {.title = keeps(report, &sides[1])}));

    table->sideways = true;
    for (size_t i = 0; i < comparison->slots_shown; i++) {
        bool agrees = slot_agrees(comparison, comparison->first_slot + i);
        enum role role = agrees ? ROLE_SET : ROLE_TEXT;

        TABLE_ROW(table, value_as(ROLE_QUIET, value_index(comparison->first_slot + i)),
                  winner(&sides[0], i, role),
                  value_as(agrees ? ROLE_SET : ROLE_QUIET, value_text(agrees ? "==" : "x")),
                  winner(&sides[1], i, role));
    }
}

static void slots_panel(struct report *report, const struct comparison *comparison)
{
    struct panel *panel = panel_numbered(
        report_panel(report, "minima", BELOW, 2, _("Each slot keeps the shingle with the least hash")));

    panel_corner(panel, _("■ %s of k = %s agree"), SHOW_COUNT(comparison->agree), SHOW_COUNT(comparison->k));
    panel_winners(panel, comparison);

    struct grid *grid = panel_grid(panel, GRID_BITS, 0, comparison->k, 1);

    grid_set_unit(grid, UNIT_SLOT);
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
    struct panel *panel =
        panel_numbered(report_panel(report, "convergence", BELOW, 4, _("More slots, tighter estimate of J")));
    struct axis y = {"J", VALUE_SIMILARITY, fmax(floor((exact - reach) * 10 - 0.01) / 10, 0),
                     fmin(ceil((exact + reach) * 10 + 0.01) / 10, 1), false};
    struct plot *plot = panel_plot(panel, (struct axis){_("slots used"), VALUE_COUNT, 0, k, false}, y);
    struct series *band = plot_add_series(plot, "likely", SHAPE_BAND, ROLE_QUIET, NULL);

    series_add(plot_add_series(plot, "exact", SHAPE_RULE, ROLE_TEXT, NULL), 0, exact);

    struct series *estimates = plot_add_series(plot, "estimates", SHAPE_LINE, ROLE_SET, NULL);

    panel_corner(panel, _("shaded: where 95%% of runs land"));
    for (size_t used = 1, agree = 0, stride = comparison->k / CURVE_POINTS + 1; used <= comparison->k; used++) {
        agree += slot_agrees(comparison, used - 1);
        if (used % stride == 0 || used == comparison->k) {
            struct interval likely = sampling_band(exact, (double)used);

            series_add_range(band, (double)used, exact, likely.low, likely.high);
            series_add(estimates, (double)used, (double)agree / (double)used);
        }
    }
    series_add(plot_add_series(plot, "estimate", SHAPE_FOCUS, ROLE_CURRENT, NULL), k,
               comparison_estimate(comparison));
}

static void add_share(struct table *table, enum role role, const char *label, size_t part, size_t whole)
{
    TABLE_ROW(table, value_as(role, value_text(label)),
              value_as(role, value_of(VALUE_SIMILARITY, (double)part / (double)whole)),
              value_as(ROLE_QUIET,
                       value_text(report_format(table->report, "%s/%s", SHOW_COUNT(part), SHOW_COUNT(whole)))));
}

static void result_panel(struct report *report, const struct comparison *comparison)
{
    struct panel *panel = report_panel(report, "result", BESIDE, 1, _("Result"));
    struct interval interval = wilson_interval(comparison->agree, comparison->k);

    if (comparison->either == 0) {
        text_add(panel_text(panel), ROLE_TEXT, _("Both texts are empty, so J = 0/0 is undefined."));
        return;
    }

    struct table *table = panel_facts(panel);

    table->all_rows = true;
    add_share(table, ROLE_CURRENT, _("◆ estimate"), comparison->agree, comparison->k);
    table_fact(table, NULL, _("  95% from"), value_of(VALUE_SIMILARITY, interval.low),
               report_format(report, _("to %.3f"), interval.high));
    add_share(table, ROLE_STRONG, _("─ exact J"), comparison->shared, comparison->either);
    add_share(table, ROLE_TEXT, _("  contained"), comparison->shared,
              MIN(comparison->sides[0].set.count, comparison->sides[1].set.count));
    panel_remark(panel, _("Contained: how much of the smaller is in the other."));
}

void view_minhash(struct report *report, const struct comparison *comparison)
{
    if (comparison->side_count == 0 && comparison->shingling.unit == SHINGLE_NONE) {
        panel_invite(
            report_panel(report, "invitation", BELOW, 1, _("MinHash: how alike are two sets?")),
            _("Each slot ranks all elements in an order of its own, and keeps the lowest rank in a set. The "
              "share of slots in which two sets agree estimates the share of elements that they have in "
              "common."),
            (const char *[]){"add 0 1 as=A", "add 1 2 as=B", "compare A B", NULL});
        return;
    }
    if (comparison->side_count == 0) {
        panel_invite(
            report_panel(report, "invitation", BELOW, 1, _("MinHash: how alike are two texts?")),
            report_format(
                report,
                _("Each text is cut into %s, its shingles. Each of k = %s keeps the shingle that its hash "
                  "ranks lowest. The share of slots in which two texts agree estimates the share of "
                  "shingles that they have in common."),
                describe_shingles(report, comparison->shingling),
                COUNTED(comparison->k, "%s slot", "%s slots")),
            (const char *[]){N_("add \"the cat sat on the mat by the door\""),
                             N_("add \"the cat sat on the mat by the fire\""),
                             "add dir=/usr/share/common-licenses", NULL});
        return;
    }
    panel_sets(report, comparison);
    panel_two_texts(report, comparison);
    slots_panel(report, comparison);
    if (comparison->either > 0)
        convergence_panel(report, comparison);
    result_panel(report, comparison);
}
