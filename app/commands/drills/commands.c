/* drill, answer and next. */
#include "app/commands/drills/answer_text.h"
#include "app/commands/drills/asking.h"
#include "app/commands/drills/interview.h"
#include "app/commands/drills/solution.h"
#include "app/commands/drills/study.h"
#include "views/report/language.h"

#include <math.h>

enum { MISSES_ALLOWED = 2 };

/* A seed alone chooses among these, so that it keeps its question as more drills are written. */
static const char *const CHOSEN_BY_SEED[] = {"membership", "once",        "intersect", "missing", "phones",
                                             "urls",       "approximate", "frequent",  "crawler", "duplicates",
                                             "visitors",   "trending",    "cache"};

static void list_drills(struct call *call, const struct catalogue *catalogue)
{
    struct report *report = call->report;
    struct table *table =
        panel_table(report_panel(report, "drills", BELOW, 1, _("Drills")),
                    TABLE(report, "drills", {"name"}, {NULL, ""}, {"title", "", FIT_WRAP}, {"topic"},
                          {NULL, _("topic")}, {"type"}, {NULL, _("type"), FIT_OPTIONAL}));

    for (guint i = 0; i < catalogue->drills->len; i++) {
        const struct drill *drill = catalogue_at(catalogue, i);
        const char *type = QUESTION_TYPES[section_type(drill->questions[STAGE_MAIN])];

        TABLE_ROW(table, value_text(drill->name),
                  value_as(ROLE_CURRENT, typed_name_value(call->report, drill->name)),
                  value_text(drill_prose(drill, drill->title)), value_text(drill->topic),
                  value_as(ROLE_QUIET, typed_name_value(call->report, drill->topic)), value_text(type),
                  value_as(ROLE_QUIET, value_text(_(type))));
    }
    if (params_has(call->params, "file"))
        report_summary(report, ROLE_TEXT, _("The file has %s, and no fault."),
                       COUNTED(catalogue->drills->len, "%s drill", "%s drills"));
    else
        report_summary(report, ROLE_TEXT,
                       _("Type `study` to be asked what is due, or `drill %s` for one of these."),
                       typed_name(catalogue_at(catalogue, 0)->name).text);
    report->scrolls = true;
}

static const struct drill *choose_drill(struct call *call, const struct round *round)
{
    if (call->words->len > 0)
        return catalogue_find(round->catalogue, call_word(call, 0), call->error);
    if (params_has(call->params, "file"))
        return catalogue_at(round->catalogue, (guint)(mix64(round->seed) % round->catalogue->drills->len));

    struct token name = {.text = (char *)CHOSEN_BY_SEED[mix64(round->seed) % G_N_ELEMENTS(CHOSEN_BY_SEED)]};

    return catalogue_find(round->catalogue, name, call->error);
}

static void report_variant(struct report *report, const struct variant *variant)
{
    const struct question *questions = variant->questions;
    struct table *numbers = TABLE(report, "numbers", {"name"}, {"value"});

    report_question(report, &questions[STAGE_MAIN], "question", "", true);
    if (questions[STAGE_FOLLOW_UP].text != NULL)
        report_question(report, &questions[STAGE_FOLLOW_UP], "follow_up", "follow_up_", true);
    if (questions[STAGE_METHOD].text != NULL)
        report_question(report, &questions[STAGE_METHOD], "method", "method_", true);
    report_field(report, "tolerance", value_rate(questions[STAGE_MAIN].unit < UNIT_EXACT ? TOLERANCE : 0));
    for (guint i = 0; i < variant->owner->fields->len; i++) {
        struct field field = g_array_index(variant->owner->fields, struct field, i);

        TABLE_ROW(numbers, value_text(field.id), field.value);
    }
}

static bool run_drill(struct call *call)
{
    struct catalogue *catalogue = catalogue_open(call, false);

    if (catalogue == NULL)
        return false;

    g_autoptr(Round) round = round_new(ROUND_DRILL, catalogue, round_seed(call));

    if (call->words->len == 0 && !params_has(call->params, "seed")) {
        list_drills(call, catalogue);
        return true;
    }

    const struct drill *drill = choose_drill(call, round);

    if (drill == NULL ||
        !round_pose(call, round, drill, params_whole(call->params, "method") ? STAGE_METHOD : STAGE_MAIN))
        return false;
    report_drill(call->report, round);
    report_variant(call->report, round->variant);
    panel_question(call->report, round);
    if (round_question(round)->unit < UNIT_EXACT)
        report_summary(call->report, ROLE_TEXT, _("Drill %s, seed %s. Within %g%% is right."),
                       typed_name(drill->name).text, SHOW_INDEX(round->seed), 100 * TOLERANCE);
    else
        report_summary(call->report, ROLE_TEXT, _("Drill %s, seed %s."), typed_name(drill->name).text,
                       SHOW_INDEX(round->seed));
    round_install(call, g_steal_pointer(&round));
    return true;
}

static const char *state_answer(struct report *report, const struct question *question)
{
    double answer = question_number(question, 0);

    if (question->unit == UNIT_BYTES && answer >= 1000)
        return report_format(report, _("The answer is %s bytes, or %s."), SHOW_AS(VALUE_COUNT, answer),
                             key_to_say(question, report));
    return report_format(report, _("The answer is %s."), key_to_say(question, report));
}

/* At a prompt, a solution that has a picture gets the screen to itself, and Enter brings the next question. */
static void go_on(struct call *call, struct round *round, bool has_picture)
{
    struct report *report = call->report;
    bool is_watched = session_settings(call->session)->is_interactive;

    if (round_advance(call, round)) {
        report_field(report, round->stage == STAGE_MAIN ? "question" : "follow_up",
                     value_text(round_question(round)->text));
        if (is_watched && has_picture)
            report_note(report, _("Press Enter for the next part."));
        else
            panel_question(report, round);
    } else if (round->type == ROUND_STUDY) {
        report_note(
            report,
            _("Press Enter for the next question. `study off` stops, and `progress` shows how you are doing."));
    } else {
        report_note(report, _("`drill` lists the others, and `study` asks what is due."));
        quiz_end(session_quiz(call->session));
    }
}

static bool solve(struct call *call, struct round *round, const char *feedback, bool is_right)
{
    const struct question *question = round_question(round);
    struct report *report = call->report;

    if (is_right && question->type == TYPE_CHOICE)
        report_summary(report, ROLE_TEXT, "%s", feedback);
    else
        report_summary(report, ROLE_TEXT, _("%s %s"), feedback, state_answer(report, question));
    if (!show_solution(call, round))
        return false;
    go_on(call, round, report->panels->len > 1 || question->aloud[0] != '\0');
    return true;
}

static const char *feedback_on(const struct question *question, struct marking marking, struct report *report)
{
    if (marking.is_right)
        return _("Right.");
    if (marking.remark != NULL)
        return report_format(report, "%s", marking.remark);
    if (question->unit >= UNIT_EXACT)
        return _("That is not it.");
    return marking.given > question_number(question, 0) ? _("That is too much.") : _("That is too little.");
}

static bool run_answer(struct call *call)
{
    struct round *round = session_quiz(call->session)->round;
    struct marking marking = {.given = NAN};
    g_autofree char *plain = answer_normalise(call->rest);
    bool gives_up = call->rest[0] == '\0' || answer_matches(plain, "^(skip|pass|idk|(i )?don.?t know)$");

    if (!session_quiz(call->session)->is_open)
        return FAIL(call->error, call->verb_place, ERROR_REFUSED,
                    round != NULL ? _("No question is open.\nPress Enter, or type `next`, for the next one.")
                                  : _("No question is open.\n`study` asks one. In a lesson, think of your "
                                      "guess and press Enter."));
    if (round->type == ROUND_INTERVIEW && interview_ends_late(call, round))
        return true;
    if (!round->is_shown) {
        ask_open_question(call, round);
        report_summary(call->report, ROLE_TEXT, _("You had not seen this part yet, so nothing was marked."));
        return true;
    }

    const struct question *question = round_question(round);

    if (!gives_up && !marking_judge(question, call->rest, TOLERANCE,
                                    (struct place){(size_t)(call->rest - call->line), strlen(call->rest)},
                                    &marking, call->error))
        return false;
    if (round->misses == 0 && !round->has_hint)
        round_record(call, round, marking.is_right);
    if (round->type == ROUND_INTERVIEW)
        return interview_take(call, round, &marking);

    const char *feedback = gives_up ? _("Here it is.") : feedback_on(question, marking, call->report);

    report_drill(call->report, round);
    report_field(call->report, "correct", value_flag(marking.is_right));
    report_field(call->report, "given", value_real(marking.given));
    report_field(call->report, "slip",
                 marking.is_right || marking.remark == NULL ? value_none() : value_text(marking.remark));
    if (marking.is_right && marking.remark != NULL)
        report_note(call->report, "%s", marking.remark);
    if (++round->misses >= MISSES_ALLOWED || marking.is_right || gives_up || question->choices->len == 2)
        return solve(call, round, feedback, marking.is_right);
    panel_question(call->report, round);
    report_summary(call->report, ROLE_WRONG, _("%s Try once more."), feedback);
    if (!round->has_hint && question->hint[0] != '\0')
        report_note(call->report, _("`hint` gives some help."));
    return true;
}

static bool run_next(struct call *call)
{
    struct round *round = session_quiz(call->session)->round;

    if (round == NULL)
        return FAIL(call->error, call->verb_place, ERROR_REFUSED,
                    _("No questions are under way.\n`study` begins. In a lesson, `turn` goes on."));
    if (round->stage == STAGE_COUNT)
        return study_go_on(call, round);
    if (round->type == ROUND_INTERVIEW && interview_ends_late(call, round))
        return true;
    ask_open_question(call, round);
    if (round->type == ROUND_INTERVIEW)
        interview_tell_time(call->report, round);
    else
        report_summary(call->report, ROLE_TEXT, _("Your turn."));
    return true;
}

const struct command DRILL_COMMAND = {
    .name = "drill",
    .usage = N_("drill [NAME] seed=N file=FILE"),
    .summary = N_("practise an interview question; without a name, list them"),
    .details =
        N_("One seed gives the same numbers on every machine, and --json adds the key. A seed alone also "
           "chooses the drill. With file= and no name, it checks your file and lists its drills."),
    .example = "drill phones seed=7",
    .most_words = 1,
    .words = WORDS_CHOICE,
    .list_choices = drill_names,
    .params = {(const struct param_spec[]){
                   {"seed", PARAM_SEED, NULL, N_("which numbers the question has")},
                   {"method", PARAM_FLAG, "no", N_("first ask which method to use, as `study` does")},
                   {NULL}},
               DRILL_FILE_PARAMS},
    .run = run_drill,
};

const struct command ANSWER_COMMAND = {
    .name = "answer",
    .usage = N_("answer VALUE"),
    .summary = N_("answer the open question; alone, see the solution"),
    .details = N_(
        "Give a letter, some numbers, or an amount: 512 MiB, 2^32 bits, 185 million, 3.7%, 1/11. At a prompt "
        "you may leave out the word answer. After a right answer, or a second wrong one, the solution is "
        "run, and the next part comes."),
    .example = "drill phones seed=7\nanswer 12.5 MB",
    .words = WORDS_REST,
    .run = run_answer,
};

const struct command NEXT_COMMAND = {
    .name = "next",
    .usage = N_("next"),
    .summary = N_("show the open question, or bring the next one, as Enter does"),
    .example = "drill phones seed=7\nanswer\nnext",
    .run = run_next,
};
