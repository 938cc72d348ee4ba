#include "app/commands/drills/marker.h"

#include "app/commands/drills/amounts.h"
#include "app/commands/drills/marking.h"
#include "app/commands/drills/returned.h"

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

static const struct drill *find_drill(const struct marker *marker, const char *student,
                                      const struct returned_question *returned)
{
    struct sheet_place place = {&marker->secret, student, returned->number, returned->count};

    if (place.number < 1 || place.number > place.count || place.count > MOST_SHEET_QUESTIONS)
        return NULL;
    for (guint i = 0; i < marker->catalogue->drills->len; i++)
        if (strncmp(sheet_code(place, catalogue_at(marker->catalogue, i), NULL).text, returned->code,
                    CODE_OF_DRILL) == 0)
            return catalogue_at(marker->catalogue, i);
    return NULL;
}

/* What a student wrote, and how it was judged. */
struct attempt {
    const char *text;
    bool is_read;
    struct marking marking;
};

static struct attempt try_line(const struct question *question, const char *text)
{
    struct attempt attempt = {text};
    struct error unreadable = {0};

    attempt.is_read = marking_judge(question, text, HOMEWORK_TOLERANCE, NOWHERE, &attempt.marking, &unreadable);
    error_clear(&unreadable);
    return attempt;
}

/* An answer on its own line counts, if it can be read. Working below that ends with its result, so the last
 * line that can be read counts, and a bare amount goes before one in a sentence. */
static struct attempt choose_line(const struct question *question, const struct returned_question *returned)
{
    struct attempt best = try_line(question, returned->answer);

    if (best.is_read)
        return best;
    for (guint i = 0; i < returned->below->len; i++) {
        struct attempt attempt = try_line(question, g_array_index(returned->below, const char *, i));

        if (best.text[0] == '\0' ||
            (attempt.is_read && (!best.is_read || best.marking.is_in_words || !attempt.marking.is_in_words)))
            best = attempt;
    }
    return best;
}

/* A word that is neither the question's nor a usual one may change what the answer means. */
static bool has_own_words(const struct question *question, const char *text)
{
    static const char USUAL[] =
        "(?<![a-z])([a-z]|[kmgtp]i?b(it)?s?|\\w*(byte|bit|illion)s?|thousand|percent|about|approx\\w*|"
        "around|roughly|and|is|it|the|so|of|mod|ln|log|exp|sqrt)(?![a-z])|"
        "[大约左右答案是为需要个第号的和字节位比特兆零一二两三四五六七八九十百千万亿]";
    g_autofree char *rest = answer_replace(answer_normalise(text), USUAL, " "),
                    *asked = answer_normalise(question->text);
    g_auto(GStrv) words = g_regex_split_simple("[^a-z\\p{Han}]+|(?<=\\p{Han})", rest, 0, 0);

    for (char **word = words; *word != NULL; word++)
        if (strstr(asked, *word) == NULL)
            return true;
    return false;
}

/* Whether the line may have been misread. A wrong answer with several numbers may hold the right one too. */
static bool is_doubtful(const struct question *question, struct attempt attempt)
{
    if (question->unit == UNIT_CHOICE)
        return attempt.marking.is_right && answer_matches(attempt.text, "^\\W*[A-Fa-f]\\W.*\\W[A-Fa-f]\\W*$");

    g_autofree char *plain = answer_normalise(attempt.text);
    bool has_several =
        answer_matches(plain, question->unit <= UNIT_EXACT ? "[0-9][^0-9.]+[0-9]" : "[a-z\\p{Han}]");

    return has_own_words(question, attempt.text) || (has_several && !attempt.marking.is_right);
}

/* Whether another line takes back the one that counts. Working may come before its result, but not after it. */
static bool is_contradicted(const struct question *question, const struct returned_question *returned,
                            struct attempt attempt)
{
    bool is_after = attempt.text == returned->answer;

    for (guint i = 0; i < returned->below->len; i++) {
        const char *line = g_array_index(returned->below, const char *, i);
        struct attempt other = try_line(question, line);

        if (answer_hedges(line) || (is_after && other.is_read && !other.marking.is_right &&
                                    (!other.marking.is_in_words || attempt.text == returned->answer)))
            return true;
        is_after |= line == attempt.text;
    }
    return false;
}

/* Points out whatever may have got the wrong mark. */
static void remark_on(struct report *report, struct marked *sheet, const struct question *question,
                      const struct returned_question *returned, struct attempt attempt)
{
    guint lines = returned->below->len + (returned->answer[0] != '\0');
    bool has_rivals = attempt.marking.is_right ? is_contradicted(question, returned, attempt) : lines > 1;

    if (lines == 0 && (!returned->has_label || returned->lines_above > 1))
        marked_remark(report, sheet,
                      _("Question %u has nothing after \"Answer:\", but it was edited; check it by hand."),
                      returned->number);
    else if (lines > 0 && !attempt.is_read)
        marked_remark(report, sheet, _("Answer %u could not be read."), returned->number);
    else if (has_rivals || returned->has_two_answers)
        marked_remark(report, sheet, _("Answer %u has several lines; check it by hand."), returned->number);
    else if (attempt.marking.lacks_unit)
        marked_remark(report, sheet, _("Answer %u has the right digits, but no unit."), returned->number);
    else if (lines > 0 && is_doubtful(question, attempt))
        marked_remark(report, sheet, _("Answer %u has more in it than a result; check it by hand."),
                      returned->number);
}

static void judge(struct report *report, struct marked *sheet, const struct variant *variant,
                  const struct returned_question *returned)
{
    const struct question *question = &variant->questions[STAGE_MAIN];
    struct attempt attempt = choose_line(question, returned);
    bool has_slip = !attempt.marking.is_right && attempt.marking.remark != NULL;
    g_autoptr(GString) asked = g_string_new(NULL);

    sheet_append_asked(asked, question);
    remark_on(report, sheet, question, returned, attempt);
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
    const struct drill *drill = find_drill(marker, sheet->student, returned);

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
    if (sheet->enrolled != NULL || find_drill(marker, sheet->student, first) != NULL)
        return;
    for (guint i = 0; i < marker->roster->len && !should_stop(); i++) {
        if (find_drill(marker, roster_at(marker->roster, i)->name, first) != NULL) {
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
