/* Fits a report's panels to a screen, in whatever units the renderer measures. */
#pragma once

#include "views/report/report.h"

struct box {
    int x, y, width, height;
};

/* Below `least` a thing cannot be drawn; at `best` it is complete; if it `grows`, more is better still. */
struct need {
    int least, best;
    bool grows;
};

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

/* Shares `room` among n needs: first the least, then towards the best, then among those that grow. */
void layout_share(const struct need *needs, size_t n, int room, int *sizes);

enum { MAX_WIDGETS = 16 };

/* Shares a panel's height among its widgets, given their needs: first what each needs at its best, then
 * remarks, then gaps of up to `gap` between them, then growth. Returns the room set aside for all the gaps. */
int layout_widgets(const struct panel *panel, struct need *needs, int room, int gap, int *heights);
