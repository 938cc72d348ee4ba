#include "app/commands/drills/marks.h"

#include "app/commands/drills/class_folder.h"
#include "app/commands/drills/sheets.h"
#include "views/report/language.h"

bool have_same_questions(const struct marked *a, const struct marked *b)
{
    if (a->answers == NULL || b->answers == NULL || a->count != b->count)
        return false;
    for (unsigned i = 0; i < a->count; i++)
        if (a->answers[i].drill != b->answers[i].drill && a->answers[i].drill != NULL &&
            b->answers[i].drill != NULL)
            return false;
    return true;
}

/* How the class did at one question. */
struct question_tally {
    const struct drill *drill;
    uint64_t sheets, right, blank;
    const char *slip; /* the commonest; or NULL */
    guint slip_count;
};

static struct question_tally tally_question(const struct marks *marks, unsigned number)
{
    g_autoptr(GHashTable) slips = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    struct question_tally tally = {0};

    for (guint i = 0; i < marks->sheets->len; i++) {
        const struct marked *sheet = marked_at(marks->sheets, i);

        if (sheet->answers == NULL || !have_same_questions(sheet, &marks->usual))
            continue;

        const struct marked_answer *answer = &sheet->answers[number];

        tally.drill = answer->drill != NULL ? answer->drill : tally.drill;
        tally.sheets++;
        tally.right += answer->is_right;
        tally.blank += answer->drill == NULL || answer->given[0] == '\0';
        if (answer->slip == NULL)
            continue;
        if (!g_hash_table_contains(slips, answer->slip))
            g_hash_table_insert(slips, (void *)answer->slip, g_new0(guint, 1));

        guint *count = g_hash_table_lookup(slips, answer->slip);

        if (++*count > tally.slip_count) {
            tally.slip = answer->slip;
            tally.slip_count = *count;
        }
    }
    return tally;
}

static void show_questions(const struct marks *marks, struct report *report)
{
    struct table *table =
        panel_table(report_panel(report, "questions", BELOW, 0, _("How the class did")),
                    TABLE(report, "questions", {"question", ""}, {"name"}, {NULL, _("drill")},
                          {NULL, "", FIT_OPTIONAL}, {"right", _("right")}, {"wrong", C_("answers", "wrong")},
                          {"blank", C_("answers", "blank")}, {"slip", _("the commonest slip"), FIT_WRAP}));

    for (unsigned i = 0; i < marks->usual.count; i++) {
        struct question_tally tally = tally_question(marks, i);

        if (tally.drill == NULL)
            continue;
        TABLE_ROW(table, value_count(i + 1), value_text(tally.drill->name),
                  typed_name_value(report, tally.drill->name),
                  value_as(ROLE_SET, value_of(VALUE_BAR, (double)tally.right / (double)tally.sheets)),
                  value_count(tally.right), value_count(tally.sheets - tally.right - tally.blank),
                  value_count(tally.blank),
                  tally.slip != NULL
                      ? value_text(report_format(report, "%u × %s", tally.slip_count, tally.slip))
                      : value_none());
    }
}

/* The questions come last, so that they are still on the screen after a long list of students. */
void marks_show(const struct marks *marks, struct report *report)
{
    struct table *table = panel_table(report_panel(report, "students", BELOW, 0, _("The marks")),
                                      TABLE(report, "students", {"name", _("student")}, {"right", _("right")},
                                            {"of", _("of")}, {"file"}, {"remark", "", FIT_WRAP}));
    double right = 0, asked = 0;
    uint64_t marked = 0;

    for (guint i = 0; i < marks->sheets->len; i++) {
        const struct marked *sheet = marked_at(marks->sheets, i);

        right += sheet->right;
        asked += sheet->answers != NULL ? sheet->count : 0;
        marked += sheet->answers != NULL;
        TABLE_ROW(table, value_text(sheet->student), value_as(ROLE_SET, value_count(sheet->right)),
                  value_count(sheet->count), value_text(sheet->file),
                  value_as(ROLE_WRONG, value_text(sheet->remark)));
    }
    show_questions(marks, report);
    if (marks->refused->len > 0)
        report_summary(report, ROLE_TEXT, _("Marked %s: %s of the answers are right. %s could not be marked."),
                       COUNTED(marked, "%s sheet", "%s sheets"), SHOW_RATE(right / asked),
                       COUNTED(marks->refused->len, "%s file", "%s files"));
    else
        report_summary(report, ROLE_TEXT, _("Marked %s: %s of the answers are right."),
                       COUNTED(marked, "%s sheet", "%s sheets"), SHOW_RATE(right / asked));
    report->scrolls = true;
}

/* Each question has these columns in the CSV. */
enum column_group { GROUP_MARK, GROUP_ANSWER, GROUP_KEY, GROUP_COUNT };

static struct value cell_of(const struct marked *sheet, enum column_group group, unsigned i)
{
    if (i >= sheet->count)
        return value_none();
    if (group == GROUP_MARK)
        return value_count(sheet->answers != NULL && sheet->answers[i].is_right);
    if (sheet->answers == NULL || sheet->answers[i].drill == NULL)
        return value_none();
    return value_text(group == GROUP_ANSWER ? sheet->answers[i].given : sheet->answers[i].key_as_said);
}

static bool write_row(const struct marked *sheet, unsigned questions, bool has_ids, struct output *output,
                      struct error *error)
{
    g_autoptr(GArray) row = g_array_new(FALSE, FALSE, sizeof(struct value));
    bool is_student = sheet->student[0] != '\0';

    if (has_ids)
        g_array_append_vals(
            row, LIST_OF(struct value, value_text(sheet->enrolled != NULL ? sheet->enrolled->id : "")));
    g_array_append_vals(row, LIST_OF(struct value, value_text(sheet->student),
                                     is_student ? value_count(sheet->right) : value_none(),
                                     is_student ? value_count(sheet->count) : value_none(),
                                     value_text(sheet->file), value_text(sheet->remark)));
    for (unsigned i = 0; i < GROUP_COUNT * questions; i++)
        g_array_append_vals(
            row, (struct value[]){cell_of(sheet, (enum column_group)(i / questions), i % questions)}, 1);
    return output_csv_row(output, (struct value *)(void *)row->data, row->len, error);
}

/* It starts with a byte-order mark, without which Excel would not read the names as UTF-8. */
bool marks_write_csv(const struct marks *marks, bool has_ids, struct output *output, struct error *error)
{
    static const char *const GROUPS[] = {"mark", "answer", "key"};
    g_autoptr(GString) heading = g_string_new("\xef\xbb\xbf");
    unsigned questions = 0;

    for (guint i = 0; i < marks->sheets->len; i++)
        questions = MAX(questions, marked_at(marks->sheets, i)->count);
    g_string_append_printf(heading, "%sname,right,of,file,remark", has_ids ? "id," : "");
    for (unsigned i = 0; i < GROUP_COUNT * questions; i++)
        g_string_append_printf(heading, ",%s_%u", GROUPS[i / questions], i % questions + 1);

    bool ok = output_line(output, (struct key){heading->str, heading->len}, error);

    for (guint i = 0; ok && i < marks->sheets->len; i++)
        ok = write_row(marked_at(marks->sheets, i), questions, has_ids, output, error);
    for (guint i = 0; ok && i < marks->refused->len; i++)
        ok = write_row(marked_at(marks->refused, i), questions, has_ids, output, error);
    return ok;
}

/* It adds nothing if the text is NULL or empty. */
static void append_paragraph(GString *page, const char *label, const char *text)
{
    if (text == NULL || text[0] == '\0')
        return;
    g_string_append_printf(page, "\n%s", label);
    append_as_text(page, text);
    g_string_append_c(page, '\n');
}

static char *compose_feedback(const struct marked *sheet)
{
    GString *page = g_string_new(NULL);

    g_string_append_printf(page, _("# Your homework: %u of %u right\n"), sheet->right, sheet->count);
    append_paragraph(page, _("Name: "), sheet->student);
    for (unsigned i = 0; i < sheet->count; i++) {
        const struct marked_answer *answer = &sheet->answers[i];

        g_string_append_printf(
            page, answer->is_right ? _("\n## Question %u: right\n") : _("\n## Question %u: wrong\n"), i + 1);
        if (answer->drill == NULL) {
            append_paragraph(page, "", _("This question was not on the sheet that you handed in."));
            continue;
        }
        g_string_append_printf(page, "\n%s", answer->markdown);
        append_paragraph(page, _("You wrote: "), answer->given[0] != '\0' ? answer->given : _("nothing"));
        append_paragraph(page, "", answer->slip);
        append_paragraph(page, _("The right answer: "), answer->key_as_said);
        append_paragraph(page, "", answer->working);
    }
    return g_string_free(page, FALSE);
}

bool marks_write_feedback(const struct marks *marks, struct call *call)
{
    g_auto(ClassFolder) folder = {0};

    if (!class_folder_open(&folder, call, "feedback"))
        return false;
    for (guint i = 0; i < marks->sheets->len; i++) {
        const struct marked *sheet = marked_at(marks->sheets, i);
        g_autofree char *page = sheet->answers != NULL ? compose_feedback(sheet) : NULL;

        if (!task_continue(call->task, _("Writing"), i, marks->sheets->len, call->error) ||
            (page != NULL && class_folder_write(&folder, sheet->student, page) == NULL))
            return false;
    }
    report_note(call->report, _("Each student's answers, corrected, are in %s."),
                SHOW_TEXT(params_text(call->params, "feedback")));
    return true;
}
