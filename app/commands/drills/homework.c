/* homework: a sheet for each student, with numbers of their own. */
#include "app/commands/drills/catalogue.h"
#include "app/commands/drills/marking.h"
#include "app/commands/drills/sheets.h"

#include <errno.h>

/* A class of this size should get so many different answers. */
enum { CLASS = 120, ENOUGH_ANSWERS = 50, SHORT_SECRET = 12 };

struct homework {
    struct call *call;
    struct secret secret;
    GPtrArray *drills, *students;
    GHashTable *file_names; /* those that are taken, in folded case */
    struct output *key;     /* may be NULL */
    struct table *sheets;
};

/* Whatever could leave the folder, or is refused by Windows, becomes an underscore. Names that a file system
 * could take for the same get numbers. */
static char *file_name_for(struct homework *homework, const char *student)
{
    g_autofree char *stem = g_strdelimit(g_strdup(student), "/\\:*?\"<>|", '_');
    bool is_device = g_regex_match_simple("^(con|prn|aux|nul|com\\d|lpt\\d)(\\.|$)", stem, G_REGEX_CASELESS, 0);

    for (char *at = stem; *at == '.' || *at == '~' || *at == '-'; at++)
        *at = '_';
    for (unsigned number = 1;; number++) {
        g_autofree char *name = g_strconcat(is_device ? "_" : "", stem,
                                            number > 1 ? shown_format("-%u", number).text : "", ".md", NULL);
        g_autofree char *plain = g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);

        if (g_hash_table_add(homework->file_names, g_utf8_casefold(plain, -1)))
            return g_steal_pointer(&name);
    }
}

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

        struct value row[] = {value_text(student), value_count(i + 1),
                              value_text(key_to_type(&variant->questions[STAGE_MAIN], variant->owner))};

        if (homework->key != NULL && !output_row(homework->key, row, G_N_ELEMENTS(row), call->error))
            return false;
    }
    return true;
}

/* A file that is there already may hold a student's answers, so a copy of it is always kept. */
static bool write_sheet(struct homework *homework, const char *student, const GString *sheet)
{
    struct call *call = homework->call;
    g_autofree char *name = file_name_for(homework, student),
                    *path = g_build_filename(params_text(call->params, "out"), name, NULL);
    g_autoptr(Report) said = report_new();
    struct output *output = output_open(path, params_place(call->params, "out"), call->task, said, call->error);

    if (output == NULL)
        return false;
    output_set_backup(output, BACKUP_ALWAYS);
    if (!output_close(output, output_write(output, sheet->str, sheet->len, call->error), call->error))
        return false;
    if (said->notes->len > 0)
        report_note(call->report, _("The folder had other sheets of the same names. Their copies are beside "
                                    "the new ones, with .hashscope-backup in their names."));
    TABLE_ROW(homework->sheets, value_text(student), value_text(name));
    return true;
}

/* Every sheet is made before any is written, so that a fault in a drill leaves no half of a class. */
static bool write_all_sheets(struct homework *homework, const char *folder)
{
    struct call *call = homework->call;
    GPtrArray *students = homework->students;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < students->len; i++) {
        g_autoptr(GString) sheet = g_string_new(NULL);

        if (!task_continue(call->task, _("Making sheets"), i, students->len, call->error) ||
            !compose(homework, students->pdata[i], sheet))
            return false;
        g_ptr_array_add(texts, g_strdup(sheet->str));
    }
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return FAIL(call->error, params_place(call->params, "out"), ERROR_FILE,
                    _("The folder %s cannot be made: %s.\nChoose another out=."), SHOW_TEXT(folder),
                    describe_errno(errno));
    for (guint i = 0; i < students->len; i++)
        if (!task_continue(call->task, _("Writing"), i, students->len, call->error) ||
            !write_sheet(homework, students->pdata[i], &(GString){texts->pdata[i], strlen(texts->pdata[i])}))
            return false;
    return true;
}

/* Two answers count as different only if one would be marked wrong for the other. Returns -1 on error. */
static int count_different_answers(struct homework *homework, const struct drill *drill)
{
    g_autoptr(Report) scratch = report_new();
    g_autoptr(GPtrArray) different = g_ptr_array_new();

    for (unsigned i = 0; i < CLASS; i++) {
        g_autoptr(Variant) variant = variant_pose(drill, random_for_seed(drill, i), FOR_KEY, homework->call);
        struct marking marking = {0};

        if (variant == NULL)
            return -1;
        for (guint j = 0; j < different->len && !marking.is_right; j++) {
            struct error ignored = {0};

            marking_judge(&variant->questions[STAGE_MAIN], different->pdata[j], HOMEWORK_TOLERANCE, NOWHERE,
                          &marking, &ignored);
            error_clear(&ignored);
        }
        if (!marking.is_right)
            g_ptr_array_add(different, (void *)key_to_type(&variant->questions[STAGE_MAIN], scratch));
    }
    return (int)different->len;
}

static bool list_questions(struct homework *homework)
{
    struct report *report = homework->call->report;
    struct table *table =
        panel_table(report_panel(report, "questions", BELOW, 0, _("The questions")),
                    TABLE(report, "questions", {"question", ""}, {"name", _("drill")}, {"type", _("type")},
                          {"different_answers", _("different answers in a class of 120")}));

    for (guint i = 0; i < homework->drills->len; i++) {
        const struct drill *drill = homework->drills->pdata[i];
        int count = count_different_answers(homework, drill);

        if (count < 0)
            return false;
        TABLE_ROW(table, value_count(i + 1), value_text(drill->name),
                  value_text(QUESTION_TYPES[section_type(drill->questions[STAGE_MAIN])]),
                  value_as(count < ENOUGH_ANSWERS ? ROLE_WRONG : ROLE_SET, value_count((uint64_t)count)));
        if (count < ENOUGH_ANSWERS)
            report_omission(
                report,
                _("The drill %s cannot vary much: a class of %d gets only %s, so many students share one."),
                drill->name, CLASS, COUNTED((uint64_t)count, "%s different answer", "%s different answers"));
    }
    return true;
}

static bool check_places(struct call *call, const char *folder)
{
    g_autofree char *expanded =
        params_has(call->params, "key") ? path_expand(params_text(call->params, "key")) : NULL;
    g_autofree char *key = expanded != NULL ? g_canonicalize_filename(expanded, NULL) : NULL;
    g_autofree char *whole = g_canonicalize_filename(folder, NULL), *inside = g_strconcat(whole, "/", NULL);

    if (key != NULL && g_str_has_prefix(key, inside))
        return FAIL(call->error, params_place(call->params, "key"), ERROR_CONFLICT,
                    _("The key would be in the folder that the students get.\nPut it somewhere else."));
    return true;
}

static bool run_homework(struct call *call)
{
    if (!params_has(call->params, "roster") || !params_has(call->params, "out"))
        return FAIL(call->error, call->verb_place, ERROR_MISSING,
                    _("homework needs the students, and a folder for their sheets.\nAdd roster=FILE, with one "
                      "name on each line, and out=FOLDER."));

    g_autofree char *folder = path_expand(params_text(call->params, "out"));
    g_autoptr(Catalogue) catalogue = catalogue_open(call, true);
    g_autoptr(GPtrArray) drills = g_ptr_array_new(), students = catalogue != NULL ? roster_read(call) : NULL;
    g_autoptr(GHashTable) file_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct homework homework = {call, .drills = drills, .students = students, .file_names = file_names,
                                .sheets = TABLE(call->report, "sheets", {"student"}, {"file"})};

    if (students == NULL || !secret_read(call, &homework.secret) || !check_places(call, folder))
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
    }

    bool ok =
        homework.key == NULL || output_line(homework.key, key_of("student\tquestion\tanswer"), call->error);

    if (!output_close(homework.key, ok && write_all_sheets(&homework, folder), call->error))
        return false;
    if (strlen(params_text(call->params, "secret")) < SHORT_SECRET)
        report_omission(
            call->report,
            _("A student could find so short a secret by trying guesses. A phrase of several words is safer."));
    report_summary(call->report, ROLE_TEXT,
                   _("Wrote %s to %s, each with %s. Keep the secret, because `mark` needs it."),
                   COUNTED(students->len, "%s sheet", "%s sheets"), SHOW_TEXT(params_text(call->params, "out")),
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
    .most_words = MOST_SHEET_QUESTIONS,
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
