#include "app/error.h"

#include "views/report/value.h"

void error_set(struct error *error, struct place place, const char *code, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments), *newline = strchr(message, '\n');
    va_end(arguments);

    error_clear(error);
    *error = (struct error){.code = code, .message = message, .place = place};
    if (newline != NULL) {
        *newline = '\0';
        error->hint = g_strdup(newline + 1);
    }
}

bool error_in_file(struct error *error, const char *file, uint64_t line)
{
    g_autofree char *message = error->message;

    error->message = line == 0 ? g_strdup_printf("%s: %s", SHOW_TEXT(file), message)
                               : g_strdup_printf("%s, line %s: %s", SHOW_TEXT(file), SHOW_INDEX(line), message);
    if (error->file == NULL) {
        error->file = g_strdup(file);
        error->line = line;
    }
    return false;
}

bool error_is(const struct error *error, const char *code)
{
    return g_strcmp0(error->code, code) == 0;
}

void error_clear(struct error *error)
{
    g_free(error->message);
    g_free(error->hint);
    g_free(error->file);
    *error = (struct error){0};
}

enum { LONGEST_NAME = 32 };

/* Insertions, deletions, changes and swaps of neighbours each count one. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1], rows = strlen(a), columns = strlen(b);

    if (rows > LONGEST_NAME || columns > LONGEST_NAME)
        return LONGEST_NAME;
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1,
                             cost[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

const char *nearest_name(const char *word, const char *const *names)
{
    const char *nearest = NULL;
    size_t least = strlen(word) <= 1 ? 1 : strlen(word) <= 4 ? 2 : 3;

    for (; *names != NULL; names++) {
        size_t distance = strlen(word) >= 3 && g_str_has_prefix(*names, word) ? 1 : edit_distance(word, *names);

        if (distance < least) {
            least = distance;
            nearest = *names;
        }
    }
    return nearest;
}
