#include "app/commands/drills/interview.h"

#include "app/commands/drills/asking.h"
#include "app/language/param_values.h"
#include "views/report/language.h"
#include "views/report/visible.h"

#include <math.h>

static struct shown clock_time(double seconds)
{
    return shown_format("%d:%02d", (int)seconds / 60, (int)seconds % 60);
}

static double seconds_left(const struct round *round)
{
    return ceil(fmax((double)(round->deadline - g_get_monotonic_time()) / G_USEC_PER_SEC, 0));
}

void interview_tell_time(struct report *report, const struct round *round)
{
    report_field(report, "seconds_left", value_count((uint64_t)seconds_left(round)));
    report_summary(report, ROLE_TEXT, _("You have %s left. The review comes at the end."),
                   clock_time(seconds_left(round)).text);
}

static void note_exchange(struct round *round, const char *given, const struct marking *marking)
{
    const struct question *question = round_question(round);
    struct report *owner = round->owner;
    g_autofree char *visible = given != NULL ? visible_copy(given) : NULL;
    struct exchange exchange = {
        round->variant->drill,
        round->stage,
        given != NULL ? report_format(owner, "%s", visible) : NULL,
        marking->choice != NULL ? report_format(owner, "%s", marking->choice)
                                : report_format(owner, "%s", visible != NULL ? visible : ""),
        report_format(owner, "%s", question->text),
        key_to_say(question, owner),
        report_format(owner, "%s", !marking->is_right && marking->remark != NULL ? marking->remark : ""),
        report_format(owner, "%s", question->working),
        report_format(owner, "%s", question->aloud),
        marking->is_right,
        (double)(MIN(g_get_monotonic_time(), round->deadline) - round->asked_at) / G_USEC_PER_SEC};

    g_array_append_val(round->exchanges, exchange);
}

/* Whatever was not reached is posed now, so that the review has its answers too. */
static void note_the_rest(struct call *call, struct round *round)
{
    for (bool has_more = round->stage < STAGE_COUNT; has_more;) {
        note_exchange(round, NULL, &(struct marking){0});
        has_more = round_advance(call, round) ||
                   (round->number < round->catalogue->drills->len &&
                    round_pose(call, round, catalogue_at(round->catalogue, round->number), STAGE_METHOD));
    }
    error_clear(call->error);
}

static const char *stage_name(enum stage_of_drill stage)
{
    static const char *const NAMES[] = {N_("method"), N_("question"), N_("follow-up")};

    return _(NAMES[stage]);
}

static void explain_misses(struct report *report, const GArray *exchanges)
{
    struct text *text = NULL;

    for (guint i = 0; i < exchanges->len; i++) {
        const struct exchange *each = &g_array_index(exchanges, struct exchange, i);

        if (each->is_right || each->given == NULL)
            continue;
        text = text != NULL ? text : panel_text(report_panel(report, "misses", BELOW, 0, _("What went wrong")));
        text_add_line(text, ROLE_STRONG, _("%s, %s: "), typed_name(each->drill->name).text,
                      stage_name(each->stage));
        text_add_line(text, ROLE_QUIET, "%s", each->question);
        if (each->remark[0] != '\0')
            text_add_line(text, ROLE_WRONG, _("You said \"%s\". %s"), each->given_in_full, each->remark);
        text_add_line(text, ROLE_TEXT, _("The answer is %s. %s"), each->key, each->working);
        if (each->aloud[0] != '\0') {
            text_add_line(text, ROLE_CURRENT, _("Say it aloud: "));
            text_add(text, ROLE_TEXT, "%s", each->aloud);
        }
        if (each->drill->lesson != NULL)
            text_add_line(text, ROLE_QUIET, _("To revise it: `lesson %s`"),
                          typed_name(each->drill->lesson).text);
    }
}

static void review(struct call *call, struct round *round, bool is_late)
{
    struct report *report = call->report;
    struct table *table =
        panel_table(report_panel(report, "review", BELOW, 0, _("The review")),
                    TABLE(report, "review", {"name"}, {NULL, _("drill")}, {NULL, _("part")}, {NULL, ""},
                          {"given", _("you said"), FIT_WRAP}, {"answer", _("the answer"), FIT_WRAP},
                          {NULL, _("time"), FIT_OPTIONAL}, {"correct"}, {"lesson"}));
    uint64_t right = 0;
    double seconds = 0;

    note_the_rest(call, round);
    for (guint i = 0; i < round->exchanges->len; i++) {
        const struct exchange *each = &g_array_index(round->exchanges, struct exchange, i);

        right += each->is_right;
        seconds += fmax(each->seconds, 0);
        TABLE_ROW(table, value_text(each->drill->name), typed_name_value(report, each->drill->name),
                  value_as(ROLE_QUIET, value_text(stage_name(each->stage))),
                  each->is_right ? value_as(ROLE_SET, value_text(_("right")))
                                 : value_as(ROLE_WRONG, value_text(each->given != NULL && each->given[0] == '\0'
                                                                       ? C_("a question", "skipped")
                                                                       : C_("a question", "missed"))),
                  each->given != NULL ? value_text(each->given) : value_none(), value_text(each->key),
                  each->given != NULL ? value_as(ROLE_QUIET, value_text(clock_time(each->seconds).text))
                                      : value_none(),
                  value_flag(each->is_right),
                  each->drill->lesson != NULL ? value_text(each->drill->lesson) : value_none());
    }
    explain_misses(report, round->exchanges);
    report_field(report, "right", value_count(right));
    report_field(report, "of", value_count(round->exchanges->len));
    report_field(report, "timed_out", value_flag(is_late));
    report_summary(report, ROLE_TEXT,
                   is_late ? _("Time is up. You got %s of %s right, in %s.")
                           : _("You got %s of %s right, in %s."),
                   SHOW_COUNT(right), SHOW_COUNT(round->exchanges->len), clock_time(seconds).text);
    report->scrolls = true;
    quiz_end(session_quiz(call->session));
}

bool interview_ends_late(struct call *call, struct round *round)
{
    if (seconds_left(round) > 0)
        return false;
    review(call, round, true);
    return true;
}

bool interview_take(struct call *call, struct round *round, const struct marking *marking)
{
    note_exchange(round, call->rest, marking);
    if (!round_advance(call, round)) {
        if (round->number == round->catalogue->drills->len) {
            review(call, round, false);
            return true;
        }
        if (!round_pose(call, round, catalogue_at(round->catalogue, round->number), STAGE_METHOD)) {
            quiz_end(session_quiz(call->session));
            return false;
        }
    }
    ask_open_question(call, round);
    interview_tell_time(call->report, round);
    return true;
}

static unsigned count_topic(const GPtrArray *drills, const char *topic)
{
    unsigned count = 0;

    for (guint i = 0; i < drills->len; i++)
        count += g_str_equal(((const struct drill *)drills->pdata[i])->topic, topic);
    return count;
}

/* The drills that begin with a method come first, and those are spread over the topics. */
static void plan(struct catalogue *catalogue, uint64_t count, uint64_t seed)
{
    g_autoptr(GPtrArray) left = g_steal_pointer(&catalogue->drills);
    struct random random = {mix64(seed)};

    catalogue->drills = g_ptr_array_new();
    while (catalogue->drills->len < count && left->len > 0) {
        double least = INFINITY;
        guint best = 0;

        for (guint i = 0; i < left->len; i++) {
            const struct drill *drill = left->pdata[i];
            double order = 1000.0 * (drill->questions[STAGE_METHOD].lines == NULL) +
                           count_topic(catalogue->drills, drill->topic) +
                           (double)random_below(&random, 1000) / 1000;

            best = order < least ? i : best;
            least = fmin(least, order);
        }
        g_ptr_array_add(catalogue->drills, g_ptr_array_steal_index(left, best));
    }
}

static bool run_interview(struct call *call)
{
    struct round *running = session_quiz(call->session)->round;

    if (call_says_off(call)) {
        if (running == NULL || running->type != ROUND_INTERVIEW)
            return FAIL(call->error, call->verb_place, ERROR_REFUSED,
                        _("No interview is under way.\n`interview` begins one."));
        review(call, running, seconds_left(running) == 0);
        return true;
    }

    struct catalogue *catalogue = catalogue_open(call, false);

    if (catalogue == NULL)
        return false;

    g_autoptr(Round) round = round_new(ROUND_INTERVIEW, catalogue, round_seed(call));

    if (call->words->len > 0 && !catalogue_keep_topic(catalogue, call_word(call, 0), call->error))
        return false;
    plan(catalogue, params_whole(call->params, "n"), round->seed);
    if (!round_pose(call, round, catalogue_at(catalogue, 0), STAGE_METHOD))
        return false;

    uint64_t minutes = params_has(call->params, "minutes") ? params_whole(call->params, "minutes")
                                                           : 5 * (uint64_t)catalogue->drills->len;

    round->deadline = g_get_monotonic_time() + (int64_t)minutes * 60 * G_USEC_PER_SEC;
    ask_open_question(call, round);
    interview_tell_time(call->report, round);
    report_note(call->report,
                _("You have one try at each part. `answer` alone passes, and `interview off` ends early."));
    round_install(call, g_steal_pointer(&round));
    return true;
}

const struct command INTERVIEW_COMMAND = {
    .name = "interview",
    .usage = N_("interview [TOPIC|off] n=4 minutes=20"),
    .summary = N_("a timed round of questions, with a review at the end"),
    .details = N_("Nothing is marked until the review, and an answer that comes too late does not count. What "
                  "you miss comes back in `study`."),
    .example = "interview n=1 seed=7\nanswer a\ninterview off",
    .most_words = 1,
    .words = WORDS_CHOICE,
    .list_choices = drill_topics,
    .params = {(const struct param_spec[]){
                   {"n", PARAM_COUNT, "4", N_("n is the number of drills; most have three parts"), 1, 50},
                   {"minutes", PARAM_COUNT, NULL, N_("the time allowed; by default 5 minutes for each drill"),
                    1, 600},
                   {"seed", PARAM_SEED, NULL, N_("which drills it has, and which numbers")},
                   {NULL}},
               DRILL_FILE_PARAMS},
    .run = run_interview,
};
