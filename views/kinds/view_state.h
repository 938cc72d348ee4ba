/* What the application tells a view about an object, and the panels that every kind makes of it. */
#pragma once

#include "views/kinds/cells.h"
#include "views/kinds/playback.h"
#include "views/report/widgets.h"

struct view_state {
    const char *name;
    const char *chosen; /* the name of a view; NULL for the usual one */
    struct viewport viewport;
    struct playback playback;
    uint64_t n;
    bool is_after_change; /* `set` was the last thing done, and the picture is about that */
    bool n_is_estimated;
};

/* Adds a grid of the cells in view. If `playback` is not NULL, they are drawn as they were at the step that it
 * shows. */
struct grid *panel_cells(struct panel *panel, enum grid_style style, struct cells cells,
                         struct viewport viewport, const struct playback *playback);

/* A picture of only the cells in view. */
void view_cells(struct report *report, struct cells cells, const struct view_state *view);

/* Adds a grid of `layers` rows, one above the other, for the `count` cells from `first`. Long rows continue
 * below, all layers together. The caller fills in the values, at the indices that stack_cell gives. */
struct grid *panel_stack(struct panel *panel, enum grid_style style, const char *const *labels, size_t layers,
                         uint64_t first, size_t count);
size_t stack_cell(size_t layers, size_t layer, size_t offset);

/* Writes "m = 128 bits" in the panel's corner, or else the range of cells that is in view. */
void panel_cell_range(struct panel *panel, enum cell_unit unit, struct viewport viewport, uint64_t size);

/* The same, for the unit with this id. */
void panel_extent(struct panel *panel, const char *unit_id, struct viewport viewport, uint64_t size);

/* Adds a line of prose, and then commands to try. `commands` ends with NULL. */
void panel_invite(struct panel *panel, const char *prose, const char *const *commands);
