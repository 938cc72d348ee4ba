#include "app/commands/jobs/summary.h"

#include "app/platform/system.h"

/* A sort may need more than a tiny budget. */
static uint64_t memory_allowed(const struct job_figures *figures)
{
    return figures->method == BY_SORTING ? MAX(figures->budget, figures->sorts[0].memory_bytes)
                                         : figures->budget;
}

/* A whole sentence, without its full stop. */
static const char *describe_result(const struct job_figures *figures, uint64_t top, struct report *report)
{
    uint64_t count = figures->answers;
    const char *found = report_format(report, "%s", SHOW_COUNT(count));
    const char *keys_read = report_format(report, "%s", SHOW_COUNT(figures->keys_read));
    const char *passes = report_format(report, "%s", COUNTED(figures->passes, "%s pass", "%s passes"));
    const char *budget = report_format(report, "%s", SHOW_BYTES(memory_allowed(figures)));

    if (top >= count && count > 1 && top > 0)
        return report_format(report, _("Ranked all %s different keys, from %s read in %s within %s"), found,
                             keys_read, passes, budget);
    if (top > 0)
        return report_format(report,
                             PLURAL("The top %s of %s different key, from %s read in %s within %s",
                                    "The top %s of %s different keys, from %s read in %s within %s", count),
                             SHOW_COUNT(MIN(top, count)), found, keys_read, passes, budget);
    if (figures->method == BY_BLOOM)
        return report_format(report,
                             PLURAL("%s key may be in both files, from %s read in %s within %s",
                                    "%s keys may be in both files, from %s read in %s within %s", count),
                             found, keys_read, passes, budget);
    if (figures->question == ASK_COMMON)
        return report_format(report,
                             PLURAL("%s key in both files, from %s read in %s within %s",
                                    "%s keys in both files, from %s read in %s within %s", count),
                             found, keys_read, passes, budget);
    if (figures->question == ASK_ONCE)
        return report_format(report,
                             PLURAL("%s key seen once, from %s read in %s within %s",
                                    "%s keys seen once, from %s read in %s within %s", count),
                             found, keys_read, passes, budget);
    return report_format(report,
                         PLURAL("%s different key, from %s read in %s within %s",
                                "%s different keys, from %s read in %s within %s", count),
                         found, keys_read, passes, budget);
}

/* The same for a job about the order of integers. */
static const char *describe_order(const struct job *job, const struct job_request *request,
                                  struct report *report)
{
    const struct job_figures *figures = job_figures(job);
    struct shown first = figures->answers > 0 ? value_show(job_first_answer(job)) : (struct shown){0};
    struct shown keys = value_show_quantity(figures->keys_read, (struct noun)NOUN("%s integer", "%s integers")),
                 budget = value_show(value_bytes(memory_allowed(figures)));
    const char *passes = report_format(report, "%s", COUNTED(figures->passes, "%s pass", "%s passes"));

    if (request->goal == GOAL_LARGEST && figures->answers == figures->keys_read && figures->answers > 1)
        return report_format(report, _("Sorted all %s, the largest first, in %s within %s"), keys.text, passes,
                             budget.text);
    if (request->goal == GOAL_LARGEST)
        return report_format(report, _("The largest %s, from %s read in %s within %s"),
                             SHOW_COUNT(figures->answers), keys.text, passes, budget.text);
    if (request->goal == GOAL_MISSING && figures->answers == 0)
        return report_format(report, _("No value from %s on is absent, from %s read in %s within %s"),
                             value_show(value_integer(figures->gap.start)).text, keys.text, passes,
                             budget.text);
    if (request->goal == GOAL_MISSING)
        return report_format(report, _("The least absent value is %s, from %s read in %s within %s"),
                             first.text, keys.text, passes, budget.text);
    if (request->rank > 0 || request->quantile != 0.5)
        return report_format(report, _("The value of rank %s is %s, from %s read in %s within %s"),
                             SHOW_COUNT(figures->selection.rank), first.text, keys.text, passes, budget.text);
    return report_format(report, _("The median is %s, from %s read in %s within %s"), first.text, keys.text,
                         passes, budget.text);
}

static void note_folder(struct call *call, const char *folder, uint64_t bytes_spilled)
{
    if (folder_is_in_memory(folder))
        report_omission(
            call->report,
            _("%s is held in memory, so the parts took up to %s beyond mem=. Name a folder on disk with tmp=."),
            SHOW_TEXT(folder), SHOW_BYTES(bytes_spilled));
    else if (!params_has(call->params, "tmp") && folder_is_in_memory(g_get_tmp_dir()))
        report_note(call->report, _("%s is held in memory, so the parts went to %s, which is on disk."),
                    SHOW_TEXT(g_get_tmp_dir()), SHOW_TEXT(folder));
}

void job_summarise(struct call *call, const struct job_request *request, const struct job *job)
{
    const struct job_figures *figures = job_figures(job);
    struct report *report = call->report;
    const char *path = params_text(call->params, "out");
    const char *result = request->goal == GOAL_KEYS ? describe_result(figures, request->top, report)
                                                    : describe_order(job, request, report);

    if (path != NULL)
        report_summary(report, ROLE_TEXT, _("%s; written to %s."), result, SHOW_TEXT(path));
    else
        report_summary(report, ROLE_TEXT, _("%s."), result);
    if (figures->bytes_spilled > 0)
        note_folder(call, request->folder, figures->bytes_spilled);
    if (request->top > 0 && figures->answer_bytes > figures->budget)
        report_note(report,
                    _("The counting kept within mem=. The ranking took %s more, of the room that the program "
                      "sets aside for answers."),
                    SHOW_BYTES(figures->answer_bytes));
    if (memory_allowed(figures) > figures->budget)
        report_note(report, _("A sort needs room for its buffers, so it took %s, although mem= is less."),
                    SHOW_BYTES(figures->sorts[0].memory_bytes));
    if (figures_have_hot_key(figures))
        report_note(report,
                    _("%s is a hot key: it occurs %s. No hash can separate its copies, but they need only one "
                      "counter."),
                    figures->hottest.text, COUNTED(figures->hottest_count, "%s time", "%s times"));
    if (report->frames->len > 0 && session_settings(call->session)->is_interactive)
        report_note(report, _("`step` and `play` show how it went."));
    if (!request->reseeds)
        report_note(report, _("No part had to be hashed again, so reseed=no changed nothing. Try text keys, "
                              "and a smaller mem=."));
}
