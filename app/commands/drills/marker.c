#include "app/commands/drills/marker.h"

#include "app/commands/drills/attempt.h"

void marked_remark(struct report *report, struct marked *sheet, const char *format, ...)
{
    const char *remark = NULL;

    REPORT_FORMAT_INTO(remark, report, format);
    sheet->remark =
        sheet->remark[0] != '\0' ? report_format(report, _("%s %s"), sheet->remark, remark) : remark;
}

const char *fault_of_codes(void)
{
    return _(
        "The codes in its headings do not match. The secret or the name is not the one that it was made with, "
        "or its drills need file=.");
}

static const struct drill *find_drill(const struct marker *marker, const GPtrArray *drills, const char *student,
                                      const struct returned_question *returned)
{
    struct sheet_place place = {&marker->secret, student, returned->number, returned->count};

    if (place.number < 1 || place.number > place.count || place.count > MOST_SHEET_QUESTIONS)
        return NULL;
    for (guint i = 0; i < drills->len; i++)
        if (strncmp(sheet_code(place, drills->pdata[i], NULL).text, returned->code, CODE_OF_DRILL) == 0)
            return drills->pdata[i];
    return NULL;
}

static void judge(struct report *report, struct marked *sheet, const struct variant *variant,
                  const struct returned_question *returned)
{
    const struct question *question = &variant->questions[STAGE_MAIN];
    struct attempt attempt = attempt_find(question, returned);
    const char *remark = attempt_remark(attempt, question, returned, report);
    bool has_slip = !attempt.marking.is_right && attempt.marking.remark != NULL;
    g_autoptr(GString) asked = g_string_new(NULL);

    sheet_append_asked(asked, question);
    if (remark != NULL)
        marked_remark(report, sheet, "%s", remark);
    sheet->right += attempt.marking.is_right;
    sheet->answers[returned->number - 1] =
        (struct marked_answer){.drill = variant->drill,
                               .markdown = report_format(report, "%s", asked->str),
                               .working = report_format(report, "%s", question->working),
                               .given = report_format(report, "%s", attempt.text),
                               .key_as_said = key_to_say(question, report),
                               .slip = has_slip ? report_format(report, "%s", attempt.marking.remark) : NULL,
                               .is_right = attempt.marking.is_right};
}

static bool mark_question(const struct marker *marker, struct marked *sheet,
                          const struct returned_question *returned, const char **fault)
{
    struct call *call = marker->call;
    struct sheet_place place = {&marker->secret, sheet->student, returned->number, returned->count};
    const struct drill *drill = find_drill(marker, marker->catalogue->drills, sheet->student, returned);

    if (drill == NULL) {
        *fault = fault_of_codes();
        return true;
    }

    g_autoptr(Variant) variant =
        sheet_pose(place, drill, params_has(call->params, "feedback") ? FOR_SHEET : FOR_KEY, call);

    if (variant == NULL)
        return false;
    if (sheet->answers == NULL) {
        sheet->count = returned->count;
        sheet->answers = report_allocate(call->report, sheet->count, sizeof *sheet->answers);
    }
    if (!g_str_equal(sheet_code(place, drill, variant).text, returned->code))
        *fault = report_format(
            call->report, _("The numbers of the drill %s have changed since the sheet was made."), drill->name);
    else if (sheet->count != returned->count)
        *fault = _("It has questions from two different sheets.");
    else if (sheet->answers[returned->number - 1].drill != NULL)
        *fault = _("It has one question twice.");
    else
        judge(call->report, sheet, variant, returned);
    return true;
}

/* If a student has respelled their name, the codes still tell whose sheet it is. A sheet that bears another
 * student's name is left to fail. */
static void find_owner(const struct marker *marker, struct marked *sheet, const struct returned_question *first)
{
    sheet->enrolled = roster_find(marker->roster, sheet->student);
    if (sheet->enrolled != NULL || marker->likely_drills == NULL)
        return;
    for (guint i = 0; i < marker->roster->len && !should_stop(); i++) {
        if (find_drill(marker, marker->likely_drills, roster_at(marker->roster, i)->name, first) != NULL) {
            marked_remark(marker->call->report, sheet, _("The name on it is \"%s\"."),
                          SHOW_TEXT(sheet->student));
            sheet->enrolled = roster_at(marker->roster, i);
            sheet->student = sheet->enrolled->name;
            return;
        }
    }
}

/* A sheet that has lost its line "Student:" is tried with its file's name. */
bool marker_mark(const struct marker *marker, const char *text, struct marked *sheet, const char **fault)
{
    struct report *report = marker->call->report;
    g_autoptr(Report) scratch = report_new();
    g_autoptr(GArray) questions = g_array_new(FALSE, FALSE, sizeof(struct returned_question));
    const char *student = sheet_parse(text, scratch, questions);
    g_autofree char *base = g_filename_display_basename(sheet->file);

    if (questions->len == 0) {
        *fault = _("It has none of a sheet's headings.");
        return true;
    }
    if (strrchr(base, '.') != NULL)
        *strrchr(base, '.') = '\0';
    sheet->student = report_format(report, "%s", student != NULL ? student : base);
    if (marker->roster != NULL)
        find_owner(marker, sheet, &g_array_index(questions, struct returned_question, 0));
    for (guint i = 0; i < questions->len && *fault == NULL; i++)
        if (!mark_question(marker, sheet, &g_array_index(questions, struct returned_question, i), fault))
            return false;
    for (unsigned i = 0; i < sheet->count; i++)
        if (sheet->answers[i].drill == NULL)
            marked_remark(report, sheet, _("Question %u is gone from the sheet."), i + 1);
    return true;
}
