/* homework: a sheet for each student, with numbers of their own. */
#include "app/commands/drills/attempt.h"
#include "app/commands/drills/catalogue.h"
#include "app/commands/drills/class_folder.h"
#include "app/commands/drills/marking.h"
#include "app/commands/drills/roster.h"
#include "app/commands/drills/sheets.h"
#include "views/report/language.h"

/* A class of this size should get so many different answers. */
enum { CLASS = 120, ENOUGH_ANSWERS = 50, SHORT_SECRET = 12 };

struct homework {
    struct call *call;
    struct secret secret;
    GPtrArray *drills;
    const GArray *roster;
    struct output *key; /* may be NULL */
};

static bool compose(struct homework *homework, const char *student, GString *sheet)
{
    struct call *call = homework->call;

    sheet_append_heading(sheet, student);
    for (guint i = 0; i < homework->drills->len; i++) {
        struct sheet_place place = {&homework->secret, student, i + 1, homework->drills->len};
        g_autoptr(Variant) variant = sheet_pose(place, homework->drills->pdata[i], FOR_SHEET, call);

        if (variant == NULL)
            return false;
        sheet_append_question(sheet, place, variant);

        const struct question *question = &variant->questions[STAGE_MAIN];
        bool is_negative = question->answer->len == 1 && question_number(question, 0) < 0 &&
                           question->unit != UNIT_BYTES && question->unit != UNIT_RATE;

        /* As text, a negative number would get an apostrophe. */
        struct value row[] = {value_text(student), value_count(i + 1),
                              is_negative ? value_real(question_number(question, 0))
                                          : value_text(key_to_type(question, variant->owner))};

        if (homework->key != NULL && !output_row(homework->key, row, G_N_ELEMENTS(row), call->error))
            return false;
    }
    return true;
}

/* Every sheet is made before any is written, so that a fault in a drill leaves no half of a class. */
static bool write_all_sheets(struct homework *homework)
{
    struct call *call = homework->call;
    const GArray *roster = homework->roster;
    struct table *files = TABLE(call->report, "sheets", {"student"}, {"file"});
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_auto(ClassFolder) folder = {0};

    for (guint i = 0; i < roster->len; i++) {
        g_autoptr(GString) sheet = g_string_new(NULL);

        if (!task_continue(call->task, _("Making sheets"), i, roster->len, call->error) ||
            !compose(homework, roster_at(roster, i)->name, sheet))
            return false;
        g_ptr_array_add(texts, g_strdup(sheet->str));
    }
    if (!class_folder_open(&folder, call, "out"))
        return false;
    for (guint i = 0; i < roster->len; i++) {
        if (!task_continue(call->task, _("Writing"), i, roster->len, call->error))
            return false;

        const char *file = class_folder_write(&folder, roster_at(roster, i)->name, texts->pdata[i]);

        if (file == NULL)
            return false;
        TABLE_ROW(files, value_text(roster_at(roster, i)->name), value_text(file));
    }
    return true;
}

/* The answers of a class to one drill. Two count as different only if one would be marked wrong for the other.
 */
struct variety {
    const char *answers[CLASS];
    unsigned sharing[CLASS]; /* how many students have each */
    unsigned different, most_sharing;
    bool is_exact;
};

static bool measure_variety(struct call *call, const struct drill *drill, struct variety *variety)
{
    for (unsigned i = 0; i < CLASS; i++) {
        g_autoptr(Variant) variant = variant_pose(drill, random_for_seed(drill, i), FOR_KEY, call);
        unsigned same = 0;

        if (variant == NULL)
            return false;

        const struct question *question = &variant->questions[STAGE_MAIN];

        while (same < variety->different && !attempt_judge(question, variety->answers[same]).marking.is_right)
            same++;
        if (same == variety->different)
            variety->answers[variety->different++] = key_to_type(question, call->report);
        variety->sharing[same]++;
        variety->most_sharing = MAX(variety->most_sharing, variety->sharing[same]);
        variety->is_exact = question->unit >= UNIT_EXACT;
    }
    return true;
}

static bool list_questions(struct homework *homework)
{
    struct report *report = homework->call->report;
    struct table *table = panel_table(report_panel(report, "questions", BELOW, 0, _("The questions")),
                                      TABLE(report, "questions", {"question", ""}, {"name"}, {NULL, _("drill")},
                                            {"type"}, {NULL, _("type")}, {NULL, _("marked")},
                                            {"different_answers", _("different answers in a class of 120")}));

    for (guint i = 0; i < homework->drills->len; i++) {
        const struct drill *drill = homework->drills->pdata[i];
        const char *type = QUESTION_TYPES[section_type(drill->questions[STAGE_MAIN])];
        struct variety variety = {0};

        if (!measure_variety(homework->call, drill, &variety))
            return false;

        bool is_narrow = variety.different < ENOUGH_ANSWERS;

        TABLE_ROW(table, value_count(i + 1), value_text(drill->name), typed_name_value(report, drill->name),
                  value_text(type), value_text(_(type)),
                  value_text(variety.is_exact ? _("exactly") : _("within 1%")),
                  value_as(is_narrow ? ROLE_WRONG : ROLE_SET, value_count(variety.different)));
        if (is_narrow)
            report_omission(report,
                            _("The drill %s cannot vary much: a class of %d gets only %s, and %u students "
                              "share the commonest."),
                            typed_name(drill->name).text, CLASS,
                            COUNTED(variety.different, "%s different answer", "%s different answers"),
                            variety.most_sharing);
    }
    return true;
}

static bool check_request(struct call *call)
{
    if (!params_has(call->params, "roster") || !params_has(call->params, "out"))
        return FAIL(call->error, call->verb_place, ERROR_MISSING,
                    _("homework needs the students, and a folder for their sheets.\nAdd roster=FILE, with one "
                      "name on each line, and out=FOLDER."));

    if (call->words->len > MOST_SHEET_QUESTIONS)
        return FAIL(call->error, call_word(call, MOST_SHEET_QUESTIONS).place, ERROR_LIMIT,
                    _("A sheet may have up to %d questions.\nSet the rest as another homework."),
                    MOST_SHEET_QUESTIONS);
    if (params_has(call->params, "key") &&
        path_is_within(params_text(call->params, "key"), params_text(call->params, "out")))
        return FAIL(call->error, params_place(call->params, "key"), ERROR_CONFLICT,
                    _("The key would be in the folder that the students get.\nPut it somewhere else."));
    return true;
}

static bool run_homework(struct call *call)
{
    if (!check_request(call))
        return false;

    g_autoptr(Catalogue) catalogue = catalogue_open(call, true);
    g_autoptr(GPtrArray) drills = g_ptr_array_new();
    struct homework homework = {call, .drills = drills, .roster = catalogue != NULL ? roster_read(call) : NULL};

    if (homework.roster == NULL || !secret_read(call, &homework.secret))
        return false;
    for (guint i = 0; i < call->words->len; i++) {
        g_ptr_array_add(drills, (void *)catalogue_find(catalogue, call_word(call, i), call->error));
        if (drills->pdata[i] == NULL)
            return false;
    }
    if (!list_questions(&homework))
        return false;
    if (params_has(call->params, "key")) {
        homework.key =
            call_open_file(call, params_text(call->params, "key"), params_place(call->params, "key"));
        if (homework.key == NULL)
            return false;
        output_set_backup(homework.key, BACKUP_ALWAYS);
    }

    bool ok =
        homework.key == NULL || output_line(homework.key, key_of("student\tquestion\tanswer"), call->error);

    if (!output_close(homework.key, ok && write_all_sheets(&homework), call->error))
        return false;
    if (strlen(params_text(call->params, "secret")) < SHORT_SECRET)
        report_omission(
            call->report,
            _("A student could find so short a secret by trying guesses. A phrase of several words is safer."));
    report_summary(
        call->report, ROLE_TEXT, _("Wrote %s to %s, each with %s. Keep the secret, because `mark` needs it."),
        COUNTED(homework.roster->len, "%s sheet", "%s sheets"), SHOW_TEXT(params_text(call->params, "out")),
        COUNTED(drills->len, "%s question", "%s questions"));
    return true;
}

const struct command HOMEWORK_COMMAND = {
    .name = "homework",
    .usage = N_("homework DRILL... roster=FILE secret=TEXT out=DIR key=FILE"),
    .summary = N_("write a sheet for each student, with numbers of their own"),
    .details = N_("Each drill gives its main question. The numbers come from the secret and the student's "
                  "name, so `mark` needs only the sheets and the secret."),
    .example = "generate range=1..3 prefix=student out=class.txt\nhomework crawler median roster=class.txt "
               "secret=\"blue kites in May\" out=week1 key=key.tsv",
    .least_words = 1,
    .most_words = ANY_NUMBER,
    .words = WORDS_CHOICE,
    .list_choices = drill_names,
    .params = {SECRET_PARAMS,
               (const struct param_spec[]){
                   {"out", PARAM_PATH, NULL, N_("the folder for the sheets")},
                   {"key", PARAM_PATH, NULL, N_("write the answers to this file, as TSV")},
                   {NULL}},
               DRILL_FILE_PARAMS},
    .run = run_homework,
};
