#include "app/commands/drills/marking.h"

#include "app/commands/drills/amounts.h"
#include "app/commands/drills/answer_text.h"
#include "app/language/numerals.h"
#include "views/report/language.h"

#include <math.h>

static bool fail_to_read(const char *text, enum unit unit, struct place place, struct error *error)
{
    static const char *const HINTS[] = {
        [UNIT_BYTES] = N_("Write it like 512 MiB, 1.2 GB or 2^32 bits; `answer` alone shows the solution."),
        [UNIT_COUNT] = N_("Write it like 4096, 1e6 or 185 million; `answer` alone shows the solution."),
        [UNIT_RATE] = N_("Write it like 3.7%, 0.037 or 1/27; `answer` alone shows the solution."),
        [UNIT_EXACT] = N_("Write one number, such as 7; `answer` alone shows the solution."),
        [UNIT_LIST] = N_("Write the numbers in their order, like 3 10 7; `answer` alone shows the solution."),
        [UNIT_SET] = N_("Write the numbers like 3 7 10; `answer` alone shows the solution."),
    };

    if (unit == UNIT_CHOICE)
        return FAIL(error, place, ERROR_UNKNOWN,
                    _("\"%s\" is not one of the choices.\nGive its letter, as in `answer b`; `answer` alone "
                      "shows the solution."),
                    SHOW_TEXT(text));
    return FAIL(error, place, ERROR_NUMBER, _("\"%s\" is not an amount.\n%s"), SHOW_TEXT(text), _(HINTS[unit]));
}

static bool is_ordinal(const char *text, int index)
{
    g_autofree char *digits = numerals_to_digits(text);

    return g_str_equal(digits, shown_format("第%d个", index + 1).text);
}

/* "c", "(c)" or "c) a bitmap", but not "c, d". Returns -1 for none. */
static int find_choice_by_letter(const char *text)
{
    if (!answer_matches(text, "^\\(?[a-f]($|[).:,、]|\\s+\\p{Han})") || answer_hedges(text) ||
        answer_matches(text, "^\\(?[a-f][\\s).:,、]*(or|and|或者?|和)?\\s*\\(?[a-f]($|[).,、])"))
        return -1;
    return text[text[0] == '('] - 'a';
}

/* A structure's name is looked for in English too, and in the user's language. */
static bool label_has(const char *label, const char *words)
{
    const char *in_english = typed_name_original(words);

    return strlen(words) > 2 &&
           (strstr(label, words) != NULL || strstr(label, typed_name(words).text) != NULL ||
            (in_english != NULL && strstr(label, in_english) != NULL));
}

/* A choice is named by its label, by its letter, or by words that only its label has. Returns -1 for none. */
static int find_choice_named(const struct question *question, const char *text)
{
    g_autofree char *whole = answer_normalise(text);
    g_autofree char *chosen =
        answer_replace(g_strdup(whole), "^(option|choice|i (choose|pick)|(the answer|it) is|it.s)\\s+", "");
    g_autofree char *plain = answer_replace(
        g_strdup(chosen), "^我?(答案|应该)?(是|选项|选择|选|使用|用)\\s*|\\s*(选项|项|法)?[吧啊]?$", "");
    int count = (int)question->choices->len, letter = find_choice_by_letter(plain), found = -1, matches = 0;

    for (int i = 0; i < count; i++) {
        g_autofree char *label = answer_normalise(question_choice(question, (guint)i)->label);

        if (((g_str_equal(label, whole) || g_str_equal(label, plain)) && !answer_matches(plain, "^[a-f]$")) ||
            is_ordinal(plain, i))
            return i;
        if (letter >= 0 && letter != i && strlen(label) > 2 && g_str_has_suffix(plain, label))
            return -1; /* It has the letter of one choice, and the words of another. */
        if (label_has(label, plain)) {
            found = i;
            matches++;
        }
    }
    if (letter >= 0 && letter < count)
        return letter;
    return matches == 1 ? found : -1;
}

static int compare_reals(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void make_into_set(GArray *numbers)
{
    g_array_sort(numbers, compare_reals);
    for (guint i = numbers->len; i-- > 1;)
        if (g_array_index(numbers, double, i) == g_array_index(numbers, double, i - 1))
            g_array_remove_index(numbers, i);
}

static bool are_equal(const GArray *a, const GArray *b)
{
    return a->len == b->len && memcmp(a->data, b->data, a->len * sizeof(double)) == 0;
}

/* Words between the numbers, as in "bits 3 and 10" or "h1 = 3, h2 = 10", are passed over. */
static bool judge_list(const struct question *question, const char *text, struct marking *marking)
{
    static const char PASSED_OVER[] = "[a-z]_?[0-9]*(\\([^()]*\\))?\\s*[=:]|(?<=[0-9])-|"
                                      "(?<=.)\\([^()]*[a-z\\p{Han}][^()]*\\)$|(set to|[置设]为?)\\s*1$";
    g_autofree char *plain = answer_replace(answer_normalise(text), PASSED_OVER, " ");
    g_autoptr(GArray) given = g_array_new(FALSE, FALSE, sizeof(double)), key = g_array_copy(question->answer);

    for (char *at = plain; *at != '\0';) {
        if (g_ascii_isdigit(at[at[0] == '-']))
            g_array_append_vals(given, &(double){g_ascii_strtod(at, &at)}, 1);
        else
            at++;
    }
    marking->is_in_words = !answer_matches(plain, "^[\\s({[-]*[0-9]");
    marking->is_right = are_equal(given, key);
    make_into_set(given);
    make_into_set(key);
    if (question->unit == UNIT_SET)
        marking->is_right = are_equal(given, key);
    else if (!marking->is_right && are_equal(given, key))
        marking->remark = _("Those are the right numbers, but check their order, and how often each comes.");
    return given->len > 0 && !answer_hedges(text);
}

static bool is_near(double value, double target, double tolerance)
{
    return fabs(value - target) <= tolerance * fabs(target);
}

static const struct slip *find_slip(const struct question *question, double value, double tolerance,
                                    bool is_accepted)
{
    for (guint i = 0; i < question->slips->len; i++) {
        const struct slip *slip = &g_array_index(question->slips, struct slip, i);

        if (slip->is_accepted == is_accepted && is_near(value, slip->value, tolerance))
            return slip;
    }
    return NULL;
}

/* The mistakes that any question can meet. */
static const char *diagnose(const struct question *question, double value)
{
    double answer = question_number(question, 0), ratio = value / answer;

    if (question->unit == UNIT_RATE && is_near(ratio, 100, TOLERANCE))
        return _("The digits are right: add the % sign.");
    if (question->unit == UNIT_RATE && is_near(1 - value, answer, TOLERANCE))
        return _("That is the probability of the opposite event.");
    if (question->unit == UNIT_BYTES && is_near(ratio, 8, 2 * TOLERANCE))
        return _("That is bits, not bytes: divide by 8.");
    if (question->unit == UNIT_BYTES && is_near(ratio, 0.125, 2 * TOLERANCE))
        return _("That is 8 times too small: bytes were taken for bits, or divided by 8 twice.");
    for (int power = -4; power <= 4 && question->unit <= UNIT_COUNT; power++)
        if (power != 0 &&
            (is_near(ratio, pow(1000, power), TOLERANCE) || is_near(ratio, pow(1024, power), TOLERANCE)))
            return question->unit == UNIT_BYTES
                       ? _("The digits are right, but not the unit: check KB, MB, GB and TB.")
                       : _("The digits are right, but the answer is off by a power of 1,000.");
    for (int power = 3; power <= 4 && question->unit == UNIT_BYTES; power++)
        if (is_near(ratio, pow(1.024, power), 0.01) || is_near(ratio, pow(1.024, -power), 0.01))
            return _("Nearly, but that is several per cent out. Did you mix powers of 1,000 and of 1,024?");
    return NULL;
}

static bool has_right_digits(const struct question *question, double value, double tolerance)
{
    double answer = question_number(question, 0);

    for (int power = 1; power <= 5 && question->unit == UNIT_BYTES; power++)
        if (is_near(value * pow(1000, power), answer, tolerance) ||
            is_near(value * pow(1024, power), answer, tolerance))
            return true;
    return question->unit == UNIT_RATE && is_near(value / 100, answer, tolerance);
}

/* People say 1 GB for 2^30 bytes, so a size is right if either reading of its unit is. */
static void judge_amount(const struct question *question, struct amount amount, double tolerance,
                         struct marking *marking)
{
    bool is_size = question->unit == UNIT_BYTES;
    double per_unit = is_size && amount.is_in_bits ? 0.125 : 1, value = amount.value * per_unit;
    double answer = question_number(question, 0);
    const struct slip *other = find_slip(question, value, tolerance, true),
                      *slip = find_slip(question, value, tolerance, false);

    marking->given = value;
    marking->is_in_words = amount.is_in_words;
    marking->is_right = true;
    if (is_near(value, answer, tolerance) ||
        (!is_size && amount.may_be_billions && is_near(value * 1e9, answer, tolerance)) ||
        (is_size && amount.may_be_bits && is_near(value / 8, answer, tolerance)))
        return;
    if (is_size && is_near(amount.binary * per_unit, answer, fmin(tolerance, 0.025))) {
        marking->remark = _("Strictly, a GB is 10^9 bytes, and 2^30 bytes is a GiB.");
    } else if (question->unit == UNIT_RATE && !amount.has_unit && value > 1 &&
               is_near(value / 100, answer, tolerance)) {
        marking->remark = _("That was taken as a percentage.");
    } else if (other != NULL) {
        marking->remark = other->remark;
    } else {
        marking->is_right = false;
        marking->lacks_unit = !amount.has_unit && has_right_digits(question, value, tolerance);
        marking->remark = slip != NULL ? slip->remark : diagnose(question, value);
    }
}

bool marking_judge(const struct question *question, const char *text, double tolerance, struct place place,
                   struct marking *marking, struct error *error)
{
    struct amount amount;

    *marking = (struct marking){.given = NAN};
    if (question->unit == UNIT_CHOICE) {
        int choice = find_choice_named(question, text);

        if (choice < 0)
            return fail_to_read(text, question->unit, place, error);
        marking->choice = question_choice(question, (guint)choice)->label;
        marking->remark = question_choice(question, (guint)choice)->why;
        marking->is_right = marking->remark == NULL;
        return true;
    }
    if (question->unit == UNIT_LIST || question->unit == UNIT_SET) {
        if (judge_list(question, text, marking))
            return true;
        *marking = (struct marking){.given = NAN};
        return fail_to_read(text, question->unit, place, error);
    }

    if (!amount_read(text, question->text, question->unit, &amount))
        return fail_to_read(text, question->unit, place, error);
    judge_amount(question, amount, question->unit == UNIT_EXACT ? 0 : tolerance, marking);
    if (!marking->is_right && amount.is_size && question->unit == UNIT_RATE)
        marking->remark = _("That is a size, and this question asks for a rate.");
    return true;
}

const char *key_to_type(const struct question *question, struct report *report)
{
    double first = question_number(question, 0);
    const char *text = report_format(report, first == floor(first) ? "%.15g" : "%.6g", first);

    if (question->unit == UNIT_CHOICE)
        return report_format(report, "%c", 'a' + (int)first);
    if (question->unit == UNIT_RATE)
        return report_format(report, "%.4g%%", 100 * first);
    if (question->unit == UNIT_BYTES)
        return report_format(report, first < 100 ? "%.4g bytes" : "%.0f bytes", first);
    for (guint i = 1; i < question->answer->len; i++) {
        bool is_repeat = false;

        for (guint before = 0; before < i && question->unit == UNIT_SET; before++)
            is_repeat |= question_number(question, before) == question_number(question, i);
        if (!is_repeat)
            text = report_format(report, "%s %.15g", text, question_number(question, i));
    }
    return text;
}

/* A solution may work in either kind of unit, so both are given. */
static const char *say_size(double bytes, struct report *report)
{
    struct shown decimal = value_show_decimal_size(bytes), binary = value_show(value_of(VALUE_BYTES, bytes));

    if (g_str_equal(decimal.text, binary.text))
        return report_format(report, "%s", decimal.text);
    return report_format(report, "%s (%s)", decimal.text, binary.text);
}

const char *key_to_say(const struct question *question, struct report *report)
{
    double first = question_number(question, 0);

    if (question->unit == UNIT_CHOICE)
        return report_format(report, "%c) %s", 'a' + (int)first,
                             question_choice(question, (guint)first)->label);
    if (question->unit == UNIT_BYTES && first >= 0)
        return say_size(first, report);
    if (question->unit == UNIT_RATE)
        return report_format(report, "%s", SHOW_RATE(first));
    if (question->unit == UNIT_COUNT)
        return report_format(report, "%s", SHOW_AS(first < 100 ? VALUE_REAL : VALUE_COUNT, first));
    return key_to_type(question, report);
}

struct value key_as_value(const struct question *question, struct report *report)
{
    return question->unit <= UNIT_EXACT ? value_real(question_number(question, 0))
                                        : value_text(key_to_type(question, report));
}
