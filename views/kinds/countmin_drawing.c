#include "views/kinds/countmin_drawing.h"

#include <math.h>

/* A wider sketch is drawn as a map, in which a narrow column stands for several counters. */
enum { MOST_WRITTEN = 24, MAP_COLUMNS = 44, MOST_ROWS = 7, SAMPLES = 64, SHARE_CHARS = 12 };

struct plan {
    const struct countmin *sketch;
    const struct view_state *view;
    struct key_steps current;
    double own; /* how often the key had been added by the end of its steps; NaN if that is not known */

    uint64_t per_column;
    int columns;
    unsigned first_row, rows;
    double means[MOST_ROWS][MAP_COLUMNS], largest;
};

/* The truth is that of the end of the operation, so the later occurrences of the key are taken back. */
static double own_count(const struct view_state *view, struct key_steps current, struct value truth)
{
    const struct operation_trace *trace = view->playback.trace;
    size_t own_first = view->playback.shown - current.shown;
    double count = truth.type != VALUE_NONE ? (double)truth.whole : NAN;

    for (guint i = 0; i < trace->keys->len && trace->verb != VERB_TEST; i++) {
        const struct key_trace *each = &g_array_index(trace->keys, struct key_trace, i);
        struct key key = {0};

        key.bytes = g_bytes_get_data(each->key, &key.length);
        if (each->first_step > own_first && key.length == current.key.length &&
            (key.length == 0 || key_equals(key, current.key)))
            count += trace->verb == VERB_ADD ? -1 : 1;
    }
    return count;
}

static double counter_shown(const struct plan *plan, uint64_t cell)
{
    return (double)playback_cell_value(&plan->view->playback, cell,
                                       counters_get(&plan->sketch->counters, cell));
}

/* In a very wide sketch, a column's mean is taken over counters that are spread evenly through it. */
static double mean_of_column(const struct plan *plan, unsigned row, int column)
{
    uint64_t width = plan->sketch->hashing.m, first = (uint64_t)column * plan->per_column,
             end = MIN(first + plan->per_column, width);
    double sum = 0, count = 0;

    for (uint64_t at = first; at < end; at += (plan->per_column + SAMPLES - 1) / SAMPLES) {
        sum += counter_shown(plan, row * width + at);
        count++;
    }
    return sum / count;
}

static void measure(struct plan *plan, int most_columns, unsigned most_rows)
{
    uint64_t width = plan->sketch->hashing.m;
    unsigned depth = plan->sketch->hashing.k;

    plan->per_column = (width + (uint64_t)most_columns - 1) / (uint64_t)most_columns;
    plan->columns = (int)((width + plan->per_column - 1) / plan->per_column);
    plan->rows = MIN(depth, most_rows);
    plan->first_row =
        MIN((unsigned)(MAX(plan->current.shown, 1) - 1) / plan->rows * plan->rows, depth - plan->rows);
    plan->largest = 1;
    for (unsigned row = 0; row < plan->rows; row++) {
        for (int column = 0; column < plan->columns; column++) {
            plan->means[row][column] = mean_of_column(plan, plan->first_row + row, column);
            plan->largest = fmax(plan->largest, plan->means[row][column]);
        }
    }
}

/* Whether the key's counter in this row is the answer. */
static bool is_least(const struct plan *plan, unsigned row)
{
    for (size_t i = 0; i < plan->current.count; i++)
        if (plan->current.steps[i].after < plan->current.steps[row].after)
            return false;
    return plan->current.verb == VERB_TEST && is_finished(plan->current);
}

/* Each counter that the key hit is split into the key's own count and that of other keys. */
static void add_shares(struct arrangement *arrangement, const struct plan *plan, unsigned row, struct item at)
{
    double counter = (double)plan->current.steps[row].after, longest = 1,
           own = isnan(plan->own) ? 0 : fmin(plan->own, counter);

    for (size_t i = 0; i < plan->current.count; i++)
        longest = fmax(longest, (double)plan->current.steps[i].after);
    add_item(arrangement,
             (struct item){ITEM_NOTE, at.column, at.row, SHOW_INDEX(plan->current.steps[row].after),
                           is_least(plan, row) ? ROLE_CURRENT : ROLE_STRONG, .alignment = ALIGN_RIGHT});
    add_item(arrangement,
             (struct item){ITEM_SHARE, at.column + 2, at.row, SHOW_AS(VALUE_INDEX, own), ROLE_CURRENT,
                           shown_format("own %u", row).text, .amount = own / longest});
    add_item(arrangement, (struct item){ITEM_SHARE, at.column + 2, at.row, SHOW_AS(VALUE_INDEX, counter - own),
                                        ROLE_QUIET, shown_format("others %u", row).text, .start = own / longest,
                                        .amount = counter / longest});
}

static void add_row(struct arrangement *arrangement, const struct plan *plan, unsigned place, struct item at,
                    int key, bool writes_numbers)
{
    unsigned row = plan->first_row + place;
    uint64_t width = plan->sketch->hashing.m;
    bool has_run = row < plan->current.shown;

    add_item(arrangement, (struct item){ITEM_LABEL, at.column - 1, at.row, hash_label(row).text, ROLE_QUIET});
    for (int column = 0; column < plan->columns; column++) {
        double mean = plan->means[place][column];
        bool is_hit =
            has_run && plan->current.steps[row].probe.cell % width / plan->per_column == (uint64_t)column;
        struct item item = {ITEM_CELL,
                            at.column + column,
                            at.row,
                            writes_numbers ? report_format(arrangement->report, "%.0f", mean) : "",
                            mean > 0 ? ROLE_SET : ROLE_QUIET,
                            report_format(arrangement->report, "counter %u %d", row, column),
                            .amount = 0.99 * sqrt(mean / plan->largest),
                            .is_marked = is_hit};

        if (is_hit && is_least(plan, row)) {
            item.role = ROLE_CURRENT;
            item.amount = 1;
        }
        if (plan->per_column == 1)
            item.subject = subject_cell(row * width + (uint64_t)column);

        int number = add_item(arrangement, item);

        if (is_hit)
            add_link(arrangement,
                     (struct connector){key, number, ROUTE_OVER, ROLE_CURRENT, KEY_LABEL(plan->current.key)});
    }
    if (has_run)
        add_shares(arrangement, plan, row,
                   (struct item){.column = at.column + plan->columns + 1, .row = at.row});
}

static void arrange(struct drawing *drawing, const struct plan *plan, bool writes_numbers)
{
    struct arrangement *arrangement = drawing_arrange(drawing);
    bool shows_key = shows_single_keys(plan->view);
    int digits = digits_of(MAX(plan->sketch->total, (uint64_t)plan->largest)), key = -1;

    arrangement->is_dense = !writes_numbers;
    if (shows_key) {
        add_columns(arrangement, 1, TRACK_BOX, MAX(text_chars(KEY_LABEL(plan->current.key)), 5));
        add_columns(arrangement, 1, TRACK_GAP, 1);
    }

    int first =
        add_columns(arrangement, 1, TRACK_TEXT, text_chars(hash_label(plan->sketch->hashing.k - 1).text)) + 1;

    add_columns(arrangement, plan->columns, writes_numbers ? TRACK_BOX : TRACK_THIN,
                digits_of((uint64_t)plan->largest + 1));
    if (shows_key) {
        add_optional_column(arrangement, TRACK_GAP, 0);
        add_optional_column(arrangement, TRACK_NOTE, digits);
        add_optional_column(arrangement, TRACK_GAP, 0);
        add_optional_column(arrangement, TRACK_NOTE, SHARE_CHARS);
    }
    for (unsigned row = 0; row < plan->rows; row++) {
        add_rows(arrangement, 1, TRACK_GAP, shows_key ? 2 - (plan->rows > 4 && row > 0) : 0);
        add_rows(arrangement, 1, TRACK_BOX, 1);
    }
    if (shows_key)
        key =
            add_item(arrangement, key_item(drawing->report, plan->current, 0, 1, (int)plan->rows / 2 * 2 + 1));
    if (plan->current.shown > 0 && !isnan(plan->own)) {
        add_item(arrangement,
                 (struct item){ITEM_NOTE, first + plan->columns + 3, 0,
                               text_chars(KEY_LABEL(plan->current.key)) <= 5 ? KEY_LABEL(plan->current.key)
                                                                             : _("own"),
                               ROLE_CURRENT, "own", .alignment = ALIGN_LEFT});
        add_item(arrangement, (struct item){ITEM_NOTE, first + plan->columns + 3, 0, _("+ others"), ROLE_QUIET,
                                            "others", .alignment = ALIGN_RIGHT});
    }
    for (unsigned place = 0; place < plan->rows; place++)
        add_row(arrangement, plan, place, (struct item){.column = first, .row = 2 * (int)place + 1}, key,
                writes_numbers);
}

static void conclude(struct drawing *drawing, const struct plan *plan)
{
    g_autoptr(GString) list = g_string_new(NULL);
    uint64_t least = UINT64_MAX;

    for (size_t i = 0; i < plan->current.count; i++) {
        least = MIN(least, plan->current.steps[i].after);
        if (i < MOST_ROWS)
            g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", SHOW_INDEX(plan->current.steps[i].after));
    }
    if (plan->current.count > MOST_ROWS)
        g_string_append(list, ", …");
    if (plan->current.verb == VERB_TEST)
        drawing_say(drawing, _("Other keys only ever add to a counter, so take the least"));
    if (isnan(plan->own))
        drawing_conclude(drawing, ROLE_STRONG, _("min(%s) = %s. The true count is not known."), list->str,
                         SHOW_INDEX(least));
    else
        drawing_conclude(drawing, (double)least > plan->own ? ROLE_WRONG : ROLE_SET,
                         (double)least > plan->own ? _("min(%s) = %s, too high. The true count is %s.")
                                                   : _("min(%s) = %s, and the true count is %s."),
                         list->str, SHOW_INDEX(least), SHOW_AS(VALUE_INDEX, plan->own));
}

static void explain(struct drawing *drawing, const struct plan *plan)
{
    struct key_steps current = plan->current;
    const struct step *step = latest_step(current);
    uint64_t width = plan->sketch->hashing.m;

    if (current.verb == VERB_NONE)
        drawing_say(
            drawing, _("%s of %s have counted %s"), COUNTED(plan->sketch->hashing.k, "%s row", "%s rows"),
            unit_show_count(UNIT_COUNTER, width).text, COUNTED(plan->sketch->total, "%s key", "%s keys"));
    else if (step == NULL)
        drawing_say(drawing,
                    current.verb == VERB_TEST ? _("How often was %s added? Read its counter in each row")
                                              : _("Each row's hash chooses a counter for %s"),
                    KEY_LABEL(current.key));
    else if (step->action == ACTION_READ)
        drawing_say(drawing, _("%s sends %s to a counter that holds %s"),
                    hash_label((unsigned)current.shown - 1).text, KEY_LABEL(current.key),
                    SHOW_COUNT(step->after));
    else
        drawing_say(drawing, _("%s sends %s to a counter, which goes from %s to %s"),
                    hash_label((unsigned)current.shown - 1).text, KEY_LABEL(current.key),
                    SHOW_COUNT(step->before), SHOW_COUNT(step->after));
    if (is_finished(current))
        conclude(drawing, plan);
    if (plan->sketch->total == 0 && current.verb == VERB_NONE)
        drawing_suggest(drawing, "add a b a c a");
    else if (width > MAP_COLUMNS)
        drawing_remark(
            drawing,
            _("Each column stands for several of a row's %s counters. A stronger colour is a higher mean."),
            SHOW_COUNT(width));
    else
        drawing_remark(drawing, _("Adding a key adds 1 to its counter in every row. Keys share counters."));
}

void draw_countmin(struct drawing *drawing, const struct countmin *sketch, const struct view_state *view,
                   struct value truth)
{
    static const struct {
        int columns;
        unsigned rows;
    } MAPS[] = {{MAP_COLUMNS, MOST_ROWS}, {MAP_COLUMNS, 5}, {MAP_COLUMNS / 2, 5}, {MAP_COLUMNS / 2, 3}};
    struct plan plan = {sketch, view, playback_current(&view->playback)};

    if (!shows_single_keys(view))
        plan.current = (struct key_steps){VERB_NONE};
    plan.own = own_count(view, plan.current, truth);
    explain(drawing, &plan);
    if (view->viewport.span > 0) /* A zoomed view is of the cells, and not of the rows. */
        return;
    if (sketch->hashing.m <= MOST_WRITTEN) {
        measure(&plan, MOST_WRITTEN, MOST_ROWS);
        arrange(drawing, &plan, true);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(MAPS); i++) {
        measure(&plan, MAPS[i].columns, MAPS[i].rows);
        arrange(drawing, &plan, false);
    }
}
