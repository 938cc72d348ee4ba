#include "views/kinds/mechanism.h"

#include "core/base/sort.h"
#include "views/report/language.h"

#include <string.h>

enum { FEW_KEYS = 16, LONGEST_KEY = 10 };

bool shows_single_keys(const struct view_state *view)
{
    if (view->playback.trace->verb == VERB_BUILD)
        return view->playback.trace->steps->len > 0;
    return view->playback.trace->key_count <= FEW_KEYS || !playback_is_at_end(&view->playback);
}

struct panel *panel_mechanism(struct report *report, const struct view_state *view, const char *title,
                              const char *former_titles)
{
    struct panel *panel = report_panel(report, "cells", BELOW, 1, "%s", title);

    panel->leads = shows_single_keys(view);
    panel->former_titles = former_titles;
    return panel;
}

struct drawing *mechanism_drawing(struct panel *panel, const struct view_state *view)
{
    struct drawing *drawing = panel_drawing_over_grid(panel);

    drawing->progress = describe_progress(panel->report, view);
    return drawing;
}

const char *describe_progress(struct report *report, const struct view_state *view)
{
    if (view->playback.trace->steps->len <= 1 || !shows_single_keys(view))
        return NULL;
    return report_format(report, _("step %zu / %u"), view->playback.shown, view->playback.trace->steps->len);
}

void drawing_suggest(struct drawing *drawing, const char *command)
{
    drawing_remark(drawing, _("Try: %s"), command_as_typed(command).text);
}

struct shown key_label(struct key key)
{
    if (key.length == 0)
        return shown_format("\"\"");

    struct shown label = value_show_ending(key, LONGEST_KEY);

    for (size_t most = LONGEST_KEY; text_chars(label.text) > LONGEST_KEY && most > 2; most--)
        label = value_show_ending(key, most - 1);
    return label;
}

struct shown hash_label(unsigned index)
{
    static const char *const SUBSCRIPTS[] = {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};
    struct shown digits = shown_format("%u", index + 1), label = {"h"};

    for (const char *digit = digits.text; *digit != '\0'; digit++)
        g_strlcat(label.text, SUBSCRIPTS[*digit - '0'], sizeof label.text);
    return label;
}

struct item key_item(struct report *report, struct key_steps current, int column, int columns, int row)
{
    struct item item = {ITEM_KEY, column, row, _("a key"), ROLE_QUIET, "key", .columns = columns};

    if (current.verb != VERB_NONE) {
        item.text = report_format(report, "%s", KEY_LABEL(current.key));
        item.role = ROLE_CURRENT;
        item.subject = subject_key(current.key);
    }
    item.most_chars = MAX(text_chars(item.text), 5);
    return item;
}

void add_row_name(struct arrangement *arrangement, int row, const char *name)
{
    add_item(arrangement, (struct item){ITEM_NOTE, 0, row, name, ROLE_QUIET, .alignment = ALIGN_LEFT});
}

void add_zoom(struct arrangement *arrangement, int item, int column, int columns, int row)
{
    int enlarged =
        add_item(arrangement, (struct item){ITEM_NOTE, column, row, .id = "enlarged", .columns = columns});

    add_link(arrangement, (struct connector){item, enlarged, ROUTE_ZOOM, ROLE_CURRENT, .is_minor = true});
}

const struct step *latest_step(struct key_steps current)
{
    return current.shown > 0 ? &current.steps[current.shown - 1] : NULL;
}

bool is_finished(struct key_steps current)
{
    return current.verb != VERB_NONE && current.shown == current.count && !current.is_unfinished;
}

void conclude_filter_test(struct drawing *drawing, struct key_steps current)
{
    if (!current.answer && current.truth == TRUTH_MEMBER)
        drawing_conclude(drawing, ROLE_WRONG, _("\"No\", and wrong: a false negative."));
    else if (!current.answer)
        drawing_conclude(drawing, ROLE_STRONG, _("\"No\", and that is certain."));
    else if (current.truth == TRUTH_ABSENT)
        drawing_conclude(drawing, ROLE_WRONG, _("\"Maybe\", and wrong: a false positive."));
    else if (current.truth == TRUTH_MEMBER)
        drawing_conclude(drawing, ROLE_SET, _("\"Maybe\", and right: it was added."));
    else
        drawing_conclude(drawing, ROLE_STRONG,
                         _("\"Maybe\". Not all the keys are known, so that cannot be checked."));
}

static bool append_cell(struct cell_excerpt *excerpt, uint64_t cell, int most)
{
    if (excerpt->count == most)
        return false;
    excerpt->cells[excerpt->count++] = cell;
    return true;
}

/* Returns false if the cells within `reach` of the wanted ones, which are in order, are too many. */
static bool gather_neighbours(struct cell_excerpt *excerpt, uint64_t size, const uint64_t *wanted, size_t count,
                              uint64_t reach, int most)
{
    uint64_t next = 0;

    *excerpt = (struct cell_excerpt){0};
    for (size_t i = 0; i < count; i++) {
        uint64_t first = wanted[i] - MIN(wanted[i], reach), end = MIN(wanted[i] + reach + 1, size);

        if (first > next + 1) {
            if (!append_cell(excerpt, LEFT_OUT, most))
                return false;
            next = first;
        }
        for (; next < end; next++)
            if (!append_cell(excerpt, next, most))
                return false;
    }
    return next == size || append_cell(excerpt, LEFT_OUT, most);
}

struct cell_excerpt excerpt_cells(struct viewport viewport, uint64_t size, const uint64_t *wanted,
                                  size_t wanted_count, int most)
{
    struct viewport in_view = viewport_within(viewport, size);
    struct cell_excerpt excerpt = {.is_whole = in_view.span <= (uint64_t)most}, wider;
    uint64_t sorted[MOST_EXCERPT_CELLS];

    if (excerpt.is_whole) {
        for (uint64_t i = 0; i < in_view.span; i++)
            append_cell(&excerpt, in_view.first + i, most);
        return excerpt;
    }
    if (wanted_count == 0 || wanted_count > MOST_EXCERPT_CELLS || in_view.span < size)
        return excerpt;
    qsort(memcpy(sorted, wanted, wanted_count * sizeof *wanted), wanted_count, sizeof *wanted, compare_numbers);
    for (uint64_t reach = 0; gather_neighbours(&wider, size, sorted, wanted_count, reach, most); reach++)
        excerpt = wider;
    return excerpt;
}

struct cell_excerpt excerpt_for_steps(const struct view_state *view, uint64_t size, uint64_t per_cell, int most)
{
    struct key_steps current = playback_current(&view->playback);
    struct viewport viewport = {view->viewport.first / per_cell,
                                (view->viewport.span + per_cell - 1) / per_cell};
    size_t room = (size_t)(most - 1) / 2, end = MAX(current.shown, MIN(room, current.count)), count = 0;
    uint64_t wanted[MOST_EXCERPT_CELLS];

    for (size_t i = end - MIN(end, room); i < end && shows_single_keys(view); i++)
        wanted[count++] = current.steps[i].probe.cell / per_cell;
    return excerpt_cells(viewport, size, wanted, count, most);
}

int excerpt_find(const struct cell_excerpt *excerpt, uint64_t cell)
{
    for (int i = 0; i < excerpt->count; i++)
        if (excerpt->cells[i] == cell)
            return i;
    return -1;
}

int digits_of(uint64_t number)
{
    return (int)strlen(SHOW_INDEX(number));
}
