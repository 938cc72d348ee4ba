#include "views/kinds/filter_drawing.h"

#include "views/kinds/mechanism.h"

enum { MOST_HASHES = 8, ROW_CELLS = 32, MOST_ROWS = 8, OWNER_ROWS = 2 };

/* One arrangement while it is being made. */
struct plan {
    const struct filter_picture *filter;
    struct key_steps current;
    struct arrangement *arrangement;
    int first_column, columns, cell_chars;
    unsigned first_hash, hashes; /* those that are drawn */
    int hash_items[MOST_HASHES];
};

static bool has_counters(const struct filter_picture *filter)
{
    return filter->saturated > 0;
}

static bool is_saturated(const struct filter_picture *filter, const struct step *step)
{
    return has_counters(filter) && step->action == ACTION_WRITE && step->before == filter->saturated;
}

static uint64_t value_shown(const struct filter_picture *filter, uint64_t cell)
{
    return playback_cell_value(&filter->view.playback, cell,
                               filter->cells.sum(filter->cells.owner, cell, cell + 1));
}

struct item filter_cell_item(struct report *report, const struct filter_picture *filter, uint64_t cell,
                             int column, int row)
{
    struct key_steps current = playback_current(&filter->view.playback);
    uint64_t value = value_shown(filter, cell);
    struct item item = {ITEM_CELL,
                        column,
                        row,
                        report_format(report, "%s", SHOW_INDEX(value)),
                        value > 0 ? ROLE_SET : ROLE_QUIET,
                        report_format(report, "cell %s", SHOW_INDEX(cell)),
                        .amount = value > 0,
                        .subject = subject_cell(cell)};

    for (size_t i = 0; i < current.shown && shows_single_keys(&filter->view); i++) {
        item.is_marked |= current.steps[i].probe.cell == cell;
        item.is_wrong |= current.steps[i].probe.cell == cell && is_saturated(filter, &current.steps[i]);
    }
    return item;
}

static struct shown name_of_hash(const struct filter_picture *filter, unsigned index)
{
    if (filter->hashing != NULL && filter->hashing->scheme == PROBES_LISTED)
        return shown_format("%s", HASH_NAMES[filter->hashing->hashers[index].function]);
    return hash_label(index);
}

/* With many hashes, it draws the group that the current one is in. */
static struct plan plan_for(struct drawing *drawing, const struct filter_picture *filter, unsigned most_hashes)
{
    struct plan plan = {filter, playback_current(&filter->view.playback), drawing_arrange(drawing)};

    plan.hashes = shows_single_keys(&filter->view) ? MIN(filter->k, most_hashes) : 0;
    if (plan.current.shown > plan.hashes && plan.hashes > 0)
        plan.first_hash =
            MIN((unsigned)(plan.current.shown - 1) / plan.hashes * plan.hashes, filter->k - plan.hashes);
    return plan;
}

static int hash_chars(const struct plan *plan)
{
    int longest = 0;

    for (unsigned i = 0; i < plan->hashes; i++)
        longest = MAX(longest, text_chars(name_of_hash(plan->filter, plan->first_hash + i).text));
    return longest + 3 + digits_of(plan->filter->cells.count - 1);
}

/* The cells are made wide enough for their values, and for the hashes above them. */
static void add_cell_columns(struct plan *plan, int count, int least_chars)
{
    int per_hash = MAX(count / (int)MAX(plan->hashes, 1), 1), largest = 1;
    struct viewport in_view = viewport_within(plan->filter->view.viewport, plan->filter->cells.count);

    for (uint64_t i = 0; has_counters(plan->filter) && i < MIN(in_view.span, (uint64_t)ROW_CELLS * MOST_ROWS);
         i++)
        largest = MAX(largest, digits_of(plan->filter->cells.sum(plan->filter->cells.owner, in_view.first + i,
                                                                 in_view.first + i + 1)));
    plan->cell_chars = MAX(largest, least_chars);
    if (plan->hashes > 0)
        plan->cell_chars = MAX(plan->cell_chars, (hash_chars(plan) + per_hash) / per_hash - 1);
    plan->columns = MAX(count, (int)plan->hashes);
    plan->first_column = add_columns(plan->arrangement, plan->columns, TRACK_BOX, plan->cell_chars);
}

static struct item under_hash(const struct plan *plan, unsigned place, int row)
{
    int hashes = (int)plan->hashes, first = ((int)place * plan->columns + hashes / 2) / hashes;
    int end = (((int)place + 1) * plan->columns + hashes / 2) / hashes;

    return (struct item){.column = plan->first_column + first, .row = row, .columns = end - first};
}

static void add_key_and_hashes(struct plan *plan, int gap)
{
    struct arrangement *arrangement = plan->arrangement;

    if (plan->hashes == 0)
        return;

    int key_row = add_optional_row(arrangement, TRACK_BOX, 1), hash_row = 0;
    int key = add_item(
        arrangement, key_item(arrangement->report, plan->current, plan->first_column, plan->columns, key_row));

    add_optional_row(arrangement, TRACK_GAP, 2);
    hash_row = add_rows(arrangement, 1, TRACK_BOX, 1);
    add_rows(arrangement, 1, TRACK_GAP, gap);
    for (unsigned place = 0; place < plan->hashes; place++) {
        unsigned index = plan->first_hash + place;
        bool has_run = index < plan->current.shown;
        struct shown name = name_of_hash(plan->filter, index);
        struct item item = under_hash(plan, place, hash_row);

        item.shape = ITEM_CELL;
        item.id = report_format(arrangement->report, "hash %u", index);
        item.role = has_run ? ROLE_STRONG : ROLE_QUIET;
        item.most_chars = hash_chars(plan);
        item.text = has_run ? report_format(arrangement->report, "%s → %s", name.text,
                                            SHOW_INDEX(plan->current.steps[index].probe.cell))
                            : name.text;
        plan->hash_items[place] = add_item(arrangement, item);
        add_link(arrangement, (struct connector){key, plan->hash_items[place], ROUTE_DOWN, ROLE_QUIET,
                                                 has_run ? KEY_LABEL(plan->current.key) : NULL});
    }
}

/* What travels from a hash to its cell. */
static const char *token_of(const struct filter_picture *filter, const struct step *step, enum verb verb)
{
    if (step->action == ACTION_READ)
        return "?";
    if (has_counters(filter))
        return verb == VERB_ADD ? "+1" : "-1";
    return verb == VERB_ADD ? "1" : "0";
}

static void add_cell(struct plan *plan, uint64_t cell, int column, int row)
{
    int item = add_item(plan->arrangement, filter_cell_item(plan->arrangement->report, plan->filter, cell,
                                                            plan->first_column + column, row));

    for (unsigned place = 0; place < plan->hashes && plan->first_hash + place < plan->current.shown; place++)
        if (plan->current.steps[plan->first_hash + place].probe.cell == cell)
            add_link(plan->arrangement,
                     (struct connector){plan->hash_items[place], item, ROUTE_DOWN, ROLE_CURRENT,
                                        token_of(plan->filter, &plan->current.steps[plan->first_hash + place],
                                                 plan->current.verb),
                                        .is_late = true});
}

/* Names the first other key that hashes to the step's cell. Returns NULL if there is none, or if it is not
 * known. */
static const char *describe_owner(const struct plan *plan, size_t step)
{
    const struct setters *setters = plan->filter->setters != NULL ? &plan->filter->setters[step] : NULL;

    for (size_t i = 0;
         setters != NULL && plan->current.steps[step].before > 0 && i < MIN(setters->count, NAMED_SETTERS);
         i++) {
        if (key_equals(setters->keys[i], plan->current.key))
            continue;
        return report_format(plan->arrangement->report,
                             i == 0 && !has_counters(plan->filter) ? _("set by %s") : _("shared with %s"),
                             KEY_LABEL(setters->keys[i]));
    }
    return NULL;
}

/* A label of `chars` characters, centred under a column as far as the edges allow. */
static struct item note_under(const struct plan *plan, int column, int row, int chars)
{
    int span = MIN((chars + plan->cell_chars + 1) / (plan->cell_chars + 1) | 1, plan->columns);

    return (struct item){ITEM_NOTE, plan->first_column + CLAMP(column - span / 2, 0, plan->columns - span), row,
                         .columns = span};
}

static bool is_free(const struct arrangement *arrangement, struct item wanted)
{
    for (int i = 0; i < (int)arrangement->items->len; i++) {
        const struct item *item = item_at(arrangement, i);

        if (item->row == wanted.row && item->column < wanted.column + wanted.columns &&
            wanted.column < item->column + item->columns)
            return false;
    }
    return true;
}

/* A label that cannot be centred starts or ends at the edge, and takes only the columns that it needs. */
static void move_to_edge(const struct plan *plan, struct item *note, bool is_left)
{
    note->columns =
        MIN((text_chars(note->text) + plan->cell_chars + 1) / (plan->cell_chars + 1), plan->columns);
    note->column = plan->first_column + (is_left ? 0 : plan->columns - note->columns);
    note->alignment = is_left ? ALIGN_LEFT : ALIGN_RIGHT;
}

static void add_owners_under_cells(struct plan *plan, const struct cell_excerpt *excerpt)
{
    int first_row = add_optional_row(plan->arrangement, TRACK_NOTE, 1);

    for (int row = 1; row < OWNER_ROWS; row++)
        add_optional_row(plan->arrangement, TRACK_NOTE, 1);
    for (size_t i = 0; i < plan->current.shown; i++) {
        const char *owner = describe_owner(plan, i);
        int column = excerpt_find(excerpt, plan->current.steps[i].probe.cell);
        bool is_repeat = false;

        for (size_t earlier = 0; earlier < i; earlier++)
            is_repeat |= plan->current.steps[earlier].probe.cell == plan->current.steps[i].probe.cell;
        for (int row = first_row; owner != NULL && column >= 0 && !is_repeat && row < first_row + OWNER_ROWS;
             row++) {
            struct item note = note_under(plan, column, row, text_chars(owner));

            note.text = owner;
            if (note.column + note.columns / 2 != plan->first_column + column)
                move_to_edge(plan, &note, column < plan->columns / 2);
            note.role = ROLE_SET;
            note.id = report_format(plan->arrangement->report, "owner of %s",
                                    SHOW_INDEX(plan->current.steps[i].probe.cell));
            if (is_free(plan->arrangement, note)) {
                add_item(plan->arrangement, note);
                break;
            }
        }
    }
}

/* If the numbers are wider than the cells, only some cells have one: those of the key first. */
static void add_numbers(struct plan *plan, const struct cell_excerpt *excerpt, int cells_row)
{
    int row = add_rows(plan->arrangement, 1, TRACK_NOTE, 1);

    for (int pass = 0; pass < 2; pass++) {
        for (int column = 0; column < excerpt->count; column++) {
            uint64_t cell = excerpt->cells[column];
            bool fits = digits_of(plan->filter->cells.count - 1) <= plan->cell_chars;

            if (cell == LEFT_OUT)
                continue;

            bool is_marked =
                filter_cell_item(plan->arrangement->report, plan->filter, cell, column, cells_row).is_marked;
            struct item note =
                note_under(plan, column, row, digits_of(cell) - (digits_of(cell) <= plan->cell_chars));

            note.text = report_format(plan->arrangement->report, "%s", SHOW_INDEX(cell));
            note.id = report_format(plan->arrangement->report, "number %s", note.text);
            note.role = is_marked ? ROLE_CURRENT : ROLE_QUIET;
            if (is_marked == (pass == 0) && (is_marked || fits || (excerpt->is_whole && cell % 4 == 0)) &&
                note.column + note.columns / 2 == plan->first_column + column &&
                is_free(plan->arrangement, note))
                add_item(plan->arrangement, note);
        }
    }
}

static void arrange_in_one_row(struct drawing *drawing, const struct filter_picture *filter,
                               const struct cell_excerpt *excerpt, int least_chars, unsigned most_hashes)
{
    struct plan plan = plan_for(drawing, filter, most_hashes);

    add_cell_columns(&plan, excerpt->count, least_chars);
    add_key_and_hashes(&plan, 3);

    int row = add_rows(plan.arrangement, 1, TRACK_BOX, 1);

    for (int column = 0; column < excerpt->count; column++) {
        if (excerpt->cells[column] == LEFT_OUT)
            add_item(plan.arrangement,
                     (struct item){ITEM_LABEL, plan.first_column + column, row, "…", ROLE_QUIET});
        else
            add_cell(&plan, excerpt->cells[column], column, row);
    }
    add_numbers(&plan, excerpt, row);
    if (plan.hashes > 0)
        add_owners_under_cells(&plan, excerpt);
}

static void add_owners_under_hashes(struct plan *plan)
{
    int row = add_optional_row(plan->arrangement, TRACK_NOTE, 1);

    for (unsigned place = 0; place < plan->hashes && plan->first_hash + place < plan->current.shown; place++) {
        const char *owner = describe_owner(plan, plan->first_hash + place);
        struct item note = under_hash(plan, place, row);

        if (owner == NULL)
            continue;
        note.shape = ITEM_NOTE;
        note.role = ROLE_SET;
        note.text = report_format(plan->arrangement->report, _("%s: %s"),
                                  SHOW_INDEX(plan->current.steps[plan->first_hash + place].probe.cell), owner);
        add_item(plan->arrangement, note);
    }
}

static void arrange_in_rows(struct drawing *drawing, const struct filter_picture *filter,
                            struct viewport in_view, int per_row)
{
    struct plan plan = plan_for(drawing, filter, per_row < ROW_CELLS ? 3 : 7);
    int labels = add_optional_column(plan.arrangement, TRACK_NOTE, digits_of(in_view.first + in_view.span - 1));

    plan.arrangement->is_dense = true;
    add_cell_columns(&plan, per_row, 1);
    add_key_and_hashes(&plan, 3);
    for (uint64_t first = 0; first < in_view.span; first += (uint64_t)per_row) {
        if (first > 0 && plan.hashes > 0)
            add_rows(plan.arrangement, 1, TRACK_GAP, 1);

        int row = add_rows(plan.arrangement, 1, TRACK_BOX, 1);

        add_item(plan.arrangement, (struct item){ITEM_NOTE, labels, row, SHOW_INDEX(in_view.first + first),
                                                 ROLE_QUIET, .alignment = ALIGN_RIGHT});
        for (int column = 0; column < per_row && first + (uint64_t)column < in_view.span; column++)
            add_cell(&plan, in_view.first + first + (uint64_t)column, column, row);
    }
    if (plan.hashes > 0)
        add_owners_under_hashes(&plan);
}

static void say_at_rest(struct drawing *drawing, const struct filter_picture *filter)
{
    struct shown cells = unit_show_count(has_counters(filter) ? UNIT_COUNTER : UNIT_BIT, filter->cells.count);
    bool takes_integers = filter->hashing != NULL && filter->hashing->scheme == PROBES_FORMULAS;

    if (filter->view.n == 0 && filter->cells_in_use == 0) {
        drawing_say(drawing, _("%s, all 0. Each key will choose %u of them"), cells.text, filter->k);
        drawing_suggest(drawing, takes_integers ? "add 10 25 37" : N_("add apple pear lime"));
    } else {
        drawing_say(drawing, _("With %s added, %s of %s are in use"),
                    COUNTED(filter->view.n, "%s key", "%s keys"), SHOW_COUNT(filter->cells_in_use), cells.text);
    }
}

static void say_before_hashing(struct drawing *drawing, const struct filter_picture *filter,
                               struct key_steps current)
{
    struct shown key = key_label(current.key),
                 cells = unit_show_count(has_counters(filter) ? UNIT_COUNTER : UNIT_BIT, filter->k);

    if (current.verb == VERB_ADD)
        drawing_say(drawing, _("To add %s, hash it to %s"), key.text, cells.text);
    else if (current.verb == VERB_REMOVE)
        drawing_say(drawing, _("To remove %s, hash it to the same %s"), key.text, cells.text);
    else
        drawing_say(drawing, _("Was %s added? Hash it, and look at its %s"), key.text, cells.text);
}

static void say_step(struct drawing *drawing, const struct filter_picture *filter, struct key_steps current)
{
    const struct step *step = latest_step(current);
    struct shown hash = name_of_hash(filter, step->probe.index), key = key_label(current.key),
                 cell = value_show(value_index(step->probe.cell));

    if (step->action == ACTION_READ)
        drawing_say(drawing,
                    has_counters(filter) ? _("%s sends %s to counter %s, which is %s")
                                         : _("%s sends %s to bit %s, which is %s"),
                    hash.text, key.text, cell.text, SHOW_INDEX(step->before));
    else if (step->before == step->after)
        drawing_say(drawing,
                    has_counters(filter) ? _("%s sends %s to counter %s, which stays at %s")
                                         : _("%s sends %s to bit %s, which is %s already"),
                    hash.text, key.text, cell.text, SHOW_INDEX(step->before));
    else if (has_counters(filter))
        drawing_say(drawing, _("%s sends %s to counter %s, which goes from %s to %s"), hash.text, key.text,
                    cell.text, SHOW_INDEX(step->before), SHOW_INDEX(step->after));
    else
        drawing_say(drawing,
                    step->after > 0 ? _("%s sends %s to bit %s, and sets it")
                                    : _("%s sends %s to bit %s, and clears it"),
                    hash.text, key.text, cell.text);
}

static void conclude_test(struct drawing *drawing, const struct filter_picture *filter,
                          struct key_steps current)
{
    conclude_filter_test(drawing, current);
    if (current.answer && current.truth == TRUTH_ABSENT) {
        drawing->sentence_in_motion = drawing->sentence;
        drawing_say(drawing,
                    has_counters(filter) ? _("We never added %s, yet none of its counters is 0")
                                         : _("We never added %s, yet all its bits are set"),
                    KEY_LABEL(current.key));
        drawing_remark(drawing, _("Other keys happened to cover them all."));
        if (current.count == 1 && !has_counters(filter)) {
            drawing_say(drawing, _("We never added %s, yet its bit is set"), KEY_LABEL(current.key));
            drawing_remark(drawing, _("Another key happened to set it."));
        }
    } else if (current.answer) {
        drawing_remark(drawing, _("The filter keeps no keys, so it cannot be sure."));
    } else if (current.truth == TRUTH_MEMBER) {
        drawing_remark(drawing, _("A forced removal of another key cleared that cell."));
    } else {
        drawing_remark(drawing, _("If the key had been added, that cell would not be 0."));
    }
}

static void conclude_change(struct drawing *drawing, const struct filter_picture *filter,
                            struct key_steps current)
{
    size_t changed = 0, saturated = 0;

    for (size_t i = 0; i < current.count; i++) {
        changed += current.steps[i].before != current.steps[i].after;
        saturated += is_saturated(filter, &current.steps[i]);
    }
    if (saturated > 0) {
        drawing_conclude(drawing, ROLE_WRONG, _("A counter is saturated at %s."),
                         SHOW_INDEX(filter->saturated));
        drawing_remark(drawing, _("Its count is lost, so it never goes down."));
    } else if (current.verb == VERB_REMOVE && has_counters(filter)) {
        drawing_conclude(drawing, ROLE_STRONG, _("%s is removed."), KEY_LABEL(current.key));
        drawing_remark(drawing, _("A counter that another key shares stays above 0."));
    } else if (current.verb == VERB_REMOVE) {
        drawing_conclude(drawing, ROLE_WRONG, _("Any key that shared one of these bits is lost too."));
    } else {
        drawing_conclude(drawing, ROLE_SET, _("%s is added. A test will now say \"maybe\"."),
                         KEY_LABEL(current.key));
        if (changed == 0 && current.truth == TRUTH_ABSENT)
            drawing_remark(drawing, _("Other keys had already set all of its bits."));
        else if (filter->k == 1)
            drawing_remark(drawing, _("The key itself is not stored."));
        else
            drawing_remark(drawing, _("%zu of its %s changed. The key itself is not stored."), changed,
                           unit_show_count(has_counters(filter) ? UNIT_COUNTER : UNIT_BIT, filter->k).text);
    }
}

void explain_filter(struct drawing *drawing, const struct filter_picture *filter)
{
    struct key_steps current = playback_current(&filter->view.playback);

    if (current.verb == VERB_NONE || !shows_single_keys(&filter->view)) {
        say_at_rest(drawing, filter);
        return;
    }
    if (current.shown == 0)
        say_before_hashing(drawing, filter, current);
    else
        say_step(drawing, filter, current);
    if (is_finished(current) && current.verb == VERB_TEST)
        conclude_test(drawing, filter, current);
    else if (is_finished(current))
        conclude_change(drawing, filter, current);
}

/* It offers the cells in one row, then in several, and then only those near the key's own. */
void draw_filter(struct drawing *drawing, const struct filter_picture *filter)
{
    static const int EXCERPT_SIZES[] = {29, 15};
    uint64_t m = filter->cells.count;
    struct viewport in_view = viewport_within(filter->view.viewport, m);

    explain_filter(drawing, filter);
    if (in_view.span <= ROW_CELLS) {
        struct cell_excerpt all = excerpt_cells(filter->view.viewport, m, NULL, 0, ROW_CELLS);

        arrange_in_one_row(drawing, filter, &all, digits_of(m - 1), MOST_HASHES);
        arrange_in_one_row(drawing, filter, &all, 1, MOST_HASHES);
        arrange_in_one_row(drawing, filter, &all, 1, 3);
    } else if (in_view.span <= (uint64_t)ROW_CELLS * MOST_ROWS) {
        arrange_in_rows(drawing, filter, in_view, ROW_CELLS);
    }
    if (in_view.span > ROW_CELLS / 2 && in_view.span <= ROW_CELLS * MOST_ROWS / 4)
        arrange_in_rows(drawing, filter, in_view, ROW_CELLS / 2);
    for (size_t i = 0; i < G_N_ELEMENTS(EXCERPT_SIZES); i++) {
        struct cell_excerpt excerpt = excerpt_for_steps(&filter->view, m, 1, EXCERPT_SIZES[i]);

        if (excerpt.count > 0 && !excerpt.is_whole)
            arrange_in_one_row(drawing, filter, &excerpt, 1, i == 0 ? 7 : 3);
    }
}
