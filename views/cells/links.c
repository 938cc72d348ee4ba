#include "views/cells/links.h"

struct ends {
    const struct item *from, *to;
    struct box start, end;
};

static struct ends ends_of(const struct cell_placing *placing, const struct connector *link)
{
    const struct item *from = item_at(placing->arrangement, link->from),
                      *to = item_at(placing->arrangement, link->to);

    return (struct ends){from, to, cell_placing_box(placing, from), cell_placing_box(placing, to)};
}

static bool is_shown(const struct cell_placing *placing, struct ends ends)
{
    return !item_is_dropped(placing->arrangement, ends.from, &placing->ruler) &&
           !item_is_dropped(placing->arrangement, ends.to, &placing->ruler);
}

static int middle_x(struct box box)
{
    return box.x + (box.width - 1) / 2;
}

static int middle_y(struct box box)
{
    return box.y + (box.height - 1) / 2;
}

/* Links from different items take the rows of a gap in turn, so that they can be told apart. */
static int choose_lane(const struct cell_placing *placing, guint index, struct lanes lanes)
{
    const struct connector *link = link_at(placing->arrangement, index);
    int row = item_at(placing->arrangement, link->from)->row, earlier = 0;

    for (guint i = 0; i < index; i++) {
        const struct connector *other = link_at(placing->arrangement, i);

        earlier += other->route == link->route && other->from != link->from &&
                   item_at(placing->arrangement, other->from)->row == row;
    }
    return lanes.first + earlier % MAX(lanes.last - lanes.first, 1);
}

static void wire_down(struct wires *wires, const struct cell_placing *placing, guint index, struct ends ends,
                      enum role role)
{
    struct lanes first = cell_placing_lanes(placing, DOWNWARDS, ends.from->row + ends.from->rows);
    struct lanes last = cell_placing_lanes(placing, DOWNWARDS, ends.to->row - 1);
    int x = middle_x(ends.start), lane = choose_lane(placing, index, first), target = middle_x(ends.end);
    int column = first.last + 1 >= last.first ? target : ends.end.x - 1;

    wires_join(wires, x, first.first - 1, x, lane, role);
    wires_join(wires, x, lane, column, lane, role);
    wires_join(wires, column, lane, column, last.last, role);
    wires_join(wires, column, last.last, target, last.last, role);
}

static void wire_across(struct wires *wires, const struct cell_placing *placing, struct ends ends,
                        enum role role)
{
    struct lanes lanes = cell_placing_lanes(placing, ACROSS, ends.to->column - 1);
    int turn = (lanes.first + lanes.last) / 2;

    wires_join(wires, ends.start.x + ends.start.width, middle_y(ends.start), turn, middle_y(ends.start), role);
    wires_join(wires, turn, middle_y(ends.start), turn, middle_y(ends.end), role);
    wires_join(wires, turn, middle_y(ends.end), lanes.last, middle_y(ends.end), role);
}

static void wire_over(struct wires *wires, const struct cell_placing *placing, struct ends ends, enum role role)
{
    struct lanes beside = cell_placing_lanes(placing, ACROSS, ends.from->column + ends.from->columns);
    struct lanes above = cell_placing_lanes(placing, DOWNWARDS, ends.to->row - 1);
    int turn = (beside.first + beside.last) / 2, target = middle_x(ends.end);

    wires_join(wires, ends.start.x + ends.start.width, middle_y(ends.start), turn, middle_y(ends.start), role);
    wires_join(wires, turn, middle_y(ends.start), turn, above.first, role);
    wires_join(wires, turn, above.first, target, above.first, role);
    wires_join(wires, target, above.first, target, above.last, role);
}

/* An arc leaves just beside the place where one arrives, so that a walk reads as separate hops. */
static void wire_arc(struct wires *wires, const struct cell_placing *placing, const struct connector *link,
                     struct ends ends)
{
    bool is_above = link->route == ROUTE_HOP;
    struct lanes lanes = cell_placing_lanes(placing, DOWNWARDS,
                                            is_above ? ends.from->row - 1 : ends.from->row + ends.from->rows);
    int near = is_above ? lanes.last : lanes.first,
        far = is_above ? MAX(lanes.last - 1, lanes.first) : MIN(lanes.first + 1, lanes.last);
    int x = middle_x(ends.start), target = middle_x(ends.end);

    if (ends.start.width >= 3)
        x += target > x ? 1 : -1;
    wires_join(wires, x, is_above ? near + 1 : near - 1, x, far, link->role);
    if (placing->arrangement->is_circular &&
        target < x) { /* It goes on past the end, and comes in at the start. */
        wires_join(wires, x, far,
                   cell_placing_lanes(placing, ACROSS, (int)placing->arrangement->columns->len - 1).last, far,
                   link->role);
        x = cell_placing_lanes(placing, ACROSS, 0).first;
    }
    wires_join(wires, x, far, target, far, link->role);
    wires_join(wires, target, far, target, near, link->role);
}

void wire_links(struct wires *wires, const struct cell_placing *placing)
{
    for (guint i = 0; i < placing->arrangement->links->len; i++) {
        const struct connector *link = link_at(placing->arrangement, i);
        struct ends ends = ends_of(placing, link);

        if (link->is_minor || !is_shown(placing, ends))
            continue;
        if (link->route == ROUTE_DOWN)
            wire_down(wires, placing, i, ends, link->role);
        else if (link->route == ROUTE_ACROSS)
            wire_across(wires, placing, ends, link->role);
        else if (link->route == ROUTE_OVER)
            wire_over(wires, placing, ends, link->role);
        else
            wire_arc(wires, placing, link, ends);
    }
}

void draw_arrowheads(struct canvas *canvas, const struct cell_placing *placing)
{
    for (guint i = 0; i < placing->arrangement->links->len; i++) {
        const struct connector *link = link_at(placing->arrangement, i);
        struct ends ends = ends_of(placing, link);

        if (link->is_minor || !is_shown(placing, ends))
            continue;
        if (link->route == ROUTE_ACROSS)
            canvas_put(canvas, cell_placing_lanes(placing, ACROSS, ends.to->column - 1).last,
                       middle_y(ends.end), link->role, "→");
        else if (link->route == ROUTE_DIP)
            canvas_put(canvas, middle_x(ends.end),
                       cell_placing_lanes(placing, DOWNWARDS, ends.from->row + ends.from->rows).first,
                       link->role, "↑");
        else
            canvas_put(canvas, middle_x(ends.end),
                       cell_placing_lanes(placing, DOWNWARDS, ends.to->row - 1).last, link->role, "↓");
    }
}
