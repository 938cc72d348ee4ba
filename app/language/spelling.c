#include "app/language/spelling.h"

#include "app/base/error.h"

enum { LONGEST_NAME = 32 };

/* Insertions, deletions, changes and swaps of neighbours each count one. */
static size_t edit_distance(const char *first, const char *second)
{
    glong first_length = 0, second_length = 0;
    g_autofree gunichar *a = g_utf8_to_ucs4(first, -1, NULL, &first_length, NULL),
                        *b = g_utf8_to_ucs4(second, -1, NULL, &second_length, NULL);
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1], rows = (size_t)first_length,
                                                     columns = (size_t)second_length;

    if (a == NULL || b == NULL || rows > LONGEST_NAME || columns > LONGEST_NAME)
        return LONGEST_NAME;
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1,
                             cost[i - 1][j - 1] + (g_unichar_tolower(a[i - 1]) != g_unichar_tolower(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

/* A longer word may have more mistakes, and still be recognised. */
static size_t mistakes_allowed(size_t length)
{
    if (length <= 1)
        return 0;
    return length <= 4 ? 1 : 2;
}

const char *nearest_name(const char *word, const char *const *names)
{
    const char *nearest = NULL;
    size_t least = mistakes_allowed(g_utf8_validate(word, -1, NULL) ? (size_t)g_utf8_strlen(word, -1) : 0) + 1;

    for (; *names != NULL; names++) {
        size_t distance = strlen(word) >= 3 && g_str_has_prefix(*names, word) ? 1 : edit_distance(word, *names);

        if (distance < least) {
            least = distance;
            nearest = *names;
        }
    }
    return nearest;
}
