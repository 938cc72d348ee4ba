/* What the application tells a view about an object, beside the structure itself. */
#pragma once

#include "core/bitmap.h"
#include "core/counters.h"
#include "views/report/widgets.h"

enum verb { VERB_NONE, VERB_ADD, VERB_REMOVE, VERB_TEST, VERB_COMBINE };

/* What the exact set knows, and the structure does not. */
enum truth { TRUTH_UNKNOWN, TRUTH_MEMBER, TRUTH_ABSENT };

/* One key's part in an operation. */
struct episode {
    GBytes *key;
    enum truth truth; /* before the operation */
    bool answer;      /* of a test */
    size_t first_step, step_count;
};

/* The last operation, step by step. Of a bulk operation, only the last key is told. */
struct story {
    enum verb verb;
    GArray *episodes, *steps;
    size_t shown; /* steps */
    uint64_t key_count;
    GArray *setters; /* after `why`, a struct setters for each step; else NULL */
};

/* The point that a story has reached. With no story, `verb` is VERB_NONE. */
struct moment {
    enum verb verb;
    struct key key;
    enum truth truth;
    bool answer;
    const struct step *steps; /* this key's */
    size_t shown, count;
};

struct moment story_moment(const struct story *story);

/* A structure as a row of numbered cells. */
struct cells {
    const void *owner;
    uint64_t count;
    uint64_t (*sum)(const void *owner, uint64_t from, uint64_t to);
    uint64_t (*next)(const void *owner, uint64_t from); /* the first that is not zero; `count` if none */
    struct key arrays[2];                               /* as they lie in memory; most structures have one */
    bool are_bits;
    const struct bitmap *bitmap; /* if that is all that the cells are */
};

struct cells cells_of_bitmap(const struct bitmap *bitmap);
struct cells cells_of_counters(const struct counters *counters);

/* Each counter as one bit: whether it is in use. */
struct cells cells_of_slots(const struct counters *counters);

/* The cells in view. A span of 0 is all of them. */
struct viewport {
    uint64_t first, span;
};

/* The same, with its true span among `count` cells. */
struct viewport viewport_within(struct viewport viewport, uint64_t count);

struct scene {
    const char *name;
    const char *view; /* NULL for the usual one */
    struct viewport viewport;
    const struct story *story;
    uint64_t n;
};

/* A grid of the cells in view. If `story` is given, they are as they were at its moment. */
struct grid *panel_cells(struct panel *panel, enum grid_style style, struct cells cells,
                         struct viewport viewport, const struct story *story);

/* Nothing but the cells in view. */
void view_cells(struct report *report, struct cells cells, const struct scene *scene);

/* `layers` rows of cells, one above the other, for the `count` cells from `first`; a long stack folds. The view
 * fills it in, at stack_cell. */
struct grid *panel_stack(struct panel *panel, enum grid_style style, const char *const *labels, size_t layers,
                         uint64_t first, size_t count);
size_t stack_cell(size_t layers, size_t layer, size_t offset);

/* "m = 128 bits", or which of them are in view. */
void panel_extent(struct panel *panel, const struct grid *grid, uint64_t size);

/* The cells that are not zero at the story's moment, given how many there are now. */
uint64_t story_cells_in_use(const struct story *story, uint64_t now);

/* What a cell that now holds `now` held at the story's moment. */
uint64_t story_cell_then(const struct story *story, uint64_t cell, uint64_t now);

/* "Add 太原 to cities", with the key standing out; and "step 2/3" in the corner. */
void panel_announce(struct panel *panel, const struct scene *scene);

/* A line of prose, then commands to type. `commands` ends with NULL. */
void panel_invite(struct panel *panel, const char *prose, const char *const *commands);
