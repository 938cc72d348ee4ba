#include "views/kinds/simhash.h"

#include "core/statistics/interval.h"
#include "views/kinds/plans.h"

#include <math.h>

enum { MOST_COLUMNS = 64, TALLEST_STACK = 4, CURVE_POINTS = 45, NAME_CHARS = 6 };

static bool differs(const struct angle_picture *picture, unsigned bit)
{
    return simhash_bit(picture->sides[0].fingerprint, bit) != simhash_bit(picture->sides[1].fingerprint, bit);
}

static struct shown name_of(const struct angle_picture *picture, int side)
{
    return value_show_ending(key_of(picture->sides[side].name), NAME_CHARS);
}

/* The two fingerprints, one above the other, and a mark under each bit that differs. Each bit takes `span`
 * columns. */
static void add_fingerprints(struct arrangement *arrangement, const struct angle_picture *picture,
                             unsigned bits, int span)
{
    int first_row = add_rows(arrangement, 2, TRACK_BOX, 1), mark_row = add_rows(arrangement, 1, TRACK_NOTE, 1);

    add_row_name(arrangement, mark_row, _("differ"));
    for (int side = 0; side < 2; side++) {
        add_row_name(arrangement, first_row + side, name_of(picture, side).text);
        for (unsigned bit = 0; bit < bits; bit++) {
            bool is_set = simhash_bit(picture->sides[side].fingerprint, bit);

            add_item(arrangement,
                     (struct item){ITEM_CELL, 1 + (int)bit * span, first_row + side,
                                   span > 1 ? shown_format("%d", is_set).text : "",
                                   is_set ? ROLE_SET : ROLE_QUIET, shown_format("bit %d %u", side, bit).text,
                                   span, .amount = is_set});
        }
    }
    for (unsigned bit = 0; bit < bits; bit++)
        if (differs(picture, bit))
            add_item(arrangement, (struct item){ITEM_BALL, 1 + (int)bit * span, mark_row, "", ROLE_CURRENT,
                                                shown_format("mark %u", bit).text, span});
}

/* The two vectors span a flat sheet, and a bit's plane cuts that in a line. Returns the line's angle from the
 * first vector, as a share of 180 degrees. The votes are the dot products of the vectors with the plane's
 * normal. */
static double angle_of_plane(const struct angle_picture *picture, unsigned bit)
{
    double angle = M_PI * simhash_share(picture->cosine);
    double along = (double)picture->sides[0].votes[bit] / picture->sides[0].length;
    double across = ((double)picture->sides[1].votes[bit] / picture->sides[1].length - along * cos(angle)) /
                    fmax(sin(angle), 1e-9);

    return fmod(atan2(-along, across) / M_PI + 1, 1);
}

/* A plane that passes through a vector is a tie, and goes to the side on which its bit falls. */
static void add_planes(struct arrangement *arrangement, const struct angle_picture *picture, unsigned bits,
                       int columns)
{
    int between = CLAMP((int)lround(simhash_share(picture->cosine) * columns), 1, columns - 1),
        heights[MOST_COLUMNS] = {0};
    int bottom = add_rows(arrangement, TALLEST_STACK, TRACK_THIN, 1) + TALLEST_STACK - 1;
    int rule = add_rows(arrangement, 1, TRACK_THIN, 1), labels = add_rows(arrangement, 1, TRACK_NOTE, 1),
        room = columns / 8;

    for (unsigned bit = 0; bit < bits; bit++) {
        int first = differs(picture, bit) ? 0 : between,
            last = differs(picture, bit) ? between - 1 : columns - 1;
        int place = CLAMP((int)(angle_of_plane(picture, bit) * columns), first, last);

        for (int i = 0; i <= last - first && heights[place] == TALLEST_STACK; i++)
            place = place < last ? place + 1 : first;
        heights[place] = MIN(heights[place] + 1, TALLEST_STACK);
        add_item(arrangement, (struct item){ITEM_BALL, 1 + place, bottom + 1 - heights[place], "",
                                            differs(picture, bit) ? ROLE_CURRENT : ROLE_QUIET,
                                            shown_format("plane %u", bit).text,
                                            .origin = shown_format("bit 1 %u", bit).text});
    }
    add_item(arrangement, (struct item){ITEM_NOTE, 0, bottom - 2, _("planes"), ROLE_QUIET, .rows = 3,
                                        .alignment = ALIGN_LEFT});
    add_item(arrangement,
             (struct item){ITEM_RULE, 1, rule, .role = ROLE_CURRENT, .id = "between", .columns = between});
    add_item(arrangement, (struct item){ITEM_RULE, 1 + between, rule, .role = ROLE_QUIET, .id = "beyond",
                                        .columns = columns - between});
    add_item(arrangement, (struct item){ITEM_NOTE, 0, labels, name_of(picture, 0).text, ROLE_CURRENT,
                                        .alignment = ALIGN_RIGHT});
    add_item(arrangement,
             (struct item){
                 ITEM_NOTE, 1 + between, labels,
                 shown_format(_("%s, at %.0f°"), name_of(picture, 1).text, 180 * simhash_share(picture->cosine))
                     .text,
                 ROLE_CURRENT, "second", columns - between - room, .alignment = ALIGN_LEFT});
    add_item(arrangement, (struct item){ITEM_NOTE, 1 + columns - room, labels, "180°", ROLE_QUIET,
                                        .columns = room, .alignment = ALIGN_RIGHT});
}

/* Returns the columns that each bit takes. */
static int begin_arrangement(struct drawing *drawing, struct arrangement **arrangement, unsigned bits,
                             int columns)
{
    int span = columns / (int)MAX(bits, 1);

    *arrangement = drawing_arrange(drawing);
    (*arrangement)->is_dense = true;
    add_optional_column(*arrangement, TRACK_NOTE, NAME_CHARS + 1);
    add_columns(*arrangement, span * (int)bits, TRACK_THIN, 1);
    return span;
}

static void panel_curve(struct report *report, const struct angle_picture *picture, unsigned bits)
{
    struct plot *plot =
        panel_plot(report_panel(report, "curve", BELOW, 2, _("Hamming distance against the angle")),
                   (struct axis){_("degrees"), VALUE_REAL, 0, 90},
                   (struct axis){_("bits that differ"), VALUE_COUNT, 0, 0.7 * bits});
    struct series *band = plot_series(plot, SHAPE_BAND, ROLE_QUIET, _("where 95% should fall"));
    struct series *theory = plot_series(plot, SHAPE_LINE, ROLE_TEXT, _("theory"));

    for (int i = 0; i <= CURVE_POINTS; i++) {
        double share = 0.5 * i / CURVE_POINTS;
        struct interval likely = sampling_band(share, bits);

        series_add_range(band, 180 * share, bits * share, bits * likely.low, bits * likely.high);
        series_add(theory, 180 * share, bits * share);
        plot->y.high = fmax(plot->y.high, bits * likely.high);
    }
    if (picture == NULL || isnan(picture->cosine))
        return;
    plot->y.high = fmax(plot->y.high, picture->distance);
    series_add(plot_series(plot, SHAPE_FOCUS, ROLE_CURRENT, _("this pair")),
               180 * simhash_share(picture->cosine), picture->distance);
}

void view_angle(struct report *report, const struct angle_picture *picture)
{
    struct panel *panel = report_panel(report, "angle", BELOW, 1, _("The angle"));
    struct drawing *drawing = panel_drawing(panel);
    unsigned bits = picture->simhash->bits;
    bool has_angle = picture->sides[0].length > 0 && picture->sides[1].length > 0;

    panel->leads = true;
    drawing_say(drawing, _("A bit differs when its random plane passes between the two texts"));
    drawing_remark(drawing, _("A text is a vector of shingle counts, and each dot is one bit's plane."));
    if (has_angle)
        drawing_conclude(
            drawing, ROLE_STRONG, _("%u of %u bits differ, which suggests %.0f°. The true angle is %.0f°."),
            picture->distance, bits, 180.0 * picture->distance / bits, 180 * simhash_share(picture->cosine));
    else
        drawing_conclude(drawing, ROLE_STRONG, _("An empty text has no direction, so there is no angle."));
    if (bits > MOST_COLUMNS)
        panel_corner(panel, _("the first of %s"), unit_show_count(UNIT_BIT, bits).text);
    for (int columns = MOST_COLUMNS; columns >= MOST_COLUMNS / 2; columns /= 2) {
        struct arrangement *arrangement = NULL;
        unsigned drawn = MIN(bits, (unsigned)columns);
        int span = begin_arrangement(drawing, &arrangement, drawn, columns);

        add_fingerprints(arrangement, picture, drawn, span);
        add_optional_row(arrangement, TRACK_GAP, 1);
        if (has_angle)
            add_planes(arrangement, picture, drawn, span * (int)drawn);
    }
    panel_curve(report, picture, bits);
}

static unsigned differences_in(const struct angle_picture *picture, unsigned blocks, unsigned block)
{
    unsigned count = 0;

    for (unsigned bit = simhash_block_start(picture->simhash, blocks, block);
         bit < simhash_block_start(picture->simhash, blocks, block + 1); bit++)
        count += differs(picture, bit);
    return count;
}

static void add_blocks(struct arrangement *arrangement, const struct angle_picture *picture, unsigned blocks,
                       unsigned bits, int span)
{
    int row = add_rows(arrangement, 1, TRACK_BOX, 1);

    add_row_name(arrangement, row, C_("a row of them", "blocks"));
    for (unsigned block = 0; block < blocks && simhash_block_start(picture->simhash, blocks, block) < bits;
         block++) {
        unsigned first = simhash_block_start(picture->simhash, blocks, block),
                 end = MIN(simhash_block_start(picture->simhash, blocks, block + 1), bits);
        bool is_equal = differences_in(picture, blocks, block) == 0;
        int columns = (int)(end - first) * span;
        const char *sign = is_equal ? "=" : "≠";

        add_item(arrangement, (struct item){ITEM_CELL, 1 + (int)first * span, row, columns > 1 ? sign : "",
                                            is_equal ? ROLE_SET : ROLE_QUIET,
                                            shown_format("block %u", block).text, columns, .amount = is_equal});
    }
}

unsigned view_blocks(struct report *report, const struct angle_picture *picture, unsigned blocks)
{
    struct panel *panel = report_panel(report, "blocks", BELOW, 1, _("The blocks"));
    struct drawing *drawing = panel_drawing(panel);
    unsigned bits = picture->simhash->bits, equal = 0;
    struct shown distance = unit_show_count(UNIT_BIT, picture->distance);

    for (unsigned block = 0; block < blocks; block++)
        equal += differences_in(picture, blocks, block) == 0;
    panel->leads = true;
    drawing_say(drawing, _("With at most %s, one of %s must be equal"),
                COUNTED(blocks - 1, "%s difference", "%s differences"),
                COUNTED(blocks, "%s block", "%s blocks"));
    drawing_remark(drawing, _("Only texts that share a block are compared, and no pair is missed."));
    if (picture->distance < blocks)
        drawing_conclude(drawing, ROLE_SET, _("They share a block, and differ in only %s: a pair."),
                         distance.text);
    else if (equal > 0)
        drawing_conclude(drawing, ROLE_STRONG, _("They share a block, but differ in %s: not a pair."),
                         distance.text);
    else
        drawing_conclude(drawing, ROLE_STRONG,
                         _("They share no block, so they are never compared. They differ in %s."),
                         distance.text);
    if (bits > MOST_COLUMNS)
        panel_corner(panel, _("the first of %s"), unit_show_count(UNIT_BIT, bits).text);
    for (int columns = MOST_COLUMNS; columns >= MOST_COLUMNS / 2; columns /= 2) {
        struct arrangement *arrangement = NULL;
        unsigned drawn = MIN(bits, (unsigned)columns);
        int span = begin_arrangement(drawing, &arrangement, drawn, columns);

        add_fingerprints(arrangement, picture, drawn, span);
        add_blocks(arrangement, picture, blocks, drawn, span);
    }
    return equal;
}

void plan_simhash(struct report *report, unsigned bits, double bytes)
{
    struct table *steps = arithmetic_panel(report);

    table_fact(steps, "bits", _("bits"), value_count(bits), NULL);
    memory_step(steps, bytes, _("for each document, in whole 64-bit words"));
    table_fact(steps, "degrees_per_bit", _("degrees for each bit"), value_real(180.0 / bits), _("180 / bits"));
    table_fact(steps, "cosine_at_3", _("cosine at 3 bits apart"),
               value_of(VALUE_SIMILARITY, simhash_cosine(3.0 / bits)), NULL);
    table_fact(steps, "candidate_chance", _("unrelated pairs compared"),
               value_rate(fmin(4 * exp2(bits / -4.0), 1)), _("at distance=3, about 4 / 2^(bits/4)"));
    panel_curve(report, NULL, bits);
    report_summary(report, ROLE_TEXT, _("%s for each document; each bit that differs stands for %s degrees."),
                   SHOW_AS(VALUE_BYTES, bytes), SHOW_REAL(180.0 / bits));
}
