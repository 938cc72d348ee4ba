/* Fits a report's panels to a screen, in whatever units the renderer measures. */
#pragma once

#include "views/report/widgets.h"

struct box {
    int x, y, width, height;
};

/* Below `least` a thing cannot be drawn; at `best` it is complete; if it `grows`, more is better still. */
struct need {
    int least, best;
    bool grows;
};

/* What two things need if they share the same room; and if the second comes after the first. */
struct need need_either(struct need first, struct need second);
struct need need_both(struct need first, struct need second);

struct ruler {
    struct need (*width)(void *context, const struct panel *panel);
    struct need (*height)(void *context, const struct panel *panel, int width);
    void *context;
};

struct placed_panel {
    const struct panel *panel;
    struct box box;
};

/* Returns an array of struct placed_panel in reading order. With a height, panels that do not fit are dropped,
 * the highest rank first. With height 0 the page is as long as it needs to be, and nothing is dropped. */
GArray *layout_panels(const struct report *report, int width, int height, const struct ruler *ruler);
int layout_page_height(const GArray *placed);

/* Shares `room` among n needs: first the least, then towards the best, then among those that grow. */
void layout_share(const struct need *needs, size_t n, int room, int *sizes);

/* Shares a panel's height among its widgets, given their needs: first what each needs at its best, then
 * remarks, then gaps of up to `gap` between them, then growth. Returns the room set aside for all the gaps. */
int layout_widgets(const struct panel *panel, struct need *needs, int room, int gap, int *heights);

struct rows_in_view {
    int top, shown, all;
};

/* The rows of a diagram that go on `lines` lines. If they are not all, a line is left for saying so. */
struct rows_in_view layout_diagram(const struct diagram *diagram, int lines);
