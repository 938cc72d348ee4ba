#include "app/commands/jobs/routes.h"

#include "core/base/bit_length.h"

static void add_lane(struct flow *flow, const struct job_figures *figures, struct shown name, bool is_in_memory)
{
    const struct routes *routes = &figures->routes;
    size_t lane = flow->lane_count++;
    uint64_t earlier = lane > 0 ? routes->answers_after[lane - 1] : 0;

    flow->lanes[lane] = (struct lane){name, routes->totals[lane], routes->answers_after[lane] - earlier,
                                      routes->different[lane], is_in_memory};
}

/* The parts from `first` to before `end` take the lanes that are left. */
static void add_parts(struct flow *flow, const struct job_figures *figures, size_t first, size_t end,
                      struct report *report)
{
    for (; first < end && flow->lane_count < MOST_LANES; first++)
        add_lane(flow, figures, shown_format(_("part %zu"), first), false);
    if (first < end)
        flow->other_lanes =
            report_format(report, PLURAL("and %s more part on disk", "and %s more parts on disk", end - first),
                          SHOW_COUNT(end - first));
}

static void describe_hashing(struct flow *flow, const struct job_figures *figures, struct report *report)
{
    flow->rule = FLOW_BY_HASH;
    if (flow->has_answers && figures->levels <= 1) {
        flow->counted = figures->routes.counted;
        flow->counted_count = figures->routes.counted_count;
    }
    if (figures->is_over && figures->splits[0].count > 0)
        flow->capacity = report_format(
            report, _("%s of memory can count %s. Only a few keys are drawn."), SHOW_BYTES(figures->budget),
            COUNTED(figures->routes.different[0], "%s different key", "%s different keys"));
    add_lane(flow, figures, shown_format("%s", _("memory")), true);
    add_parts(flow, figures, 0, figures->splits[0].count, report);
    flow->sentence = _("A key in memory is always counted there. The others go to parts on disk.");
    flow->verdict = figures->splits[0].count > 0
                        ? _("Equal keys share a part, so each part is then counted on its own.")
                        : _("All the keys fit in memory, so none goes to disk.");
}

static void describe_ranges(struct flow *flow, const struct job_figures *figures, struct report *report)
{
    const struct routes *routes = &figures->routes;

    flow->rule = FLOW_BY_RANGE;
    flow->has_answers &= routes->sieves_first_range;
    if (routes->sieves_first_range)
        add_lane(flow, figures, shown_format("%s", _("bitmap")), true);
    add_parts(flow, figures, routes->sieves_first_range, routes->ranges, report);
    flow->sentence = report_format(report, _("The bitmap in memory covers 2^%u values at a time."),
                                   bit_length(figures->window) - 1);
    if (figures->goal == GOAL_MISSING)
        flow->verdict =
            _("The ranges have the bitmap in turn, and the first bit that stays clear is the answer.");
    else if (routes->ranges > 1)
        flow->verdict = _("Each part on disk is one range of values, and has the bitmap in its turn.");
    else
        flow->verdict = _("That is every value, so none goes to disk.");
}

static void describe_filtering(struct flow *flow, const struct job_figures *figures)
{
    flow->rule = FLOW_BY_FILTER;
    flow->has_answers = false;
    add_lane(flow, figures, shown_format("%s", _("added")), true);
    add_lane(flow, figures, shown_format("%s", _("maybe")), false);
    add_lane(flow, figures, shown_format("%s", _("no")), false);
    flow->sentence = _("The first file fills a Bloom filter, and the second is tested against it.");
    flow->verdict = _("Only the keys that get \"maybe\" are kept.");
}

static const char *question_of(const struct job_figures *figures)
{
    if (figures->goal == GOAL_MISSING)
        return _("Which is the least value that is absent?");
    if (figures->is_ranked)
        return _("Which keys are the most frequent?");
    if (figures->question == ASK_ONCE)
        return _("Which keys occur exactly once?");
    return figures->question == ASK_DISTINCT ? _("Which different keys are there?")
                                             : _("Which keys are in both files?");
}

void routes_draw(const struct job_figures *figures, struct report *report)
{
    struct flow flow = {figures->names[0],
                        figures->keys_read,
                        .question = question_of(figures),
                        .has_answers = figures->is_over && !figures->is_ranked && figures->goal == GOAL_KEYS,
                        .samples = figures->routes.samples,
                        .sample_count = figures->routes.sample_count};

    if (figures->names[1] != NULL)
        flow.input = report_format(report, "%s, %s", figures->names[0], figures->names[1]);
    if (figures->method == BY_HASH)
        describe_hashing(&flow, figures, report);
    else if (figures->method == BY_RANGE)
        describe_ranges(&flow, figures, report);
    else
        describe_filtering(&flow, figures);
    panel_flow(report, &flow, figures->is_over);
    if (figures->gap.is_found)
        report_find_panel(report, "flow")->leads = false;
}
