#include "app/kinds/minhash/lanes.h"

#include "app/kinds/minhash/comparison.h"
#include "core/similarity/minhash.h"
#include "views/kinds/lanes.h"

enum { USUAL_BITS = 256 };

static size_t lane_count(const struct pane *pane)
{
    return (pane->vector_bits > 0 ? pane->vector_bits : USUAL_BITS) / LANE_BITS;
}

static size_t slot_in_view(const struct pane *pane)
{
    return pane->viewport.first < object_width(pane->object) ? (size_t)pane->viewport.first : 0;
}

static size_t first_slot_of_trip_in_view(const struct pane *pane)
{
    return slot_in_view(pane) / lane_count(pane) * lane_count(pane);
}

static bool is_affine(const struct pane *pane)
{
    const struct minhash *minhash = object_state(pane->object);

    return minhash->family == MINHASH_AFFINE;
}

static bool can_show(const struct pane *pane)
{
    const struct document *document = pane_pair(pane).second;

    return is_affine(pane) && document != NULL && document->unit_count > 0;
}

static void explain_what_is_missing(const struct pane *pane, struct report *report)
{
    struct panel *panel = report_panel(report, "code", BELOW, 1, _("The SVE loop"));

    if (is_affine(pane))
        panel_invite(panel, _("It needs a document with some text."),
                     (const char *[]){N_("add \"the cat sat on the mat\""), "show lanes", NULL});
    else
        panel_invite(panel, _("It computes a*h + b mod 2^64, and this object ranks elements in another way."),
                     (const char *[]){"set coef=random", "show lanes", NULL});
}

/* The shingle is the one that wins the slot in view, so that the picture shows a minimum being lowered. */
static void run_loop(const struct pane *pane, const struct side *side, struct lanes_picture *picture)
{
    const struct minhash *minhash = object_state(pane->object);
    const struct shingles *shingles = &side->shingles;
    g_autofree uint64_t *signature = g_new(uint64_t, minhash->k);
    size_t winner = 0;

    minhash_find_winners(minhash, side->signature, shingles->items, shingles->count, slot_in_view(pane), 1,
                         &winner);
    picture->element = shingles->items[winner];
    minhash_clear(minhash, signature);
    for (size_t i = 0, from = 0; i <= shingles->count; i++) {
        if (i == shingles->count || key_equals(shingles->items[i], picture->element)) {
            for (; from < i && !should_stop(); from += KEY_BATCH)
                minhash_add(minhash, signature, shingles->items + from, MIN(i - from, KEY_BATCH));
            from = i + 1;
        }
    }
    lanes_run_trip(minhash, signature, hash_key(minhash->hasher, picture->element), picture->first,
                   picture->width, picture->lanes);
}

bool lanes_draw(const struct pane *pane, struct report *report, struct error *error)
{
    if (!can_show(pane)) {
        explain_what_is_missing(pane, report);
        return true;
    }

    const struct document *document = pane_pair(pane).second;
    struct key_steps current = pane_current_key(pane);
    struct lanes_picture picture = {
        .document = document->name, .k = (size_t)object_width(pane->object), .width = lane_count(pane)};
    struct side side = {0};

    if (current.count == 0) {
        picture.first = first_slot_of_trip_in_view(pane);
        picture.done = INSTRUCTIONS;
    } else if (current.shown > 0) {
        picture.first = (size_t)current.steps[current.shown - 1].probe.cell;
        picture.done = current.steps[current.shown - 1].probe.index + 1;
    }
    if (!side_open(&side, pane->object, document, error)) {
        side_close(&side);
        return false;
    }
    run_loop(pane, &side, &picture);
    view_lanes(report, &picture);
    side_close(&side);
    return true;
}

void lanes_walk_through(struct pane *pane)
{
    if (!can_show(pane))
        return;

    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(struct step));
    size_t width = lane_count(pane), k = (size_t)object_width(pane->object);
    size_t in_view = first_slot_of_trip_in_view(pane), shown = 0;

    for (size_t first = 0; first < k; first += width) {
        bool is_detailed = first == 0 || first == in_view || first + width >= k;

        if (first == in_view)
            shown = steps->len;
        for (unsigned each = is_detailed ? DO_WHILELT : DO_STORE; each < INSTRUCTIONS; each++)
            g_array_append_vals(steps, &(struct step){ACTION_WRITE, {each, .cell = first}}, 1);
    }
    operation_trace_append(pane_begin_walkthrough(pane), key_of(pane_pair(pane).second->name),
                           (struct key_trace){0}, &g_array_index(steps, struct step, 0), steps->len);
    pane_go_to_step(pane, shown);
}

const char *lanes_describe_step(const struct pane *pane, const struct step *step, struct report *report)
{
    uint64_t end = MIN(step->probe.cell + lane_count(pane), object_width(pane->object));

    return report_format(report, _("%s, for slots %s to %s"), INSTRUCTION_NAMES[step->probe.index],
                         SHOW_INDEX(step->probe.cell), SHOW_INDEX(end - 1));
}
