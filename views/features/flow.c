#include "views/features/flow.h"

#include "views/report/drawing.h"

enum { MOST_IN_LANE = 8, MOST_IN_ALL = 9, LONGEST_KEY = 10 };
enum { INPUT_COLUMN, RULE_COLUMN = 2, LANE_COLUMN = 4, FIRST_KEY_COLUMN = 6 };

struct plan {
    const struct flow *flow;
    struct sample
        chosen[MOST_IN_ALL + MOST_COUNTED]; /* the samples that are drawn, with their keys shortened */
    size_t count, total; /* the first `count` are seen to arrive, and the rest have been counted */
    size_t shown;        /* those of them that have arrived */
    size_t counted;      /* the lanes that have been counted. The last of them is in memory now */
    bool is_final;
};

/* The number of bytes at the start that all the keys have in common. It does not end within a character. */
static size_t common_prefix(const struct plan *plan)
{
    const char *first = plan->chosen[0].key.text;
    size_t length = strlen(first);

    for (size_t i = 1; i < plan->total; i++)
        while (strncmp(first, plan->chosen[i].key.text, length) != 0)
            length--;
    while (length > 0 && (first[length] == '\0' || (first[length] & 0xc0) == 0x80))
        length--;
    return length;
}

/* Long keys such as URLs often start alike, so each is shown from where they begin to differ. */
static void shorten_keys(struct plan *plan)
{
    size_t skipped = common_prefix(plan);

    for (size_t i = 0; i < plan->total; i++) {
        struct shown *key = &plan->chosen[i].key;

        if (text_chars(key->text) <= LONGEST_KEY + 1)
            continue;
        if (skipped > 1)
            *key = shown_format("…%s", key->text + skipped);
        if (text_chars(key->text) <= LONGEST_KEY)
            continue;
        while (text_chars(key->text) >= LONGEST_KEY)
            *g_utf8_prev_char(key->text + strlen(key->text)) = '\0';
        g_strlcat(key->text, "…", sizeof key->text);
    }
}

/* A lone lane shows more of its keys. */
static void choose_samples(struct plan *plan)
{
    const struct flow *flow = plan->flow;
    size_t in_lane[MOST_LANES] = {0}, most = MIN(MOST_IN_ALL / flow->lane_count + 1, MOST_IN_LANE);

    for (size_t i = 0; i < flow->sample_count && plan->count < MOST_IN_ALL; i++) {
        size_t lane = flow->samples[i].lane;

        if (lane < flow->lane_count && in_lane[lane]++ < (lane == 0 && flow->lane_count > 3 ? 2 : most))
            plan->chosen[plan->count++] = flow->samples[i];
    }
    for (plan->total = plan->count; plan->total < plan->count + flow->counted_count; plan->total++)
        plan->chosen[plan->total] = flow->counted[plan->total - plan->count];
    shorten_keys(plan);
}

static const struct sample *sample_at(const struct plan *plan, size_t i)
{
    return &plan->chosen[i];
}

static const struct sample *moving_sample(const struct plan *plan)
{
    return plan->is_final || plan->shown == 0 || plan->counted > 0 ? NULL : sample_at(plan, plan->shown - 1);
}

static struct shown label_with_count(const struct sample *sample)
{
    return sample->count > 0 ? shown_format("%s ×%s", sample->key.text, SHOW_INDEX(sample->count))
                             : sample->key;
}

static const char *name_of_rule(enum flow_rule rule)
{
    static const char *const NAMES[] = {
        [FLOW_BY_HASH] = N_("hash"), [FLOW_BY_RANGE] = N_("range"), [FLOW_BY_FILTER] = N_("filter")};

    return _(NAMES[rule]);
}

static struct shown describe_total(const struct flow *flow, const struct lane *lane)
{
    struct shown keys = value_show_quantity(lane->keys, (struct noun)NOUN("%s key", "%s keys")),
                 answers = value_show_quantity(lane->answers, (struct noun)NOUN("%s answer", "%s answers"));

    if (!flow->has_answers)
        return keys;
    return flow->counted_count > 0 ? answers : shown_format(_("%s, %s"), keys.text, answers.text);
}

static int add_columns_for(struct arrangement *arrangement, const struct plan *plan, int per_lane)
{
    const struct flow *flow = plan->flow;
    int key_chars = 1, name_chars = 0, total_chars = 0, in_lane[2][MOST_LANES] = {{0}}, widest = 0;

    for (size_t i = 0; i < plan->total; i++) {
        int place = ++in_lane[i >= plan->count][sample_at(plan, i)->lane];

        key_chars = MAX(key_chars, text_chars(label_with_count(sample_at(plan, i)).text));
        widest = MAX(widest, MIN(place, per_lane));
    }
    for (size_t i = 0; i < flow->lane_count; i++) {
        name_chars = MAX(name_chars, text_chars(flow->lanes[i].name.text));
        total_chars = MAX(total_chars, text_chars(describe_total(flow, &flow->lanes[i]).text));
    }
    add_optional_column(arrangement, TRACK_BOX,
                        MAX(MAX(key_chars, LONGEST_KEY), text_chars(COUNTED(flow->keys, "%s key", "%s keys"))));
    add_optional_column(arrangement, TRACK_GAP, 1);
    add_columns(arrangement, 1, TRACK_BOX, text_chars(name_of_rule(flow->rule)));
    add_columns(arrangement, 1, TRACK_GAP, 2);
    add_columns(arrangement, 1, TRACK_BOX, name_chars);
    add_columns(arrangement, 1, TRACK_GAP, 0);
    add_columns(arrangement, widest, TRACK_BOX, MAX(key_chars, 3));
    return add_columns(arrangement, 1, TRACK_NOTE, total_chars - 1);
}

/* A large number is cut to three digits, as in +25.8k. */
static struct shown label_for_rest(uint64_t rest)
{
    double rounded = g_ascii_strtod(shown_format("%.3g", (double)rest).text, NULL);

    return shown_format("+%s", value_show_tick(VALUE_COUNT, rest < 10000 ? (double)rest : rounded).text);
}

/* Draws the lane's samples from `first` to before `end` in a row. `all` is the number of keys that they stand
 * for, or 0 if that is not to be said. */
static void add_keys(struct arrangement *arrangement, const struct plan *plan, size_t lane, int row,
                     size_t first, size_t end, uint64_t all)
{
    int room = (int)arrangement->columns->len - 1 - FIRST_KEY_COLUMN, used = 0;

    for (size_t i = first; i < end && used < room - (all > (uint64_t)room && room > 1); i++) {
        const struct sample *sample = sample_at(plan, i);
        bool is_current = sample->is_answer || sample == moving_sample(plan);

        if (sample->lane == lane)
            add_item(
                arrangement,
                (struct item){ITEM_CELL, FIRST_KEY_COLUMN + used++, row, label_with_count(sample).text,
                              is_current ? ROLE_CURRENT : ROLE_SET, shown_format("sample %zu", i).text,
                              .amount = sample->count > 0 && !is_current ? 0.3 : 1,
                              .origin = sample->count > 0 ? shown_format("lane %zu", lane).text : "input"});
    }
    if (all > (uint64_t)used && used < room)
        add_item(arrangement,
                 (struct item){ITEM_CELL, FIRST_KEY_COLUMN + used, row,
                               label_for_rest(all - (uint64_t)used).text, ROLE_SET,
                               shown_format("rest of %zu", lane).text, room - used, .amount = 0.3});
}

/* While a part is counted, its keys are in memory. Those of the lanes before it are gone. */
static void add_samples(struct arrangement *arrangement, const struct plan *plan)
{
    const struct flow *flow = plan->flow;
    size_t counting = plan->is_final ? 0 : plan->counted;
    bool is_full = false;

    for (size_t i = 0; i < plan->shown; i++)
        is_full |= sample_at(plan, i)->lane > 0;
    for (size_t lane = MAX(counting, 1) - 1; lane < flow->lane_count; lane++) {
        int row = lane + 1 == counting ? 0 : (int)lane;

        if (flow->counted_count > 0 && (plan->is_final || lane + 1 == counting))
            add_keys(arrangement, plan, lane, row, plan->count, plan->total, flow->lanes[lane].different);
        else if (counting > 0 && lane >= counting)
            add_keys(arrangement, plan, lane, row, 0, plan->shown, flow->lanes[lane].keys);
        else
            add_keys(arrangement, plan, lane, row, 0, plan->shown,
                     lane == 0 && is_full ? flow->lanes[0].different : 0);
    }
}

static void arrange(struct drawing *drawing, const struct plan *plan, int per_lane)
{
    const struct flow *flow = plan->flow;
    const struct sample *moving = moving_sample(plan);
    struct arrangement *arrangement = drawing_arrange(drawing);
    int total_column = add_columns_for(arrangement, plan, per_lane), middle = ((int)flow->lane_count - 1) / 2;

    add_rows(arrangement, (int)flow->lane_count, TRACK_BOX, 1);

    int foot = flow->other_lanes != NULL ? add_rows(arrangement, 1, TRACK_NOTE, 1)
                                         : add_optional_row(arrangement, TRACK_NOTE, 1);
    int input = add_item(
        arrangement, (struct item){ITEM_KEY, INPUT_COLUMN, middle,
                                   moving != NULL ? moving->key.text : COUNTED(flow->keys, "%s key", "%s keys"),
                                   moving != NULL ? ROLE_CURRENT : ROLE_TEXT, "input"});
    int rule = add_item(arrangement, (struct item){ITEM_CELL, RULE_COLUMN, middle, name_of_rule(flow->rule),
                                                   ROLE_STRONG, "rule"});

    add_item(arrangement, (struct item){ITEM_NOTE, INPUT_COLUMN, middle + 1, flow->input, ROLE_QUIET,
                                        .columns = 2, .alignment = ALIGN_LEFT});
    add_link(arrangement, (struct connector){input, rule, ROUTE_ACROSS, ROLE_QUIET});
    if (flow->other_lanes != NULL)
        add_item(arrangement,
                 (struct item){ITEM_NOTE, LANE_COLUMN, foot, flow->other_lanes, ROLE_QUIET,
                               .columns = total_column + 1 - LANE_COLUMN, .alignment = ALIGN_LEFT});
    for (size_t i = 0; i < flow->lane_count; i++) {
        const struct lane *lane = &flow->lanes[i];
        bool is_current = moving != NULL && moving->lane == i;
        int box =
            add_item(arrangement,
                     (struct item){ITEM_KEY, LANE_COLUMN, (int)i, lane->name.text,
                                   lane->is_in_memory ? ROLE_SET : ROLE_TEXT, shown_format("lane %zu", i).text,
                                   .is_marked = is_current || (!plan->is_final && i + 1 == plan->counted)});

        add_link(arrangement,
                 (struct connector){rule, box, ROUTE_ACROSS, is_current ? ROLE_CURRENT : ROLE_QUIET});
        if (total_column > FIRST_KEY_COLUMN)
            add_item(arrangement, (struct item){ITEM_BAR, FIRST_KEY_COLUMN, (int)i, .role = ROLE_QUIET,
                                                .columns = total_column - FIRST_KEY_COLUMN});
        /* A part's total stands beside memory while its keys are there. */
        if (plan->is_final || i + 1 == plan->counted || (i > 0 && i < plan->counted))
            add_item(arrangement,
                     (struct item){ITEM_NOTE, total_column,
                                   !plan->is_final && i + 1 == plan->counted ? 0 : (int)i,
                                   describe_total(flow, lane).text, ROLE_TEXT, .alignment = ALIGN_RIGHT});
    }
    add_samples(arrangement, plan);
}

static void say_arrival(struct drawing *drawing, const struct flow *flow, const struct sample *sample)
{
    const struct lane *lane = &flow->lanes[sample->lane];

    if (flow->rule == FLOW_BY_FILTER && lane->is_in_memory)
        drawing_say(drawing, _("%s is from the first file, and is added to the filter"), sample->key.text);
    else if (flow->rule == FLOW_BY_FILTER)
        drawing_say(drawing, _("%s is from the second file, and the filter says \"%s\""), sample->key.text,
                    lane->name.text);
    else if (lane->is_in_memory)
        drawing_say(drawing, _("%s has a place in memory, and is counted there"), sample->key.text);
    else if (flow->rule == FLOW_BY_HASH)
        drawing_say(drawing, _("%s is not in memory, which is full, so the hash sends it to %s"),
                    sample->key.text, lane->name.text);
    else if (!flow->lanes[0].is_in_memory)
        drawing_say(drawing, _("%s goes to %s, on disk, which is one range of the values"), sample->key.text,
                    lane->name.text);
    else
        drawing_say(drawing, _("%s is beyond the bitmap's range, and waits in %s, on disk"), sample->key.text,
                    lane->name.text);
}

static void explain(struct drawing *drawing, const struct plan *plan)
{
    const struct flow *flow = plan->flow;
    bool is_counting = plan->counted > 0 && !plan->is_final;

    if (plan->is_final || (plan->counted == 0 && plan->shown == 0))
        drawing_say(drawing, "%s", flow->question);
    else if (plan->counted == 1)
        drawing_say(drawing, _("The input has ended. These are the counts in memory, answers first"));
    else if (is_counting)
        drawing_say(drawing, _("Memory is emptied, and %s is read into it and counted"),
                    flow->lanes[plan->counted - 1].name.text);
    else
        say_arrival(drawing, flow, moving_sample(plan));
    if (plan->is_final || is_counting)
        drawing_conclude(drawing, ROLE_STRONG, "%s", flow->verdict);
    else
        drawing_conclude(drawing, ROLE_STRONG, "%s", flow->sentence);
    if (flow->capacity != NULL && !plan->is_final && !is_counting)
        drawing_remark(drawing, "%s", flow->capacity);
    else if (flow->counted_count > 0 && (plan->is_final || is_counting))
        drawing_remark(drawing, _("×2 is a count, and coloured keys are answers. +N stands for N more keys."));
    else if (plan->count < flow->keys)
        drawing_remark(drawing, _("Only the first keys to reach each place are drawn."));
}

static void draw_flow(struct report *report, const struct plan *plan)
{
    static const int PER_LANE[] = {MOST_IN_LANE, 6, 5, 4, 3, 2, 1, 0};
    const struct flow *flow = plan->flow;
    struct panel *panel = panel_numbered(report_panel(report, "flow", BELOW, 3, _("Where the keys go")));
    struct drawing *drawing = panel_drawing(panel);

    panel->leads = !plan->is_final || flow->keys <= MOST_KEYS_IN_FLOW;
    explain(drawing, plan);
    for (size_t i = 0; i < G_N_ELEMENTS(PER_LANE); i++)
        arrange(drawing, plan, PER_LANE[i]);
}

void panel_flow(struct report *report, const struct flow *flow, bool has_frames)
{
    struct plan plan = {flow};

    choose_samples(&plan);
    for (plan.shown = 0; has_frames && plan.shown <= plan.count; plan.shown++)
        draw_flow(report_add_frame(report), &plan);
    plan.shown = plan.count;
    for (plan.counted = 1;
         has_frames && flow->has_answers && flow->lane_count > 1 && plan.counted <= flow->lane_count;
         plan.counted++)
        draw_flow(report_add_frame(report), &plan);
    plan.is_final = true;
    if (has_frames && flow->keys > MOST_KEYS_IN_FLOW) {
        struct report *last = report_add_frame(report);

        draw_flow(last, &plan);
        report_find_panel(last, "flow")->leads = true;
    }
    draw_flow(report, &plan);
}
