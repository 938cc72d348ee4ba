#include "views/cells/render.h"

#include "views/cells/drawers.h"

enum { FRAME_WIDTH = 4, FRAME_HEIGHT = 2, MAX_WIDGETS = 16 };

static const struct drawer *const DRAWERS[] = {
    [WIDGET_TEXT] = &TEXT_DRAWER, [WIDGET_TABLE] = &TABLE_DRAWER,     [WIDGET_GRID] = &GRID_DRAWER,
    [WIDGET_PLOT] = &PLOT_DRAWER, [WIDGET_DIAGRAM] = &DIAGRAM_DRAWER,
};

static bool is_remark(const struct widget *widget)
{
    return widget->type == WIDGET_TEXT && ((const struct text *)widget->body)->optional;
}

static struct need panel_width(const struct panel *panel)
{
    int title = text_width(panel->title) + 4;
    struct need total = {MIN(title, 24), title, false};

    for (guint i = 0; i < panel->widgets->len; i++) {
        const struct widget *widget = panel->widgets->pdata[i];
        struct need need = DRAWERS[widget->type]->width(widget->body);

        total =
            (struct need){MAX(total.least, need.least), MAX(total.best, need.best), total.grows || need.grows};
    }
    return (struct need){total.least + FRAME_WIDTH, total.best + FRAME_WIDTH, total.grows};
}

static struct need widget_height(const struct widget *widget, int width)
{
    return DRAWERS[widget->type]->height(widget->body, MAX(width, 1));
}

/* At its best, a panel has a blank line between widgets. */
static struct need panel_height(const struct panel *panel, int width)
{
    struct need total = {FRAME_HEIGHT, FRAME_HEIGHT, false};

    for (guint i = 0; i < panel->widgets->len; i++) {
        struct need need = widget_height(panel->widgets->pdata[i], width - FRAME_WIDTH);

        total = (struct need){total.least + need.least, total.best + need.best + (i > 0 && !panel->is_tight),
                              total.grows || need.grows};
    }
    return total;
}

static void draw_frame(struct canvas *canvas, const struct panel *panel, struct box box, unsigned number)
{
    int right = box.x + box.width - 1, bottom = box.y + box.height - 1;
    g_autofree char *title =
        number > 0 ? g_strdup_printf(" %u %s ", number, panel->title) : g_strdup_printf(" %s ", panel->title);

    canvas_fill(canvas, (struct box){box.x, box.y, box.width, 1}, ROLE_QUIET, "─");
    canvas_fill(canvas, (struct box){box.x, bottom, box.width, 1}, ROLE_QUIET, "─");
    canvas_fill(canvas, (struct box){box.x, box.y, 1, box.height}, ROLE_QUIET, "│");
    canvas_fill(canvas, (struct box){right, box.y, 1, box.height}, ROLE_QUIET, "│");
    canvas_put(canvas, box.x, bottom, ROLE_QUIET, "└");
    canvas_put(canvas, right, bottom, ROLE_QUIET, "┘");
    canvas_put(canvas, box.x, box.y, ROLE_QUIET, "┌");
    canvas_put(canvas, right, box.y, ROLE_QUIET, "┐");

    int used = canvas_write(canvas, box.x + 2, box.y, box.width - 3, ROLE_STRONG, title);

    if (panel->corner != NULL) {
        g_autofree char *corner = g_strdup_printf(" %s ", panel->corner);

        if (used + text_width(corner) + 5 <= box.width)
            canvas_put_right(canvas, right - 1, box.y, ROLE_TEXT, corner);
        else if (text_width(corner) + 4 <= box.width)
            canvas_put_right(canvas, right - 1, bottom, ROLE_TEXT, corner);
    }
}

/* Room goes first to what each widget needs at its best, then to remarks, then to blank lines, then to growth.
 */
static void draw_widgets(struct canvas *canvas, const struct panel *panel, struct box box)
{
    struct need needs[MAX_WIDGETS] = {0};
    int heights[MAX_WIDGETS], spare = box.height, drawn = 0;
    guint count = MIN(panel->widgets->len, MAX_WIDGETS);

    for (guint i = 0; i < count; i++) {
        needs[i] = widget_height(panel->widgets->pdata[i], box.width);
        spare -= is_remark(panel->widgets->pdata[i]) ? 0 : needs[i].best;
    }
    for (guint i = 0; i < count; i++) {
        if (is_remark(panel->widgets->pdata[i])) {
            needs[i].least = needs[i].best = needs[i].best <= spare ? needs[i].best : 0;
            spare -= needs[i].best;
        }
        drawn += needs[i].best > 0;
    }

    int gaps = panel->is_tight ? 0 : CLAMP(spare, 0, MAX(drawn - 1, 0));

    layout_share(needs, count, box.height - gaps, heights);
    for (guint i = 0; i < count; i++) {
        const struct widget *widget = panel->widgets->pdata[i];
        bool takes_the_rest = --drawn <= 0 && widget->type == WIDGET_GRID;

        if (heights[i] == 0) {
            drawn += needs[i].best == 0;
            continue;
        }
        DRAWERS[widget->type]->draw(
            widget->body, canvas,
            (struct box){box.x, box.y, box.width, takes_the_rest ? box.height : heights[i]});
        heights[i] += gaps-- > 0;
        box.y += heights[i];
        box.height -= heights[i];
    }
}

struct canvas *render_cells(const struct report *report, int width, int height, struct look look)
{
    static const struct ruler RULER = {panel_width, panel_height};
    g_autoptr(GArray) placed = layout_panels(report, width, height, &RULER);
    struct box last =
        placed->len > 0 ? g_array_index(placed, struct placed_panel, placed->len - 1).box : (struct box){0};
    struct canvas *canvas = canvas_new(width, height > 0 ? height : last.y + last.height, look);
    unsigned number = 0;

    for (guint i = 0; i < placed->len; i++) {
        struct placed_panel panel = g_array_index(placed, struct placed_panel, i);
        struct box box = panel.box;

        if (box.width <= FRAME_WIDTH || box.height <= FRAME_HEIGHT)
            continue;
        draw_frame(canvas, panel.panel, box, panel.panel->numbered ? ++number : 0);
        draw_widgets(canvas, panel.panel,
                     (struct box){box.x + 2, box.y + 1, box.width - FRAME_WIDTH, box.height - FRAME_HEIGHT});
    }
    return canvas;
}
