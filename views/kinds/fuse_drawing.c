#include "views/kinds/fuse_drawing.h"

#include "core/base/sort.h"

#include <inttypes.h>

enum { MOST_COLUMNS = FUSE_CELLS * FUSE_MOST_TRACED_KEYS, WIDE_CELL = 10 };

struct row {
    struct key key;
    struct fuse_item item;
    size_t peeled_at; /* the step, counted from 1; 0 for a key that is being tested */
    uint64_t own;     /* the cell by which it is peeled */
};

struct plan {
    const struct fuse *filter;
    const struct playback *playback;
    struct key_steps current;
    struct row rows[FUSE_MOST_TRACED_KEYS];
    size_t count;
    const struct row *active; /* the row that the step is about; may be NULL */
    bool is_filling;

    uint64_t cells[MOST_COLUMNS];
    int columns;
    struct arrangement *arrangement;
};

static struct shown in_hex(const struct fuse *filter, uint64_t value)
{
    return shown_format("%0*" PRIx64, (int)(filter->cells.width + 3) / 4, value);
}

static uint64_t value_shown(const struct plan *plan, uint64_t cell)
{
    return playback_cell_value(plan->playback, cell, counters_get(&plan->filter->cells, cell));
}

static bool uses(const struct row *row, uint64_t cell)
{
    return row->item.cells[0] == cell || row->item.cells[1] == cell || row->item.cells[2] == cell;
}

/* A key's hash chooses its first cell. */
static int by_first_cell(const void *a, const void *b)
{
    return compare_numbers(&((const struct row *)a)->item.hash, &((const struct row *)b)->item.hash);
}

static struct row row_of(const struct fuse *filter, struct key key)
{
    return (struct row){key, fuse_item_of(filter, fuse_digest(filter, key))};
}

/* The first half of a build's steps peel the keys, and the second half fill their cells. */
static void find_rows(struct plan *plan)
{
    const struct operation_trace *trace = plan->playback->trace;

    if (plan->current.verb == VERB_TEST) {
        plan->rows[plan->count++] = row_of(plan->filter, plan->current.key);
        plan->active = plan->rows;
        return;
    }
    for (; plan->count < trace->steps->len / 2; plan->count++) {
        struct key_steps peeling = playback_current(&(struct playback){trace, plan->count + 1});

        plan->rows[plan->count] = row_of(plan->filter, peeling.key);
        plan->rows[plan->count].peeled_at = plan->count + 1;
        plan->rows[plan->count].own = peeling.steps->probe.cell;
    }
    qsort(plan->rows, plan->count, sizeof *plan->rows, by_first_cell);
    plan->is_filling = plan->playback->shown > plan->count;
    for (size_t i = 0; i < plan->count && plan->playback->shown > 0; i++)
        if (key_equals(plan->rows[i].key, plan->current.key))
            plan->active = &plan->rows[i];
}

/* Whether the key has been peeled, and its cell is not filled yet. */
static bool is_set_aside(const struct plan *plan, const struct row *row)
{
    size_t shown = plan->playback->shown;

    return row->peeled_at > 0 && shown >= row->peeled_at && shown <= 2 * plan->count - row->peeled_at;
}

static void choose_cells_of(struct plan *plan, const struct row *rows, size_t count)
{
    plan->columns = 0;
    for (const struct row *row = rows; row < rows + count; row++) {
        for (size_t i = 0; i < FUSE_CELLS; i++) {
            bool is_new = true;

            for (const struct row *earlier = rows; earlier < row; earlier++)
                is_new &= !uses(earlier, row->item.cells[i]);
            if (is_new)
                plan->cells[plan->columns++] = row->item.cells[i];
        }
    }
    qsort(plan->cells, (size_t)plan->columns, sizeof *plan->cells, compare_numbers);
}

static void add_key_row(struct plan *plan, const struct row *row, int track, int *dots)
{
    struct arrangement *arrangement = plan->arrangement;
    const char *name = report_format(arrangement->report, "%s", SHOW_KEY(row->key));
    bool is_aside = is_set_aside(plan, row);
    enum role role = is_aside ? ROLE_QUIET : ROLE_SET;

    if (row == plan->active)
        role = ROLE_CURRENT;
    add_item(arrangement,
             (struct item){ITEM_NOTE, 0, track, KEY_LABEL(row->key), role, shown_format("key %s", name).text,
                           .alignment = ALIGN_LEFT, .subject = subject_key(row->key)});
    add_item(arrangement, (struct item){ITEM_NOTE, plan->columns + 1, track,
                                        in_hex(plan->filter, row->item.fingerprint).text, role,
                                        shown_format("fingerprint %s", name).text});
    for (int i = 0; i < plan->columns; i++) {
        struct item dot = {
            ITEM_LABEL, 1 + i,
            track,      is_aside && row != plan->active ? "·" : "●",
            role,       report_format(arrangement->report, "dot %s %s", name, SHOW_INDEX(plan->cells[i]))};

        if (row->peeled_at > 0 && plan->playback->shown >= row->peeled_at && plan->cells[i] == row->own)
            dot.text = "◆";
        if (uses(row, plan->cells[i]))
            dots[i] = add_item(arrangement, dot);
    }
}

/* The keys that use the cell, counting the one that is being peeled. */
static uint64_t users_of(const struct plan *plan, uint64_t cell)
{
    uint64_t users = 0;

    for (const struct row *row = plan->rows; row < plan->rows + plan->count; row++)
        users += uses(row, cell) && (!is_set_aside(plan, row) || row == plan->active);
    return users;
}

static bool is_marked(const struct plan *plan, uint64_t cell)
{
    if (plan->active == NULL || !uses(plan->active, cell))
        return false;
    if (plan->current.verb == VERB_TEST)
        return plan->current.shown > 0 && cell <= latest_step(plan->current)->probe.cell;
    return plan->is_filling || cell == plan->active->own;
}

static void add_cell(struct plan *plan, int i, int track, int dot)
{
    struct arrangement *arrangement = plan->arrangement;
    uint64_t cell = plan->cells[i];
    bool is_peeling = plan->current.verb == VERB_BUILD && !plan->is_filling, is_active = is_marked(plan, cell);
    uint64_t value = is_peeling ? users_of(plan, cell) : value_shown(plan, cell);
    struct shown text = is_peeling ? value_show(value_index(value)) : in_hex(plan->filter, value);
    struct item item = {ITEM_CELL,
                        1 + i,
                        track,
                        text.text,
                        value > 0 ? ROLE_SET : ROLE_QUIET,
                        report_format(arrangement->report, "cell %s", SHOW_INDEX(cell)),
                        .amount = is_peeling ? 0.5 * (value == 1) : value > 0,
                        .is_marked = is_active,
                        .subject = subject_cell(cell)};

    if (plan->is_filling && is_active && cell == plan->active->own)
        item.role = ROLE_CURRENT;

    int box = add_item(arrangement, item);

    add_item(arrangement,
             (struct item){ITEM_NOTE, 1 + i, track + 1, SHOW_INDEX(cell),
                           cell / plan->filter->shape.segment_length % 2 == 0 ? ROLE_QUIET : ROLE_TEXT});
    if (is_active && plan->current.verb == VERB_TEST)
        add_link(arrangement,
                 (struct connector){dot, box, ROUTE_DOWN, ROLE_CURRENT, KEY_LABEL(plan->current.key)});
}

static void arrange(struct drawing *drawing, struct plan *plan)
{
    struct arrangement *arrangement = plan->arrangement = drawing_arrange(drawing);
    int digits = text_chars(in_hex(plan->filter, 0).text), chars = 5, dots[MOST_COLUMNS] = {0};
    bool is_peeling = plan->current.verb == VERB_BUILD && !plan->is_filling;

    for (size_t i = 0; i < plan->count; i++)
        chars = MAX(chars, text_chars(KEY_LABEL(plan->rows[i].key)));
    arrangement->is_dense = true;
    add_columns(arrangement, 1, TRACK_NOTE, chars);
    add_columns(arrangement, plan->columns, TRACK_BOX,
                plan->columns == FUSE_CELLS ? WIDE_CELL
                                            : MAX(digits, digits_of(plan->cells[plan->columns - 1])));
    add_optional_column(arrangement, TRACK_NOTE, MAX(digits, 3));
    add_item(arrangement, (struct item){ITEM_NOTE, plan->columns + 1,
                                        add_optional_row(arrangement, TRACK_NOTE, 1), "f", ROLE_QUIET});
    for (size_t i = 0; i < plan->count; i++)
        add_key_row(plan, &plan->rows[i], add_rows(arrangement, 1, TRACK_TEXT, 1), dots);
    add_rows(arrangement, 1, TRACK_GAP, plan->current.verb == VERB_TEST ? 3 : 0);

    int track = add_rows(arrangement, 1, TRACK_BOX, 1);

    add_row_name(arrangement, track, is_peeling ? _("keys") : _("value"));
    add_row_name(arrangement, add_rows(arrangement, 1, TRACK_NOTE, 1), _("cell"));
    for (int i = 0; i < plan->columns; i++)
        add_cell(plan, i, track, dots[i]);
}

/* "a3 xor 1f xor 00". */
static struct shown describe_sum(const struct plan *plan, size_t count)
{
    struct shown text = in_hex(plan->filter, value_shown(plan, plan->active->item.cells[0]));

    for (size_t i = 1; i < count; i++)
        text = shown_format("%s xor %s", text.text,
                            in_hex(plan->filter, value_shown(plan, plan->active->item.cells[i])).text);
    return text;
}

static void explain_build(struct drawing *drawing, const struct plan *plan)
{
    struct shown key = key_label(plan->current.key);

    if (plan->active == NULL) {
        drawing_say(drawing, _("Each key has three cells (●), whose XOR must come to its fingerprint f"));
        drawing_remark(drawing, _("Each box counts the keys that use a cell. Unused cells are left out."));
    } else if (!plan->is_filling) {
        drawing_say(drawing, _("Peeling: only %s still uses cell %s, so that cell is kept for it"), key.text,
                    SHOW_INDEX(plan->active->own));
        drawing_remark(drawing, _("Its own cell (◆) can satisfy it whatever the others hold, so it can go."));
    } else {
        drawing_say(drawing, _("Filling, last peeled first: cell %s gets the value that %s needs"),
                    SHOW_INDEX(plan->active->own), key.text);
        drawing_conclude(drawing, ROLE_CURRENT, _("%s = %s, the fingerprint of %s"),
                         describe_sum(plan, FUSE_CELLS).text,
                         in_hex(plan->filter, plan->active->item.fingerprint).text, key.text);
        drawing_remark(drawing,
                       playback_is_at_end(plan->playback)
                           ? _("Now every key's three cells XOR to its fingerprint f. No key is stored.")
                           : _("No key that is filled later changes any of these three cells."));
    }
}

static void explain_test(struct drawing *drawing, const struct plan *plan)
{
    struct shown key = key_label(plan->current.key),
                 fingerprint = in_hex(plan->filter, plan->active->item.fingerprint);
    uint64_t sum = 0;

    for (size_t i = 0; i < plan->current.shown; i++)
        sum ^= plan->current.steps[i].before;
    drawing_remark(drawing, _("A key that was not added matches by chance, once in %s times."),
                   SHOW_COUNT(UINT64_C(1) << plan->filter->cells.width));
    if (plan->current.shown == 0)
        drawing_say(drawing, _("Was %s added? Then its three cells XOR to its fingerprint, %s"), key.text,
                    fingerprint.text);
    else if (plan->current.shown == 1)
        drawing_say(drawing, _("The first cell of %s holds %s"), key.text, in_hex(plan->filter, sum).text);
    else
        drawing_say(drawing, _("%s = %s, and the fingerprint of %s is %s"),
                    describe_sum(plan, plan->current.shown).text, in_hex(plan->filter, sum).text, key.text,
                    fingerprint.text);
    if (is_finished(plan->current))
        conclude_filter_test(drawing, plan->current);
}

/* It offers all the cells, then those in use, and then only those of the current key. */
void draw_fuse(struct drawing *drawing, const struct fuse *filter, const struct view_state *view)
{
    struct plan plan = {filter, &view->playback, playback_current(&view->playback)};

    drawing->explains_change = true;
    if (plan.current.verb == VERB_NONE || !shows_single_keys(view)) {
        drawing_say(drawing, _("%s in %s"), COUNTED(filter->n, "%s key", "%s keys"),
                    unit_show_count(UNIT_CELL, filter->cells.size).text);
        drawing_remark(drawing, _("Each key's three cells XOR to its fingerprint, so the values look random."));
        if (filter->n == 0)
            drawing_suggest(drawing, N_("add apple pear fig lime plum"));
        return;
    }
    find_rows(&plan);
    if (plan.current.verb == VERB_TEST)
        explain_test(drawing, &plan);
    else
        explain_build(drawing, &plan);
    if (view->viewport.span > 0)
        return;
    for (; filter->cells.size <= MOST_COLUMNS && plan.columns < (int)filter->cells.size; plan.columns++)
        plan.cells[plan.columns] = (uint64_t)plan.columns;
    if (plan.columns > 0 && plan.count == 1)
        arrange(drawing, &plan);
    choose_cells_of(&plan, plan.rows, plan.count);
    arrange(drawing, &plan);
    choose_cells_of(&plan, plan.active != NULL ? plan.active : plan.rows, 1);
    arrange(drawing, &plan);
}
