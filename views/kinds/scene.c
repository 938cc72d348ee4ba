#include "views/kinds/scene.h"

#include <inttypes.h>
#include <math.h>

/* Finer than the dots of any map, and still quick to count. */
enum { MOST_GRID_VALUES = 1 << 16 };
enum { STACK_COLUMNS = 32 };

static const struct step *step_at(const struct story *story, size_t i)
{
    return &g_array_index(story->steps, struct step, i);
}

struct moment story_moment(const struct story *story)
{
    if (story->episodes->len == 0)
        return (struct moment){.verb = VERB_NONE};

    const struct episode *episode = &g_array_index(story->episodes, struct episode, story->episodes->len - 1);
    struct key key = {0};

    while (episode > &g_array_index(story->episodes, struct episode, 0) && episode->first_step >= story->shown)
        episode--;
    key.bytes = g_bytes_get_data(episode->key, &key.length);
    return (struct moment){
        .verb = story->verb,
        .key = key.length > 0 ? key : key_of(""),
        .truth = episode->truth,
        .answer = episode->answer,
        .steps = episode->step_count > 0 ? step_at(story, episode->first_step) : NULL,
        .shown = MIN(story->shown - episode->first_step, episode->step_count),
        .count = episode->step_count,
    };
}

static uint64_t sum_bits(const void *bitmap, uint64_t from, uint64_t to)
{
    return bitmap_count(bitmap, from, to);
}

static uint64_t next_bit(const void *bitmap, uint64_t from)
{
    return bitmap_next(bitmap, from);
}

struct cells cells_of_bitmap(const struct bitmap *bitmap)
{
    G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN); /* so that bit i is bit i%8 of byte i/8 */
    return (struct cells){
        bitmap, bitmap->size, sum_bits, next_bit, {{(const char *)bitmap->words, bitmap_bytes(bitmap->size)}},
        true,   bitmap};
}

static uint64_t sum_counters(const void *counters, uint64_t from, uint64_t to)
{
    return counters_sum(counters, from, to);
}

static uint64_t next_counter(const void *counters, uint64_t from)
{
    return counters_next(counters, from);
}

struct cells cells_of_counters(const struct counters *counters)
{
    struct key bytes = {(const char *)counters->bytes, counters_bytes(counters->size, counters->width)};

    return (struct cells){counters, counters->size, sum_counters, next_counter, {bytes}, false};
}

static uint64_t count_in_use(const void *counters, uint64_t from, uint64_t to)
{
    uint64_t count = 0;

    if (counters_sum(counters, from, to) == 0)
        return 0;
    for (; from < to; from++)
        count += counters_get(counters, from) != 0;
    return count;
}

struct cells cells_of_slots(const struct counters *counters)
{
    struct cells cells = cells_of_counters(counters);

    cells.sum = count_in_use;
    cells.are_bits = true;
    return cells;
}

uint64_t story_cell_then(const struct story *story, uint64_t cell, uint64_t now)
{
    for (size_t i = story->shown; i < story->steps->len; i++)
        if (step_at(story, i)->action == ACTION_WRITE && step_at(story, i)->probe.cell == cell)
            return step_at(story, i)->before;
    return now;
}

struct viewport viewport_within(struct viewport viewport, uint64_t count)
{
    uint64_t first = viewport.first < count ? viewport.first : 0;

    return (struct viewport){first, viewport.span == 0 ? count - first : MIN(viewport.span, count - first)};
}

struct grid *panel_cells(struct panel *panel, enum grid_style style, struct cells cells,
                         struct viewport viewport, const struct story *story)
{
    struct viewport in_view = viewport_within(viewport, cells.count);
    uint64_t first = in_view.first, count = in_view.span, per_value = 1;

    while (count > per_value * MOST_GRID_VALUES)
        per_value *= 2;

    struct grid *grid = panel_grid(panel, style, first, count, per_value);

    grid->is_structure = true;

    for (size_t i = 0; i < grid->value_count; i++)
        grid->values[i] =
            (double)cells.sum(cells.owner, first + i * per_value, first + MIN((i + 1) * per_value, count));
    for (size_t i = story != NULL ? story->shown : 0; story != NULL && i < story->steps->len; i++) {
        const struct step *step = step_at(story, i);

        if (step->probe.cell - first < count)
            grid->values[(step->probe.cell - first) / per_value] -= (double)step->after - (double)step->before;
    }
    return grid;
}

void view_cells(struct report *report, struct cells cells, const struct scene *scene)
{
    struct panel *panel =
        report_panel(report, BELOW, 1, "%s, with %s", SHOW_TEXT(scene->name), COUNTED(scene->n, "key"));
    struct grid *grid =
        panel_cells(panel, cells.are_bits ? GRID_BITS : GRID_DIGITS, cells, scene->viewport, NULL);

    grid->noun = cells.are_bits ? "bit" : "cell";
    panel_extent(panel, grid, cells.count);
}

/* An empty row parts one fold from the next. */
size_t stack_cell(size_t layers, size_t layer, size_t offset)
{
    return (offset / STACK_COLUMNS * (layers + 1) + layer) * STACK_COLUMNS + offset % STACK_COLUMNS;
}

struct grid *panel_stack(struct panel *panel, enum grid_style style, const char *const *labels, size_t layers,
                         uint64_t first, size_t count)
{
    size_t rows = stack_cell(layers, layers - 1, count - 1) / STACK_COLUMNS + 1;
    struct grid *grid = panel_grid(panel, style, 0, rows * STACK_COLUMNS, 1);
    int digits = (int)strlen(SHOW_INDEX(first + count - 1));

    grid->columns = STACK_COLUMNS;
    grid->row_labels = report_allocate(panel->report, rows, sizeof(char *));
    for (size_t i = 0; i < grid->value_count; i++)
        grid->values[i] = NAN;
    for (size_t row = 0; row < rows; row++) {
        size_t layer = row % (layers + 1);

        grid->row_labels[row] =
            report_format(panel->report, "%*s  %s", digits,
                          layer == 0 ? SHOW_INDEX(first + row / (layers + 1) * STACK_COLUMNS) : "",
                          layer < layers ? labels[layer] : "");
    }
    return grid;
}

void panel_extent(struct panel *panel, const struct grid *grid, uint64_t size)
{
    if (grid->count < size)
        panel_corner(panel, "%ss %" PRIu64 " to %" PRIu64 " of %s", grid->noun, grid->first,
                     grid->first + grid->count - 1, SHOW_COUNT(size));
    else
        panel_corner(panel, "m = %s", COUNTED(size, grid->noun));
}

uint64_t story_cells_in_use(const struct story *story, uint64_t now)
{
    for (size_t i = story->shown; i < story->steps->len; i++)
        now += (step_at(story, i)->before != 0) - (step_at(story, i)->after != 0);
    return now;
}

void panel_announce(struct panel *panel, const struct scene *scene)
{
    static const char *const WORDS[][3] = {[VERB_ADD] = {"Add", "to", ""},
                                           [VERB_REMOVE] = {"Remove", "from", ""},
                                           [VERB_TEST] = {"Is", "in", "?"}};
    const struct story *story = scene->story;
    struct moment moment = story_moment(story);
    struct text *text = panel_text(panel);

    text->max_lines = 2;
    if (story->key_count > story->episodes->len)
        text_add(text, ROLE_TEXT, "Last of %s: ", COUNTED(story->key_count, "key"));
    else
        text_add(text, ROLE_TEXT, "%s ", WORDS[moment.verb][0]);
    text_add(text, ROLE_CURRENT, "%s", moment.key.length > 0 ? SHOW_KEY(moment.key) : "\"\"");
    if (story->key_count <= story->episodes->len)
        text_add(text, ROLE_TEXT, " %s %s%s", WORDS[moment.verb][1], SHOW_TEXT(scene->name),
                 WORDS[moment.verb][2]);
    if (story->steps->len > 1)
        panel_corner(panel, "step %zu/%u", story->shown, story->steps->len);
}

void panel_invite(struct panel *panel, const char *prose, const char *const *commands)
{
    text_add(panel_text(panel), ROLE_TEXT, "%s", prose);

    struct text *text = text_add(panel_text(panel), ROLE_QUIET, "Try");

    for (; *commands != NULL; commands++)
        text_add(text, ROLE_CURRENT, "\n  %s", *commands);
    text->max_lines = 4;
}
