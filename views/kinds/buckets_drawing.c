#include "views/kinds/buckets_drawing.h"

/* Once a bin has more balls than this, all the bins are drawn as bars. */
enum { MOST_BALLS = 8, LEAST_HEIGHT = 5, NARROW_FROM = 25 };

struct plan {
    const struct buckets *buckets;
    const struct view_state *view;
    struct key_steps current;
    struct cell_excerpt bins;
    struct arrangement *arrangement;
    int key, top_row, height;
};

static bool is_probed(const struct plan *plan, uint64_t bin)
{
    for (size_t i = 0; i < plan->current.shown; i++)
        if (plan->current.steps[i].probe.cell == bin)
            return true;
    return false;
}

static void add_balls(struct plan *plan, int column, uint64_t bin, uint64_t load)
{
    const struct step *step = latest_step(plan->current);
    bool has_new_ball = step != NULL && step->action == ACTION_WRITE && step->probe.cell == bin;

    for (int ball = 0; ball < (int)load; ball++) {
        bool is_new = has_new_ball && ball + 1 == (int)load;

        add_item(plan->arrangement, (struct item){ITEM_BALL, column, plan->top_row + plan->height - 1 - ball,
                                                  "", is_new ? ROLE_CURRENT : ROLE_SET,
                                                  shown_format("ball %d in %s", ball, SHOW_INDEX(bin)).text,
                                                  .origin = is_new ? "key" : NULL});
    }
}

/* Narrow bins have no room for all their numbers. */
static void add_number(struct plan *plan, int column, uint64_t bin)
{
    const struct step *step = latest_step(plan->current);
    bool is_current = step != NULL && step->probe.cell == bin, is_narrow = plan->bins.count >= NARROW_FROM;
    int span = is_narrow ? (digits_of(bin) + 1) | 1 : 1,
        current = step != NULL ? excerpt_find(&plan->bins, step->probe.cell) : -MOST_EXCERPT_CELLS;

    if (!is_narrow || is_current || (bin % 8 == 0 && span <= 7 && abs(column - current) > span + 1))
        add_item(plan->arrangement,
                 (struct item){ITEM_NOTE, CLAMP(column - span / 2, 0, plan->bins.count - span),
                               plan->top_row + plan->height, SHOW_INDEX(bin),
                               is_current ? ROLE_CURRENT : ROLE_QUIET,
                               shown_format("number %s", SHOW_INDEX(bin)).text, span,
                               .alignment = is_narrow && column == 0 ? ALIGN_LEFT : ALIGN_CENTRE});
}

static void add_bin(struct plan *plan, int column)
{
    const struct step *step = latest_step(plan->current);
    uint64_t bin = plan->bins.cells[column];

    if (bin == LEFT_OUT) {
        add_item(plan->arrangement,
                 (struct item){ITEM_NOTE, column, plan->top_row + plan->height - 1, "…", ROLE_QUIET});
        return;
    }

    uint64_t load = playback_cell_value(&plan->view->playback, bin, counters_get(&plan->buckets->loads, bin));
    bool has_balls = plan->buckets->max_load <= MOST_BALLS;
    int item = add_item(plan->arrangement,
                        (struct item){ITEM_BAR, column, plan->top_row, "", has_balls ? ROLE_QUIET : ROLE_SET,
                                      shown_format("bin %s", SHOW_INDEX(bin)).text, .rows = plan->height,
                                      .amount = has_balls ? 0 : (double)load / (double)plan->buckets->max_load,
                                      .is_marked = step != NULL && step->probe.cell == bin,
                                      .subject = subject_cell(bin)});

    if (has_balls)
        add_balls(plan, column, bin, load);
    add_number(plan, column, bin);
    if (is_probed(plan, bin))
        add_link(plan->arrangement,
                 (struct connector){plan->key, item, ROUTE_DOWN,
                                    step != NULL && step->probe.cell == bin ? ROLE_CURRENT : ROLE_QUIET,
                                    step != NULL && step->action == ACTION_READ ? KEY_LABEL(plan->current.key)
                                                                                : NULL});
}

static void arrange(struct drawing *drawing, struct plan *plan)
{
    struct arrangement *arrangement = plan->arrangement = drawing_arrange(drawing);

    plan->height = (int)CLAMP(plan->buckets->max_load, LEAST_HEIGHT, MOST_BALLS);
    add_columns(arrangement, plan->bins.count, plan->bins.count >= NARROW_FROM ? TRACK_THIN : TRACK_BOX,
                MAX(digits_of(plan->buckets->hashing.m - 1), 2));
    if (shows_single_keys(plan->view)) {
        plan->key = add_item(arrangement, key_item(drawing->report, plan->current, 0, plan->bins.count,
                                                   add_optional_row(arrangement, TRACK_BOX, 1)));
        add_optional_row(arrangement, TRACK_GAP, 3);
    }
    plan->top_row = add_rows(arrangement, plan->height, TRACK_THIN, 1);
    add_rows(arrangement, 1, TRACK_NOTE, 1);
    for (int column = 0; column < plan->bins.count; column++)
        add_bin(plan, column);
}

static void conclude(struct drawing *drawing, struct key_steps current)
{
    const struct step *step = latest_step(current);

    if (current.verb == VERB_TEST)
        drawing_conclude(drawing, ROLE_STRONG,
                         current.answer ? _("Keys are there, so a table would now compare them.")
                                        : _("Nothing is there, so the answer is \"no\"."));
    else if (step->before == 0)
        drawing_conclude(drawing, ROLE_SET, _("It is the only key there."));
    else
        drawing_conclude(drawing, ROLE_STRONG, _("A collision: it joins %s."),
                         COUNTED(step->before, "%s other key", "%s other keys"));
}

static void explain(struct drawing *drawing, const struct plan *plan)
{
    const struct buckets *buckets = plan->buckets;
    const struct step *step = latest_step(plan->current);
    struct shown key = key_label(plan->current.key);

    if (plan->current.verb == VERB_NONE)
        drawing_say(drawing, _("%s in %s; the fullest has %s"), COUNTED(buckets->n, "%s key", "%s keys"),
                    unit_show_count(UNIT_BUCKET, buckets->hashing.m).text, SHOW_COUNT(buckets->max_load));
    else if (step == NULL)
        drawing_say(drawing,
                    buckets->hashing.k == 1 ? _("The hash of %s, mod m, will choose its bucket")
                                            : _("%s will take the emptiest of its choices"),
                    key.text);
    else if (step->action == ACTION_READ)
        drawing_say(drawing, _("%s sends %s to bucket %s, which has %s"), hash_label(step->probe.index).text,
                    key.text, SHOW_INDEX(step->probe.cell), COUNTED(step->before, "%s key", "%s keys"));
    else
        drawing_say(drawing,
                    buckets->hashing.k == 1 ? _("%s hashes to bucket %s")
                                            : _("%s takes the emptiest of its choices, bucket %s"),
                    key.text, SHOW_INDEX(step->probe.cell));
    if (is_finished(plan->current) && step != NULL)
        conclude(drawing, plan->current);
    if (buckets->n == 0 && plan->current.verb == VERB_NONE)
        drawing_suggest(drawing, N_("add apple pear fig"));
    else if (buckets->max_load <= MOST_BALLS)
        drawing_remark(drawing, _("Each ball is a key. A good hash throws them as if at random."));
}

void draw_buckets(struct drawing *drawing, const struct buckets *buckets, const struct view_state *view)
{
    static const int SIZES[] = {MOST_EXCERPT_CELLS, 13, 7};
    struct plan plan = {buckets, view, playback_current(&view->playback)};

    if (!shows_single_keys(view))
        plan.current = (struct key_steps){VERB_NONE};
    explain(drawing, &plan);
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++) {
        plan.bins = excerpt_for_steps(view, buckets->hashing.m, 1, SIZES[i]);
        if (plan.bins.count > 0 && plan.bins.is_whole == (i == 0))
            arrange(drawing, &plan);
    }
}
