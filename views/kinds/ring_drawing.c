#include "views/kinds/ring_drawing.h"

enum { ROW_NODES, ROW_ARCS, ROW_WALK, ROW_KEYS, ROW_MOVED, ROW_NAME };
enum { KEYS_DRAWN = 60 };

struct plan {
    const struct ring_picture *picture;
    const struct ring *ring;
    struct key_steps current;
    struct arrangement *arrangement;
    int sectors, label_span;
    int ends[MOST_POINTS_DRAWN]; /* the last sector of each point's arc */
    int node_items[MOST_POINTS_DRAWN];
};

static int sector_of(const struct plan *plan, uint64_t position)
{
    return (int)((position >> 32) * (uint64_t)plan->sectors >> 32);
}

/* Points that are too close for their labels are pushed apart. Their order stays, and so does each key's arc.
 */
static void place_points(struct plan *plan)
{
    int count = (int)plan->ring->point_count, half = plan->label_span / 2;

    for (int i = 0; i < count; i++)
        plan->ends[i] = MAX(sector_of(plan, plan->ring->points[i].position),
                            i > 0 ? plan->ends[i - 1] + plan->label_span : half);
    for (int i = count - 1; i >= 0; i--)
        plan->ends[i] =
            MIN(plan->ends[i], i + 1 < count ? plan->ends[i + 1] - plan->label_span : plan->sectors - 1 - half);
}

static void add_arc(struct plan *plan, int point, int first, int last, const char *name)
{
    if (last >= first)
        add_item(plan->arrangement,
                 (struct item){ITEM_RULE, first, ROW_ARCS, .role = point % 2 == 0 ? ROLE_SET : ROLE_TEXT,
                               .id = name, .columns = last - first + 1,
                               .tint = (unsigned)plan->ring->points[point].node + 1});
}

static void add_nodes(struct plan *plan)
{
    const struct step *step = latest_step(plan->current);
    int count = (int)plan->ring->point_count;

    for (int i = 0; i < count; i++) {
        struct ring_point point = plan->ring->points[i];
        struct shown position = value_show(value_index(point.position));

        add_arc(plan, i, i > 0 ? plan->ends[i - 1] + 1 : 0, plan->ends[i],
                shown_format("arc to %s", position.text).text);
        plan->node_items[i] = add_item(
            plan->arrangement,
            (struct item){ITEM_CELL, plan->ends[i] - plan->label_span / 2, ROW_NODES, SHOW_INDEX(point.node),
                          ROLE_SET, shown_format("point %s", position.text).text, plan->label_span, .amount = 1,
                          .tint = (unsigned)point.node + 1,
                          .is_marked = step != NULL && step->probe.cell == point.node,
                          .subject = subject_cell(point.node)});
    }
    add_arc(plan, 0, plan->ends[count - 1] + 1, plan->sectors - 1, "arc past the top");
}

/* Returns the sector for a key, and gives the point whose arc it is on. */
static int place_key(const struct plan *plan, uint64_t position, int *point)
{
    int count = (int)plan->ring->point_count, next = 0;

    while (next < count && plan->ring->points[next].position < position)
        next++;
    *point = next < count ? next : 0;

    int first = next > 0 ? plan->ends[next - 1] + 1 : 0,
        last = next < count ? plan->ends[next] : plan->sectors - 1;

    return CLAMP(sector_of(plan, position), MIN(first, last), last);
}

static bool is_clear(const struct plan *plan, const bool *taken, int sector)
{
    int reach = plan->label_span / 2;

    for (int i = sector - reach; i <= sector + reach; i++)
        if (taken[(i + plan->sectors) % plan->sectors])
            return false;
    return true;
}

/* A dot that would cover another moves a little way along its arc, if there is room. */
static int find_room(const struct plan *plan, bool *taken, int sector)
{
    int next = 0, count = (int)plan->ring->point_count;

    while (next < count && plan->ends[next] < sector)
        next++;

    int first = next > 0 ? plan->ends[next - 1] + 1 : 0,
        last = next < count ? plan->ends[next] : plan->sectors - 1;

    for (int i = 0; i <= 4 * plan->label_span; i++) {
        int place = sector + (i % 2 == 0 ? i / 2 : -(i + 1) / 2);

        if (place >= first && place <= last && is_clear(plan, taken, place)) {
            taken[place] = true;
            return place;
        }
    }
    return sector;
}

/* The keys of the operation that the playback has not reached yet are left out. */
static bool is_still_to_come(const struct plan *plan, struct key key)
{
    const struct playback *playback = &plan->picture->view.playback;

    for (guint i = 0; playback->trace->verb == VERB_ADD && i < playback->trace->keys->len; i++) {
        const struct key_trace *each = &g_array_index(playback->trace->keys, struct key_trace, i);
        g_autoptr(GBytes) bytes = g_bytes_new_static(key.bytes, key.length);

        if (each->first_step >= playback->shown && g_bytes_equal(each->key, bytes))
            return true;
    }
    return false;
}

static void add_keys(struct plan *plan)
{
    const struct migration *migration = plan->picture->migration;
    bool taken[2][MOST_TRACKS] = {{false}};

    for (size_t i = 0; i < MIN(plan->picture->key_count, KEYS_DRAWN); i++) {
        struct key key = plan->picture->keys[i];
        struct probe probe = ring_probe(plan->ring, key);
        bool has_moved = migration->has_happened && migration->has_moved[i];
        int point = 0, sector = place_key(plan, probe.hash, &point);

        if (!is_still_to_come(plan, key) &&
            (plan->current.verb == VERB_NONE || !key_equals(key, plan->current.key)))
            add_item(plan->arrangement,
                     (struct item){ITEM_BALL, find_room(plan, taken[has_moved], sector),
                                   has_moved ? ROW_MOVED : ROW_KEYS, "", has_moved ? ROLE_CURRENT : ROLE_SET,
                                   shown_format("key %s", SHOW_KEY(key)).text, .tint = (unsigned)probe.cell + 1,
                                   .is_marked = has_moved, .subject = subject_key(key)});
    }
}

static void add_current_key(struct plan *plan)
{
    struct key_steps current = plan->current;
    int point = 0, sector = place_key(plan, current.steps->probe.hash, &point);
    int span = MIN((text_chars(KEY_LABEL(current.key)) + 2) | 1, plan->sectors),
        first = CLAMP(sector - span / 2, 0, plan->sectors - span);
    struct item name = key_item(plan->arrangement->report, current, first, span, ROW_NAME);
    int ball = add_item(plan->arrangement,
                        (struct item){ITEM_BALL, sector, ROW_KEYS, "", ROLE_CURRENT,
                                      shown_format("key %s", SHOW_KEY(current.key)).text, .origin = "key"});

    name.id = report_format(plan->arrangement->report, "name of %s", SHOW_KEY(current.key));
    add_item(plan->arrangement, name);
    if (current.shown == 0 || sector == plan->ends[point])
        return;

    int end = add_item(plan->arrangement,
                       (struct item){ITEM_NOTE, plan->ends[point], ROW_KEYS, .id = "the end of the walk"});

    add_link(plan->arrangement, (struct connector){ball, end, ROUTE_HOP, ROLE_CURRENT, .is_late = true});
}

static void arrange(struct drawing *drawing, struct plan *plan, int sectors, int label_span)
{
    struct arrangement *arrangement = plan->arrangement = drawing_arrange(drawing);

    plan->sectors = sectors;
    plan->label_span = label_span;
    arrangement->is_circular = arrangement->is_dense = true;
    add_columns(arrangement, sectors, TRACK_THIN, 1);
    add_rows(arrangement, 1, TRACK_BOX, 1);
    add_rows(arrangement, 1, TRACK_THIN, 1);
    add_rows(arrangement, 1, TRACK_GAP, 1);
    add_rows(arrangement, 2, TRACK_THIN, 1);
    add_rows(arrangement, 1, TRACK_BOX, 1);
    place_points(plan);
    add_nodes(plan);
    add_keys(plan);
    if (plan->current.count > 0)
        add_current_key(plan);
}

static void explain(struct drawing *drawing, const struct plan *plan)
{
    const struct migration *migration = plan->picture->migration;
    const struct step *step = latest_step(plan->current);
    struct shown key = key_label(plan->current.key);

    drawing_remark(drawing, _("The numbers are nodes, and the dots are keys, in the colour of their node."));
    if (migration->has_happened) {
        drawing->explains_change = true;
        drawing_say(drawing, migration->has_grown
                                 ? _("A node that joins takes only the keys on the arc before it")
                                 : _("A node that leaves passes only its own keys to the next one"));
        drawing_conclude(drawing, ROLE_SET, _("%s of the keys moved. Hash mod N would move %s."),
                         SHOW_RATE(migration->on_ring), SHOW_RATE(migration->by_modulo));
        drawing_remark(drawing, _("The keys that moved are the ringed dots."));
    } else if (plan->current.verb == VERB_NONE) {
        drawing_say(drawing, _("A key belongs to the next node clockwise"));
    } else if (step == NULL) {
        drawing_say(drawing, _("The hash of %s is a place on the circle"), key.text);
    } else {
        drawing_say(drawing, _("From the place of %s, the next node clockwise is %s"), key.text,
                    SHOW_INDEX(step->probe.cell));
        drawing_conclude(drawing, ROLE_STRONG, _("Node %s has %s."), SHOW_INDEX(step->probe.cell),
                         COUNTED(step->after, "%s key", "%s keys"));
    }
    if (plan->ring->n == 0 && plan->current.verb == VERB_NONE)
        drawing_suggest(drawing, N_("add apple pear fig"));
    else if (plan->ring->n > KEYS_DRAWN && !migration->has_happened)
        drawing_remark(drawing, _("The numbered boxes are nodes, and the dots are the first %d keys."),
                       KEYS_DRAWN);
}

/* A terminal unrolls the circle, so it needs the coarser arrangements. */
void draw_ring(struct drawing *drawing, const struct ring_picture *picture)
{
    struct plan plan = {picture, picture->ring, playback_current(&picture->view.playback)};

    if (!shows_single_keys(&picture->view) || picture->migration->has_happened)
        plan.current = (struct key_steps){VERB_NONE};
    explain(drawing, &plan);
    arrange(drawing, &plan, 144, 7);
    arrange(drawing, &plan, 72, 3);
    if (picture->ring->point_count <= 10)
        arrange(drawing, &plan, 34, 3);
}
