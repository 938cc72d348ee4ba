#include "app/commands/drills/study.h"

#include "app/commands/drills/asking.h"
#include "app/commands/drills/history.h"
#include "views/report/language.h"

/* A topic is weak below this share of right answers. */
static const double WEAK = 0.75;

bool study_go_on(struct call *call, struct round *round)
{
    g_autoptr(History) history = history_read();
    const struct drill *drill =
        history_choose(history, round->catalogue, round->variant != NULL ? round->variant->drill : NULL);
    const struct standing *standing = history_of(history, drill->name);

    round->seed += round->variant != NULL;
    if (!round_pose(call, round, drill, STAGE_METHOD))
        return false;
    ask_open_question(call, round);
    if (standing == NULL)
        report_summary(call->report, ROLE_TEXT, _("Here is a new one."));
    else if (standing->streak == 0)
        report_summary(call->report, ROLE_TEXT, _("You missed this one last time."));
    else if (history_due(history, standing) <= seconds_now())
        report_summary(call->report, ROLE_TEXT, _("This one is due again."));
    else
        report_summary(call->report, ROLE_TEXT, _("Nothing more is due today, so this one comes early."));
    return true;
}

static bool run_study(struct call *call)
{
    if (call_says_off(call)) {
        quiz_end(session_quiz(call->session));
        report_summary(call->report, ROLE_TEXT,
                       _("No question is open now. `progress` shows how you are doing."));
        return true;
    }

    struct catalogue *catalogue = catalogue_open(call, false);

    if (catalogue == NULL)
        return false;

    g_autoptr(Round) round = round_new(ROUND_STUDY, catalogue, round_seed(call));

    if (call->words->len > 0 && !catalogue_keep_topic(catalogue, call_word(call, 0), call->error))
        return false;
    if (!study_go_on(call, round))
        return false;
    round_install(call, g_steal_pointer(&round));
    return true;
}

struct topic {
    const char *name;
    const char *lesson; /* the one whose drills have had the most misses */
    uint64_t drills, seen, due, asked, right;
};

static struct topic *find_topic(GArray *topics, const struct drill *drill)
{
    for (guint i = 0; i < topics->len; i++)
        if (g_str_equal(g_array_index(topics, struct topic, i).name, drill->topic))
            return &g_array_index(topics, struct topic, i);
    g_array_append_vals(topics, &(struct topic){drill->topic, drill->lesson}, 1);
    return &g_array_index(topics, struct topic, topics->len - 1);
}

static void count_drill(struct topic *topic, const struct drill *drill, const struct history *history,
                        struct table *drills)
{
    const struct standing *standing = history_of(history, drill->name);

    topic->drills++;
    if (standing == NULL)
        return;

    bool is_due = standing->streak == 0 || history_due(history, standing) <= seconds_now();

    topic->seen++;
    topic->due += is_due;
    topic->asked += standing->asked;
    topic->right += standing->right;
    TABLE_ROW(drills, value_text(drill->name), value_count(standing->asked), value_count(standing->right),
              value_text(drill->topic), value_flag(is_due));
}

static uint64_t misses_in_lesson(const struct catalogue *catalogue, const struct history *history,
                                 const char *topic, const char *lesson)
{
    uint64_t misses = 0;

    for (guint i = 0; i < catalogue->drills->len; i++) {
        const struct drill *drill = catalogue_at(catalogue, i);
        const struct standing *standing = history_of(history, drill->name);

        if (standing != NULL && g_str_equal(drill->topic, topic) && g_strcmp0(drill->lesson, lesson) == 0)
            misses += standing->asked - standing->right;
    }
    return misses;
}

/* A topic that has not been tried comes after all that have. */
static double share_right(const struct topic *topic)
{
    return topic->asked > 0 ? (double)topic->right / (double)topic->asked : 2;
}

static int by_share(const void *a, const void *b)
{
    return (share_right(a) > share_right(b)) - (share_right(a) < share_right(b));
}

static void list_topics(struct report *report, const GArray *topics)
{
    struct panel *panel = report_panel(report, "topics", BELOW, 0, _("Your topics, the weakest first"));
    struct table *table = panel_table(
        panel, TABLE(report, "topics", {"topic"}, {NULL, _("topic")}, {NULL, "", FIT_OPTIONAL},
                     {"right", _("right")}, {"asked", _("asked")}, {"seen", _("seen")}, {"drills", _("drills")},
                     {"due", _("due")}, {"lesson"}, {NULL, _("lesson")}, {"weak"}));

    for (guint i = 0; i < topics->len; i++) {
        const struct topic *topic = &g_array_index(topics, struct topic, i);
        bool is_weak = share_right(topic) < WEAK;

        TABLE_ROW(table, value_text(topic->name),
                  value_as(is_weak ? ROLE_WRONG : ROLE_TEXT, typed_name_value(report, topic->name)),
                  value_as(is_weak ? ROLE_WRONG : ROLE_SET,
                           value_of(VALUE_BAR, topic->asked > 0 ? share_right(topic) : 0)),
                  value_count(topic->right), value_count(topic->asked), value_count(topic->seen),
                  value_count(topic->drills), value_count(topic->due),
                  topic->lesson != NULL ? value_text(topic->lesson) : value_none(),
                  value_as(is_weak ? ROLE_CURRENT : ROLE_QUIET,
                           topic->lesson != NULL ? typed_name_value(report, topic->lesson) : value_none()),
                  value_flag(is_weak));
    }
    panel_remark(panel, _("Right and asked count first tries at each part. Seen and due count drills."));
}

static void summarise(struct report *report, const struct topic *weakest)
{
    if (weakest->asked == 0)
        report_summary(report, ROLE_TEXT, _("You have answered no question yet. Type `study` to begin."));
    else if (share_right(weakest) >= WEAK)
        report_summary(report, ROLE_TEXT,
                       _("No topic is weak so far. `study` goes on, and `interview` times you."));
    else if (weakest->lesson != NULL)
        report_summary(report, ROLE_TEXT, _("Your weakest topic is %s. Read `lesson %s`, and then `study %s`."),
                       typed_name(weakest->name).text, typed_name(weakest->lesson).text,
                       typed_name(weakest->name).text);
    else
        report_summary(report, ROLE_TEXT, _("Your weakest topic is %s."), typed_name(weakest->name).text);
}

static bool run_progress(struct call *call)
{
    g_autoptr(Catalogue) catalogue = catalogue_open(call, true);
    g_autoptr(History) history = history_read();
    g_autoptr(GArray) topics = g_array_new(FALSE, FALSE, sizeof(struct topic));
    struct table *drills = TABLE(call->report, "drills", {"name"}, {"asked"}, {"right"}, {"topic"}, {"due"});

    if (catalogue == NULL)
        return false;
    for (guint i = 0; i < catalogue->drills->len; i++) {
        const struct drill *drill = catalogue_at(catalogue, i);
        struct topic *topic = find_topic(topics, drill);

        count_drill(topic, drill, history, drills);
        if (misses_in_lesson(catalogue, history, topic->name, drill->lesson) >
            misses_in_lesson(catalogue, history, topic->name, topic->lesson))
            topic->lesson = drill->lesson;
    }
    g_array_sort(topics, by_share);
    list_topics(call->report, topics);
    summarise(call->report, &g_array_index(topics, struct topic, 0));
    if (table_rows(drills) < g_hash_table_size(history->standings))
        report_note(call->report,
                    _("You have also answered drills from a file. `progress file=FILE` counts those too."));
    return true;
}

const struct command STUDY_COMMAND = {
    .name = "study",
    .usage = N_("study [TOPIC|off] file=FILE"),
    .summary = N_("be asked the interview questions that are due"),
    .details = N_("Each starts with the method, and Enter brings the next. One that you miss comes back after "
                  "two others. "
                  "One that you get right comes back after a day, and then after 3, 7, 14 and 30 days."),
    .example = "study filters seed=7\nanswer a",
    .most_words = 1,
    .words = WORDS_CHOICE,
    .list_choices = drill_topics,
    .params = {(const struct param_spec[]){{"seed", PARAM_SEED, NULL, N_("which numbers the questions have")},
                                           {NULL}},
               DRILL_FILE_PARAMS},
    .run = run_study,
};

const struct command PROGRESS_COMMAND = {
    .name = "progress",
    .usage = N_("progress"),
    .summary = N_("how you have done in each topic, and which lesson to read"),
    .details =
        N_("Your answers are kept in ~/.local/state/hashscope/progress. Delete that folder to start again."),
    .example = "progress",
    .params = {DRILL_FILE_PARAMS},
    .run = run_progress,
};
