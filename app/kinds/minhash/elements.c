#include "app/kinds/minhash/elements.h"

#include "app/input/generator.h"
#include "app/language/number.h"
#include "app/language/param_values.h"
#include "core/tables/keyset.h"

enum { MOST_ROWS_CHECKED = 1 << 16 };

static bool check_integer(const struct minhash *minhash, const char *word, int64_t *x, struct error *error)
{
    struct number number;

    if (!number_parse(word, &number) || !number_to_integer(number, x))
        return FAIL(error, NOWHERE, ERROR_NUMBER,
                    _("\"%s\" is not an integer, and formulas and permutations take only integers.\nWrite a "
                      "set as `add 0 3 "
                      "as=S1`; for text, leave h= and perm= out."),
                    SHOW_TEXT(word));
    if (minhash->family == MINHASH_PERMUTATIONS && (uint64_t)*x >= minhash->universe)
        return FAIL(error, NOWHERE, ERROR_RANGE,
                    _("%s has no place in the permutations.\nTheir elements are numbered from 0 to %zu."),
                    SHOW_TEXT(word), minhash->universe - 1);
    for (size_t j = 0; minhash->family == MINHASH_FORMULAS && j < minhash->k; j++) {
        int64_t rank = 0;
        enum status status = formula_evaluate(&minhash->formulas[j], *x, &rank);

        if (status != STATUS_OK)
            return FAIL(error, NOWHERE, ERROR_FORMULA,
                        _("Formula %zu %s at x = %s.\nChange it, perhaps by ending it with mod, or leave this "
                          "element out."),
                        j + 1, formula_failure(status), SHOW_TEXT(word));
        if (rank < 0)
            return FAIL(error, NOWHERE, ERROR_FORMULA,
                        _("Formula %zu is negative at x = %s.\nChange it, perhaps by ending it with mod, or "
                          "leave this element out."),
                        j + 1, SHOW_TEXT(word));
    }
    return true;
}

bool elements_to_integers(const void *minhash, GString *elements, struct error *error)
{
    g_auto(GStrv) words = g_strsplit_set(elements->str, "\xff{},; \t", -1);
    char digits[GENERATED_KEY_BYTES];

    g_string_truncate(elements, 0);
    for (char **word = words; *word != NULL; word++) {
        int64_t x = 0;

        if (**word == '\0')
            continue;
        if (!check_integer(minhash, *word, &x, error))
            return false;
        g_string_append_c(g_string_append_len(elements, digits, (gssize)spell_integer(x, 0, digits)),
                          ELEMENT_END);
    }
    return true;
}

static int64_t greatest_element(const struct corpus *corpus)
{
    struct shingles shingles = {0};
    struct error ignored = {0}; /* The result is only for a note. */
    int64_t greatest = 0;

    for (guint i = 0; i < corpus_count(corpus); i++)
        if (corpus_shingle(corpus, corpus_at(corpus, i), &shingles, &ignored))
            for (size_t j = 0; j < shingles.count; j++)
                greatest = MAX(greatest, formula_argument(shingles.items[j]));
    shingles_destroy(&shingles);
    error_clear(&ignored);
    return greatest;
}

static void note_first_collision(const struct minhash *minhash, size_t slot, int64_t last,
                                 struct report *report)
{
    struct keyset seen = {0};

    for (int64_t x = 0; x <= last; x++) {
        int64_t rank = 0;
        size_t earlier = 0;

        if (formula_evaluate(&minhash->formulas[slot], x, &rank) != STATUS_OK ||
            keyset_insert_many(&seen, &(struct key){(const char *)&rank, sizeof rank}, 1, &earlier) !=
                STATUS_OK)
            break;
        if (earlier != (size_t)x) {
            report_note(report,
                        _("h%zu is not a permutation of the rows 0 to %s: %zu and %s both get %s, so sets "
                          "can agree without sharing an element."),
                        slot + 1, SHOW_INDEX((uint64_t)last), earlier, SHOW_INDEX((uint64_t)x),
                        SHOW_REAL((double)rank));
            break;
        }
    }
    keyset_destroy(&seen);
}

void elements_note_collisions(const struct minhash *minhash, const struct corpus *corpus, struct report *report)
{
    int64_t greatest = greatest_element(corpus);

    for (size_t slot = 0; slot < minhash->k; slot++)
        note_first_collision(minhash, slot, MIN(greatest, MOST_ROWS_CHECKED), report);
}
