#include "views/kinds/hll_drawing.h"

#include <math.h>

struct plan {
    const struct hll *sketch;
    const struct view_state *view;
    struct key_steps current;
    const struct step *step; /* NULL until the key has been hashed */
    int precision, rank;
    int columns;
    struct arrangement *arrangement;
};

static uint64_t register_shown(const struct plan *plan, uint64_t cell)
{
    return playback_cell_value(&plan->view->playback, cell, counters_get(&plan->sketch->registers, cell));
}

static void add_row_label(const struct plan *plan, int row, const char *text)
{
    add_item(plan->arrangement,
             (struct item){ITEM_NOTE, plan->columns, row, text, ROLE_QUIET, .alignment = ALIGN_RIGHT});
}

/* It draws 16 bits, or more if the first 1 comes later. Returns the label that the register's link starts from.
 */
static int add_hash(struct plan *plan)
{
    struct arrangement *arrangement = plan->arrangement;
    int bits = 16, key_row = add_optional_row(arrangement, TRACK_BOX, 1);
    int bit_row = add_optional_row(arrangement, TRACK_GAP, 1) + 1, label_row = bit_row + 1;
    int key = add_item(arrangement, key_item(arrangement->report, plan->current, 0, plan->columns, key_row));

    add_rows(arrangement, 1, TRACK_BOX, 1);
    add_rows(arrangement, 1, TRACK_NOTE, 1);
    add_rows(arrangement, 1, TRACK_GAP, 2);
    while (bits < plan->columns && bits < plan->precision + plan->rank)
        bits *= 2;

    int span = plan->columns / bits, cut = MIN(plan->precision, bits - 1) * span;

    for (int i = 0; i < bits; i++) {
        struct item item = {
            ITEM_CELL,      i * span, bit_row, "", ROLE_QUIET, report_format(arrangement->report, "bit %d", i),
            .columns = span};

        if (plan->step != NULL) {
            item.text = (plan->step->probe.hash >> (63 - i) & 1) != 0 ? "1" : "0";
            item.amount = i < plan->precision + plan->rank;
            if (item.amount > 0)
                item.role = i < plan->precision ? ROLE_SET : ROLE_CURRENT;
        }

        add_item(arrangement, item);
    }
    add_row_label(plan, bit_row, _("its hash"));
    add_link(
        arrangement,
        (struct connector){
            key,
            add_item(arrangement, (struct item){ITEM_NOTE, 0, bit_row, .id = "hash", .columns = plan->columns}),
            ROUTE_DOWN, ROLE_QUIET, plan->step != NULL ? KEY_LABEL(plan->current.key) : NULL});
    if (plan->step == NULL) {
        add_item(arrangement, (struct item){ITEM_NOTE, cut, label_row, _("count the zeros here"), ROLE_QUIET,
                                            "rank", .columns = plan->columns - cut, .alignment = ALIGN_LEFT});
        return add_item(arrangement, (struct item){ITEM_NOTE, 0, label_row, _("register"), ROLE_QUIET,
                                                   "register", .columns = cut});
    }
    add_item(arrangement,
             (struct item){ITEM_NOTE, cut, label_row,
                           shown_format(_("%s, then a 1: rank %d"),
                                        COUNTED((uint64_t)plan->rank - 1, "%s zero", "%s zeros"), plan->rank)
                               .text,
                           ROLE_CURRENT, "rank", .columns = plan->columns - cut, .alignment = ALIGN_LEFT});
    return add_item(arrangement,
                    (struct item){ITEM_NOTE, 0, label_row,
                                  shown_format(_("register %s"), SHOW_INDEX(plan->step->probe.cell)).text,
                                  ROLE_SET, "register", .columns = cut});
}

/* The scale is set by the registers as they are in the end, so that it stays the same from step to step. */
static double tallest_bar(const struct plan *plan)
{
    int tallest = 6;

    for (int rank = 0; rank < HLL_RANKS; rank++)
        if (plan->sketch->census[rank] > 0)
            tallest = MAX(tallest, rank);
    return tallest;
}

static void add_registers(struct plan *plan, const struct cell_excerpt *registers, int from)
{
    enum { BAR_ROWS = 4 };
    struct arrangement *arrangement = plan->arrangement;
    int row = add_rows(arrangement, BAR_ROWS, TRACK_THIN, 1),
        number_row = add_optional_row(arrangement, TRACK_NOTE, 1),
        value_row = add_rows(arrangement, 1, TRACK_NOTE, 1);
    int guess_row = add_optional_row(arrangement, TRACK_NOTE, 1);
    int span = plan->columns / registers->count, margin = (plan->columns - span * registers->count) / 2;

    add_row_label(plan, number_row,
                  span >= 2 * digits_of(plan->sketch->registers.size - 1) ? _("register") : "");
    add_row_label(plan, value_row, _("top rank"));
    add_row_label(plan, guess_row, span >= 4 ? _("2^rank") : "");

    for (int i = 0; i < registers->count; i++) {
        uint64_t cell = registers->cells[i];
        int column = margin + i * span;

        if (cell == LEFT_OUT) {
            add_item(arrangement,
                     (struct item){ITEM_NOTE, column, value_row, "…", ROLE_QUIET, .columns = span});
            continue;
        }

        bool is_hit = plan->step != NULL && plan->step->probe.cell == cell;
        uint64_t value = register_shown(plan, cell);
        int bar = add_item(arrangement, (struct item){ITEM_BAR, column, row, "", ROLE_SET,
                                                      shown_format("register %s", SHOW_INDEX(cell)).text, span,
                                                      BAR_ROWS, .amount = (double)value / tallest_bar(plan),
                                                      .is_marked = is_hit, .subject = subject_cell(cell)});
        int room = span > 1 ? span : 3;

        if (span > 1 || is_hit)
            add_item(arrangement,
                     (struct item){ITEM_NOTE, span > 1 ? column : CLAMP(column - 1, 0, plan->columns - room),
                                   value_row, SHOW_INDEX(value), is_hit ? ROLE_CURRENT : ROLE_SET,
                                   shown_format("value %s", SHOW_INDEX(cell)).text, room});
        if (span >= 4 && value > 0)
            add_item(arrangement, (struct item){ITEM_NOTE, column, guess_row,
                                                value_show_tick(VALUE_COUNT, exp2((double)value)).text,
                                                is_hit ? ROLE_CURRENT : ROLE_TEXT, .columns = span});
        if (span >= 2 * digits_of(plan->sketch->registers.size - 1))
            add_item(arrangement, (struct item){ITEM_NOTE, column, number_row, SHOW_INDEX(cell), ROLE_QUIET,
                                                .columns = span});
        if (is_hit)
            add_link(arrangement, (struct connector){from, bar, ROUTE_DOWN, ROLE_CURRENT,
                                                     shown_format("%d", plan->rank).text, .is_late = true});
    }
}

/* The estimate is one formula for every count. While many registers are empty, their number decides it. */
static void explain_estimate(struct drawing *drawing, const struct hll *sketch, double estimate)
{
    uint64_t m = sketch->registers.size;
    double sum = 0;

    if (sketch->census[0] > 0) {
        drawing_remark(drawing,
                       PLURAL("%s of %s registers is still 0. More keys would fill and raise them.",
                              "%s of %s registers are still 0. More keys would fill and raise them.",
                              sketch->census[0]),
                       SHOW_COUNT(sketch->census[0]), SHOW_COUNT(m));
        return;
    }
    for (int rank = 1; rank < HLL_RANKS; rank++)
        sum += ldexp((double)sketch->census[rank], -rank);
    drawing_remark(drawing, _("%s registers × %s (harmonic mean of 2^rank) × %.3f (bias correction)"),
                   SHOW_COUNT(m), SHOW_REAL((double)m / sum), estimate * sum / (double)m / (double)m);
}

static void explain(struct drawing *drawing, const struct plan *plan)
{
    const struct step *step = plan->step;
    double estimate = hll_estimate(plan->sketch);

    if (plan->current.verb == VERB_NONE)
        drawing_say(drawing, _("Each of %s keeps the highest rank that it has seen"),
                    unit_show_count(UNIT_REGISTER, plan->sketch->registers.size).text);
    else if (step == NULL)
        drawing_say(drawing, _("Hash %s. Its first %d bits will choose a register"),
                    KEY_LABEL(plan->current.key), plan->precision);
    else if (plan->current.truth == TRUTH_MEMBER)
        drawing_say(drawing, _("%s is a repeat: it has the same hash, and changes nothing"),
                    KEY_LABEL(plan->current.key));
    else if (step->after > step->before)
        drawing_say(drawing, _("%s has rank %d, so register %s rises from %s to %s"),
                    KEY_LABEL(plan->current.key), plan->rank, SHOW_INDEX(step->probe.cell),
                    SHOW_INDEX(step->before), SHOW_INDEX(step->after));
    else
        drawing_say(drawing, _("%s has rank %d, but register %s has seen %s already"),
                    KEY_LABEL(plan->current.key), plan->rank, SHOW_INDEX(step->probe.cell),
                    SHOW_INDEX(step->before));
    if (plan->view->n == 0) {
        drawing_suggest(drawing, N_("add apple pear apple"));
        return;
    }
    if (playback_is_at_end(&plan->view->playback)) {
        if (plan->view->n_is_estimated)
            drawing_conclude(drawing, ROLE_STRONG, _("Different keys ever added: %s estimated."),
                             SHOW_AS(VALUE_COUNT, round(estimate)));
        else
            drawing_conclude(drawing, ROLE_STRONG, _("Different keys ever added: %s estimated, %s in truth."),
                             SHOW_AS(VALUE_COUNT, round(estimate)), SHOW_COUNT(plan->view->n));
        explain_estimate(drawing, plan->sketch, estimate);
    } else if (step != NULL) {
        drawing_remark(drawing, _("One hash in %s has rank %d, so seeing it suggests about that many keys."),
                       SHOW_AS(VALUE_COUNT, exp2(plan->rank)), plan->rank);
    } else {
        drawing_remark(drawing,
                       _("How many different keys? A long run of zeros is rare, so it suggests many."));
    }
}

void draw_hll(struct drawing *drawing, const struct hll *sketch, const struct view_state *view)
{
    struct plan plan = {sketch, view, playback_current(&view->playback), .precision = (int)sketch->precision};

    if (!shows_single_keys(view))
        plan.current = (struct key_steps){VERB_NONE};
    plan.step = latest_step(plan.current);
    if (plan.step != NULL)
        plan.rank = (int)hll_rank(plan.step->probe.hash, sketch->precision);
    explain(drawing, &plan);
    for (plan.columns = MOST_EXCERPT_CELLS; plan.columns >= 32; plan.columns /= 2) {
        bool fits_whole =
            viewport_within(view->viewport, sketch->registers.size).span <= (uint64_t)plan.columns;
        struct cell_excerpt registers =
            excerpt_for_steps(view, sketch->registers.size, 1, fits_whole ? plan.columns : plan.columns / 2);

        if (registers.count == 0)
            continue;
        plan.arrangement = drawing_arrange(drawing);
        plan.arrangement->is_dense = true;
        add_columns(plan.arrangement, plan.columns, TRACK_THIN, 1);
        add_optional_column(plan.arrangement, TRACK_NOTE, 8);
        add_registers(&plan, &registers, shows_single_keys(view) ? add_hash(&plan) : -1);
    }
}
