/* mark: the sheets that students have handed in. */
#include "app/commands/drills/class_folder.h"
#include "app/commands/drills/marker.h"
#include "app/input/folder.h"
#include "app/input/text_file.h"

enum { LARGEST_SHEET = 1 << 20 };

static bool mark_file(const struct marker *marker, struct marks *marks, const char *path, const char *file)
{
    struct call *call = marker->call;
    struct error error = {0};
    const char *encoding =
        params_text(call->params, params_has(call->params, "sheet_encoding") ? "sheet_encoding" : "encoding");
    g_autofree char *text =
        text_file_read(path, encoding, LARGEST_SHEET, _("That is too much for a sheet."), call->task, &error);
    struct marked sheet = {"", report_format(call->report, "%s", file), "",
                           report_format(call->report, "%s", path)};
    const char *fault = NULL;
    bool is_stopped = error.code == ERROR_INTERRUPTED;

    error_clear(&error);
    if (is_stopped)
        return fail_as_interrupted(call->error);
    if (text == NULL)
        fault = _("It is not plain text in this encoding. Unpack it if it is a zip. Otherwise save it as plain "
                  "UTF-8, "
                  "or mark it apart with sheet_encoding= and another out=.");
    else if (!marker_mark(marker, text, &sheet, &fault))
        return false;
    if (fault != NULL) {
        g_array_append_vals(marks->refused, &(struct marked){"", sheet.file, fault, sheet.path}, 1);
        return true;
    }

    g_autofree char *identity = student_identity(sheet.student);

    sheet.identity = report_format(call->report, "%s", identity);
    g_array_append_val(marks->sheets, sheet);
    return true;
}

/* What a Mac, Windows or an editor leaves in a folder. */
static bool is_litter(const char *file)
{
    g_autofree char *base = g_filename_display_basename(file);

    return g_regex_match_simple("^(\\._.*|\\.DS_Store|Thumbs\\.db|desktop\\.ini|\\..*\\.sw.|.*\\.(md|txt)~)$",
                                base, 0, 0);
}

static bool mark_folder(const struct marker *marker, struct marks *marks, const char *path)
{
    struct call *call = marker->call;
    g_autofree char *folder = g_strconcat(path, g_str_has_suffix(path, "/") ? "" : "/", NULL);
    g_autoptr(GPtrArray) inputs = input_list_new(), litter = g_ptr_array_new();

    if (!folder_open(folder, true, inputs, call->task, call->report, call->error))
        return false;
    for (guint i = 0; i < inputs->len; i++) {
        const char *whole = input_name(inputs->pdata[i]), *file = whole + strlen(folder);

        if (is_litter(file))
            g_ptr_array_add(litter, (void *)file);
        else if (!task_continue(call->task, _("Marking"), i, inputs->len, call->error) ||
                 !mark_file(marker, marks, whole, file))
            return false;
    }
    note_skipped(call->report, litter, _("left by a system or an editor"));
    return true;
}

/* This is the majority vote algorithm. If no set of questions has a majority, any will do. */
static struct marked find_usual(const GArray *sheets)
{
    guint candidate = 0, lead = 0;

    for (guint i = 0; i < sheets->len; i++) {
        candidate = lead == 0 ? i : candidate;
        lead = have_same_questions(marked_at(sheets, i), marked_at(sheets, candidate)) ? lead + 1 : lead - 1;
    }
    return *marked_at(sheets, candidate);
}

/* A sheet that was refused may only have a respelled name. Trying every name with every drill on every sheet
 * would take minutes after a wrong secret, so only a lone sheet is tried with all the drills. */
static bool retry_with_roster(struct marker marker, struct marks *marks)
{
    struct marked usual = marks->sheets->len > 0 ? find_usual(marks->sheets) : (struct marked){0};
    const GArray *refused = marks->refused;
    g_autoptr(GPtrArray) drills = g_ptr_array_new();

    if (usual.count > 0 && usual.answers[0].drill != NULL)
        g_ptr_array_add(drills, (void *)usual.answers[0].drill);
    marker.likely_drills = refused->len == 1 ? marker.catalogue->drills : drills;
    marks->refused = report_array(marker.call->report, sizeof(struct marked));
    for (guint i = 0; i < refused->len; i++)
        if (!task_continue(marker.call->task, _("Marking"), i, refused->len, marker.call->error) ||
            !mark_file(&marker, marks, marked_at(refused, i)->path, marked_at(refused, i)->file))
            return false;
    return true;
}

static bool mark_all(const struct marker *marker, struct marks *marks)
{
    struct call *call = marker->call;
    struct token word = call_word(call, 0);
    g_autofree char *path = path_expand(word.text);

    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return FAIL(call->error, word.place, ERROR_FILE,
                    _("There is no such folder or file.\nName the one that holds the sheets."));
    if (!(g_file_test(path, G_FILE_TEST_IS_DIR) ? mark_folder(marker, marks, word.text)
                                                : mark_file(marker, marks, word.text, word.text)))
        return false;
    if (marker->roster != NULL && !retry_with_roster(*marker, marks))
        return false;

    struct table *unread = TABLE(call->report, "unread", {"file"}, {"reason"});
    const struct marked *likeliest = NULL; /* to explain why none was marked */

    for (guint i = 0; i < marks->refused->len; i++) {
        const struct marked *each = marked_at(marks->refused, i);

        TABLE_ROW(unread, value_text(each->file), value_as(ROLE_WRONG, value_text(each->remark)));
        report_omission(call->report, _("%s was not marked. %s"), SHOW_TEXT(each->file), each->remark);
        likeliest = likeliest == NULL || g_str_equal(each->remark, fault_of_codes()) ? each : likeliest;
    }
    if (marks->sheets->len > 0)
        return true;
    if (likeliest == NULL)
        return FAIL(call->error, word.place, ERROR_MISSING,
                    _("This folder has no files.\nName the one that holds the sheets."));
    return FAIL(
        call->error, word.place, ERROR_MISMATCH, _("No sheet could be marked.\n%s"),
        report_format(call->report, _("%s was not marked. %s"), SHOW_TEXT(likeliest->file), likeliest->remark));
}

/* The students of the roster come first, in its order. */
static int by_student(const void *left, const void *right)
{
    const struct marked *a = left, *b = right;

    if (a->enrolled != NULL && b->enrolled != NULL)
        return (a->enrolled > b->enrolled) - (a->enrolled < b->enrolled);
    if (a->enrolled != NULL || b->enrolled != NULL)
        return a->enrolled != NULL ? -1 : 1;
    return strcmp(a->identity, b->identity);
}

static void add_absent(const struct marker *marker, struct marks *marks)
{
    struct report *report = marker->call->report;
    g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);
    GArray *absent = report_array(report, sizeof(struct value));

    for (guint i = 0; i < marks->sheets->len; i++)
        g_hash_table_add(present, (void *)marked_at(marks->sheets, i)->enrolled);
    for (guint i = 0; i < marker->roster->len; i++) {
        const struct student *student = roster_at(marker->roster, i);
        struct marked blank = {student->name,
                               "",
                               marks->refused->len > 0
                                   ? _("No sheet was marked. It may be one of the files that could not be.")
                                   : _("No sheet was marked."),
                               .identity = student->identity,
                               .enrolled = student,
                               .count = marks->usual.count};

        if (g_hash_table_contains(present, student))
            continue;
        g_array_append_vals(absent, (struct value[]){value_text(student->name)}, 1);
        g_array_append_val(marks->sheets, blank);
    }
    report_field(report, "absent", value_list((struct value *)(void *)absent->data, absent->len));
}

/* The sheets are in order, so those of one student are next to each other. */
static void remark_on_strays(const struct marker *marker, struct marks *marks)
{
    struct report *report = marker->call->report;

    for (guint i = 0; i < marks->sheets->len; i++) {
        struct marked *sheet = marked_at(marks->sheets, i);

        if (sheet->answers != NULL && !have_same_questions(sheet, &marks->usual))
            marked_remark(report, sheet, _("Its questions differ from those of most sheets."));
        if (marker->roster != NULL && sheet->enrolled == NULL)
            marked_remark(report, sheet, _("The roster does not have this name."));
        if (i > 0 && g_str_equal(sheet[-1].identity, sheet->identity)) {
            marked_remark(report, sheet - 1, _("%s has this name too."), SHOW_TEXT(sheet->file));
            marked_remark(report, sheet, _("%s has this name too."), SHOW_TEXT(sheet[-1].file));
        }
    }
}

static bool run_mark(struct call *call)
{
    const char *feedback = params_text(call->params, "feedback");
    g_autoptr(Catalogue) catalogue = catalogue_open(call, true);
    struct marker marker = {call, .catalogue = catalogue};
    struct marks marks = {report_array(call->report, sizeof(struct marked)),
                          report_array(call->report, sizeof(struct marked))};
    struct output *output = NULL;

    if (catalogue == NULL || !secret_read(call, &marker.secret))
        return false;
    if (feedback != NULL && path_is_within(feedback, call_word(call, 0).text))
        return FAIL(call->error, params_place(call->params, "feedback"), ERROR_CONFLICT,
                    _("The feedback would be among the sheets.\nPut it somewhere else."));
    if (params_has(call->params, "roster")) {
        marker.roster = roster_read(call);
        if (marker.roster == NULL)
            return false;
    }
    if (!mark_all(&marker, &marks) || !call_open_output(call, &output))
        return false;
    marks.usual = find_usual(marks.sheets);
    if (marker.roster != NULL)
        add_absent(&marker, &marks);
    g_array_sort(marks.sheets, by_student);
    remark_on_strays(&marker, &marks);
    marks_show(&marks, call->report);
    if (output != NULL) /* A teacher may have corrected an earlier file by hand. */
        output_set_backup(output, BACKUP_ALWAYS);

    bool ok = output == NULL || marks_write_csv(&marks, marker.roster != NULL && params_has(call->params, "id"),
                                                output, call->error);

    return output_close(output, ok && (feedback == NULL || marks_write_feedback(&marks, call)), call->error);
}

const struct command MARK_COMMAND = {
    .name = "mark",
    .usage = N_("mark DIR secret=TEXT out=FILE.csv"),
    .summary = N_("mark the sheets that `homework` wrote, as students hand them in"),
    .details = N_("It reads every file below the folder, whatever its name, and names those that it cannot "
                  "mark. A number must be within 1%. "
                  "With roster=, students who handed in nothing get a row too."),
    .example = "generate range=1..3 prefix=student out=class.txt\nhomework crawler roster=class.txt "
               "secret=\"blue kites in May\" out=week1\n"
               "mark week1 secret=\"blue kites in May\" out=marks.csv",
    .least_words = 1,
    .most_words = 1,
    .words = WORDS_PATH,
    .params = {SECRET_PARAMS,
               (const struct param_spec[]){
                   {"out", PARAM_PATH, NULL, N_("write the marks to this file, as CSV")},
                   {"feedback", PARAM_PATH, NULL,
                    N_("write each student's answers, corrected, to this folder")},
                   {"sheet_encoding", PARAM_TEXT, NULL,
                    N_("the encoding of the sheets alone, such as gbk or utf-16")},
                   {NULL}},
               DRILL_FILE_PARAMS},
    .run = run_mark,
};
