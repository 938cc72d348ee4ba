/* mark: the sheets that students have handed in. */
#include "app/commands/drills/catalogue.h"
#include "app/commands/drills/marking.h"
#include "app/commands/drills/sheets.h"
#include "app/input/folder.h"
#include "app/input/text_file.h"

enum { LARGEST_SHEET = 1 << 20 };

struct marked {
    const char *student, *file, *remark, *identity;
    unsigned right, count;
    const char *answers[MOST_SHEET_QUESTIONS]; /* NULL if the question is gone from the sheet */
    bool is_right[MOST_SHEET_QUESTIONS];
};

struct marker {
    struct call *call;
    struct secret secret;
    const struct catalogue *catalogue;
    GArray *sheets, *refused;    /* of struct marked; a refused one has only its file and its remark */
    const char *likeliest_fault; /* if no sheet can be marked */
    struct table *unread;
    unsigned most_questions;
};

static void add_remark(struct report *report, struct marked *sheet, const char *remark)
{
    sheet->remark = report_format(report, "%s%s%s", sheet->remark, sheet->remark[0] != '\0' ? " " : "", remark);
}

static const struct drill *find_drill(const struct marker *marker, struct sheet_place place, const char *code)
{
    for (guint i = 0; place.number >= 1 && place.number <= place.count && place.count <= MOST_SHEET_QUESTIONS &&
                      i < marker->catalogue->drills->len;
         i++)
        if (strncmp(sheet_code(place, catalogue_at(marker->catalogue, i), NULL).text, code, CODE_OF_DRILL) == 0)
            return catalogue_at(marker->catalogue, i);
    return NULL;
}

static const char *codes_differ(void)
{
    static const char TEXT[] = N_("Its codes do not match. The secret or the name is not the one that it was "
                                  "made with, or its drills need file=.");

    return _(TEXT);
}

/* Returns false only if the drill itself fails. */
static bool mark_question(struct marker *marker, struct marked *sheet, const struct returned_question *returned,
                          const char **fault)
{
    struct call *call = marker->call;
    struct sheet_place place = {&marker->secret, sheet->student, returned->number, returned->count};
    const struct drill *drill = find_drill(marker, place, returned->code);
    g_autoptr(Variant) variant = drill != NULL ? sheet_pose(place, drill, FOR_KEY, call) : NULL;
    struct marking marking = {0};
    struct error unreadable = {0};

    if (drill != NULL && variant == NULL)
        return false;
    if (drill == NULL) {
        *fault = codes_differ();
        return true;
    }
    if (!g_str_equal(sheet_code(place, drill, variant).text, returned->code)) {
        *fault = report_format(
            call->report, _("The numbers of the drill %s have changed since the sheet was made."), drill->name);
        return true;
    }
    if (returned->answer[0] != '\0' && !marking_judge(&variant->questions[STAGE_MAIN], returned->answer,
                                                      HOMEWORK_TOLERANCE, NOWHERE, &marking, &unreadable))
        add_remark(call->report, sheet, shown_format(_("Answer %u could not be read."), returned->number).text);
    else if (returned->has_more_lines && !marking.is_right)
        add_remark(call->report, sheet,
                   shown_format(_("Answer %u has several lines; check it by hand."), returned->number).text);
    error_clear(&unreadable);
    if (sheet->count != 0 && sheet->count != returned->count)
        *fault = _("It has questions from two different sheets.");
    else if (sheet->answers[returned->number - 1] != NULL)
        *fault = _("It has one question twice.");
    sheet->count = returned->count;
    sheet->answers[returned->number - 1] = report_format(call->report, "%s", returned->answer);
    sheet->is_right[returned->number - 1] = marking.is_right;
    sheet->right += marking.is_right;
    return true;
}

static void keep_sheet(struct marker *marker, struct marked sheet)
{
    struct report *report = marker->call->report;
    g_autofree char *identity = student_identity(sheet.student);

    for (unsigned i = 0; i < sheet.count; i++)
        if (sheet.answers[i] == NULL)
            add_remark(report, &sheet, shown_format(_("Question %u is gone from the sheet."), i + 1).text);
    for (guint i = 0; i < marker->sheets->len; i++) {
        struct marked *other = &g_array_index(marker->sheets, struct marked, i);

        if (g_str_equal(other->identity, identity)) {
            add_remark(report, other, shown_format(_("%s has this name too."), SHOW_TEXT(sheet.file)).text);
            add_remark(report, &sheet, shown_format(_("%s has this name too."), SHOW_TEXT(other->file)).text);
            break;
        }
    }
    sheet.identity = report_format(report, "%s", identity);
    marker->most_questions = MAX(marker->most_questions, sheet.count);
    g_array_append_val(marker->sheets, sheet);
}

/* A sheet that has lost its line "Student:" is tried with its file's name. */
static bool mark_text(struct marker *marker, const char *file, const char *text, const char **fault)
{
    struct report *report = marker->call->report;
    g_autoptr(Report) scratch = report_new();
    g_autoptr(GArray) questions = g_array_new(FALSE, FALSE, sizeof(struct returned_question));
    const char *student = sheet_parse(text, scratch, questions);
    g_autofree char *base = g_filename_display_basename(file);

    if (strrchr(base, '.') != NULL)
        *strrchr(base, '.') = '\0';

    struct marked sheet = {report_format(report, "%s", student != NULL ? student : base),
                           report_format(report, "%s", file), ""};

    if (questions->len == 0)
        *fault = _("It has none of a sheet's headings.");
    for (guint i = 0; i < questions->len && *fault == NULL; i++)
        if (!mark_question(marker, &sheet, &g_array_index(questions, struct returned_question, i), fault))
            return false;
    if (*fault == NULL)
        keep_sheet(marker, sheet);
    return true;
}

static bool mark_file(struct marker *marker, const char *path, const char *file)
{
    struct call *call = marker->call;
    struct error error = {0};
    const char *encoding =
        params_text(call->params, params_has(call->params, "sheet_encoding") ? "sheet_encoding" : "encoding");
    g_autofree char *text =
        text_file_read(path, encoding, LARGEST_SHEET, _("That is too much for a sheet."), call->task, &error);
    const char *fault = text == NULL ? _("It is not plain text in this encoding. Save it as plain UTF-8, or, "
                                         "if it is text, mark it apart with sheet_encoding=.")
                                     : NULL;
    bool is_stopped = error.code == ERROR_INTERRUPTED;

    error_clear(&error);
    if (is_stopped)
        return fail_as_interrupted(call->error);
    if (text != NULL && !mark_text(marker, file, text, &fault))
        return false;
    if (fault != NULL) {
        TABLE_ROW(marker->unread, value_text(file), value_as(ROLE_WRONG, value_text(fault)));
        report_omission(call->report, _("%s was not marked. %s"), SHOW_TEXT(file), fault);
        g_array_append_vals(marker->refused,
                            &(struct marked){"", report_format(call->report, "%s", file), fault}, 1);
        if (marker->likeliest_fault == NULL || fault == codes_differ())
            marker->likeliest_fault = call->report->omissions->pdata[call->report->omissions->len - 1];
    }
    return true;
}

static void append_numbers(GArray *row, const struct marked *sheet, unsigned most)
{
    for (unsigned i = 0; i < most; i++)
        g_array_append_vals(
            row, (struct value[]){i < sheet->count ? value_count(sheet->is_right[i]) : value_none()}, 1);
    for (unsigned i = 0; i < most; i++)
        g_array_append_vals(
            row, (struct value[]){sheet->answers[i] != NULL ? value_text(sheet->answers[i]) : value_none()}, 1);
}

/* It starts with a byte-order mark, without which Excel would not read the names as UTF-8. */
static bool write_marks(struct marker *marker, struct output *output)
{
    struct error *error = marker->call->error;
    g_autoptr(GString) heading = g_string_new("\xef\xbb\xbf"
                                              "name,right,of,file,remark");
    g_autoptr(GArray) row = g_array_new(FALSE, FALSE, sizeof(struct value));

    for (unsigned i = 1; i <= marker->most_questions; i++)
        g_string_append_printf(heading, ",mark_%u", i);
    for (unsigned i = 1; i <= marker->most_questions; i++)
        g_string_append_printf(heading, ",answer_%u", i);

    bool ok = output_line(output, (struct key){heading->str, heading->len}, error);

    g_array_append_vals(marker->sheets, marker->refused->data, marker->refused->len);
    for (guint i = 0; ok && i < marker->sheets->len; i++) {
        const struct marked *sheet = &g_array_index(marker->sheets, struct marked, i);

        g_array_append_vals(g_array_set_size(row, 0),
                            LIST_OF(struct value, value_text(sheet->student),
                                    sheet->student[0] != '\0' ? value_count(sheet->right) : value_none(),
                                    sheet->student[0] != '\0' ? value_count(sheet->count) : value_none(),
                                    value_text(sheet->file), value_text(sheet->remark)));
        append_numbers(row, sheet, marker->most_questions);
        ok = output_csv_row(output, (struct value *)(void *)row->data, row->len, error);
    }
    return ok;
}

static bool note_absent(struct marker *marker)
{
    struct report *report = marker->call->report;
    g_autoptr(GPtrArray) roster = roster_read(marker->call);
    g_autoptr(GHashTable) present = g_hash_table_new(g_str_hash, g_str_equal);
    GArray *absent = report_array(report, sizeof(struct value));

    if (roster == NULL)
        return false;
    for (guint i = 0; i < marker->sheets->len; i++)
        g_hash_table_add(present, (void *)g_array_index(marker->sheets, struct marked, i).identity);
    for (guint i = 0; i < roster->len; i++) {
        g_autofree char *identity = student_identity(roster->pdata[i]);
        struct marked blank = {report_format(report, "%s", (char *)roster->pdata[i]), "",
                               marker->refused->len > 0
                                   ? _("No sheet was marked. It may be one of the files that could not be.")
                                   : _("No sheet was marked."),
                               .count = marker->most_questions};

        if (g_hash_table_contains(present, identity))
            continue;
        g_array_append_vals(absent, (struct value[]){value_text(blank.student)}, 1);
        g_array_append_val(marker->sheets, blank);
    }
    report_field(report, "absent", value_list((struct value *)(void *)absent->data, absent->len));
    return true;
}

static void show_marks(struct marker *marker, guint marked)
{
    struct report *report = marker->call->report;
    struct table *table = panel_table(report_panel(report, "students", BELOW, 0, _("The marks")),
                                      TABLE(report, "students", {"name", _("student")}, {"right", _("right")},
                                            {"of", _("of")}, {"file"}, {"remark", "", FIT_WRAP}));
    double right = 0, asked = 0;

    for (guint i = 0; i < marker->sheets->len; i++) {
        const struct marked *sheet = &g_array_index(marker->sheets, struct marked, i);

        right += sheet->right;
        asked += i < marked ? sheet->count : 0;
        TABLE_ROW(table, value_text(sheet->student), value_as(ROLE_SET, value_count(sheet->right)),
                  value_count(sheet->count), value_text(sheet->file),
                  value_as(ROLE_WRONG, value_text(sheet->remark)));
    }
    report_summary(report, ROLE_TEXT, _("Marked %s: %s of the answers are right. %s could not be marked."),
                   COUNTED(marked, "%s sheet", "%s sheets"), SHOW_RATE(right / asked),
                   COUNTED(table_rows(marker->unread), "%s file", "%s files"));
    if (table_rows(marker->unread) == 0)
        report_summary(report, ROLE_TEXT, _("Marked %s: %s of the answers are right."),
                       COUNTED(marked, "%s sheet", "%s sheets"), SHOW_RATE(right / asked));
    report->scrolls = true;
}

static void free_input(void *input)
{
    input_free(input);
}

static bool mark_folder(struct marker *marker)
{
    struct call *call = marker->call;
    struct token word = call_word(call, 0);
    g_autofree char *folder = g_strconcat(word.text, g_str_has_suffix(word.text, "/") ? "" : "/", NULL);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(free_input);

    if (!folder_open(folder, true, inputs, call->task, call->report, call->error))
        return false;
    for (guint i = 0; i < inputs->len; i++)
        if (!task_continue(call->task, _("Marking"), i, inputs->len, call->error) ||
            !mark_file(marker, input_name(inputs->pdata[i]), input_name(inputs->pdata[i]) + strlen(folder)))
            return false;
    if (inputs->len == 0)
        return FAIL(call->error, word.place, ERROR_MISSING,
                    _("This folder has no files.\nName the one that holds the sheets."));
    if (marker->sheets->len == 0)
        return FAIL(call->error, word.place, ERROR_MISMATCH, _("No sheet in this folder could be marked.\n%s"),
                    marker->likeliest_fault);
    return true;
}

static bool run_mark(struct call *call)
{
    g_autoptr(Catalogue) catalogue = catalogue_open(call, true);
    g_autoptr(GArray) sheets = g_array_new(FALSE, FALSE, sizeof(struct marked));
    struct marker marker = {call, .catalogue = catalogue, .sheets = sheets,
                            .refused = report_array(call->report, sizeof(struct marked)),
                            .unread = TABLE(call->report, "unread", {"file"}, {"reason"})};
    struct output *output = NULL;

    if (catalogue == NULL || !secret_read(call, &marker.secret) || !mark_folder(&marker))
        return false;

    guint marked = sheets->len;

    if ((params_has(call->params, "roster") && !note_absent(&marker)) || !call_open_output(call, &output))
        return false;
    if (output != NULL) /* A teacher may have corrected an earlier file by hand. */
        output_set_backup(output, BACKUP_ALWAYS);
    show_marks(&marker, marked);
    return output == NULL || output_close(output, write_marks(&marker, output), call->error);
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
                   {"sheet_encoding", PARAM_TEXT, NULL,
                    N_("the encoding of the sheets alone, such as gbk or utf-16")},
                   {NULL}},
               DRILL_FILE_PARAMS},
    .run = run_mark,
};
