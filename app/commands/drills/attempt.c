#include "app/commands/drills/attempt.h"

#include "app/commands/drills/answer_text.h"

struct attempt attempt_judge(const struct question *question, const char *text)
{
    struct attempt attempt = {text};
    struct error unreadable = {0};

    attempt.is_read = marking_judge(question, text, HOMEWORK_TOLERANCE, NOWHERE, &attempt.marking, &unreadable);
    error_clear(&unreadable);
    return attempt;
}

/* An answer on its own line counts, if it can be read. Working below that ends with its result, so the last
 * line that can be read counts, and a bare amount goes before one in a sentence. */
struct attempt attempt_find(const struct question *question, const struct returned_question *returned)
{
    struct attempt best = attempt_judge(question, returned->answer);

    if (best.is_read)
        return best;
    for (guint i = 0; i < returned->below->len; i++) {
        struct attempt attempt = attempt_judge(question, g_array_index(returned->below, const char *, i));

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
        struct attempt other = attempt_judge(question, line);

        if (answer_hedges(line) || (is_after && other.is_read && !other.marking.is_right &&
                                    (!other.marking.is_in_words || attempt.text == returned->answer)))
            return true;
        is_after |= line == attempt.text;
    }
    return false;
}

const char *attempt_remark(struct attempt attempt, const struct question *question,
                           const struct returned_question *returned, struct report *report)
{
    guint lines = returned->below->len + (returned->answer[0] != '\0');
    bool has_rivals = attempt.marking.is_right ? is_contradicted(question, returned, attempt) : lines > 1;

    if (lines == 0 && (!returned->has_label || returned->lines_above > 1))
        return report_format(
            report, _("Question %u has nothing after \"Answer:\", but it was edited; check it by hand."),
            returned->number);
    if (lines > 0 && !attempt.is_read)
        return report_format(report, _("Answer %u could not be read."), returned->number);
    if (has_rivals || returned->has_two_answers)
        return report_format(report, _("Answer %u has several lines; check it by hand."), returned->number);
    if (attempt.marking.lacks_unit)
        return report_format(report, _("Answer %u has the right digits, but no unit."), returned->number);
    if (lines > 0 && is_doubtful(question, attempt))
        return report_format(report, _("Answer %u has more in it than a result; check it by hand."),
                             returned->number);
    return NULL;
}
