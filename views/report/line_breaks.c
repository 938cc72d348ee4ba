#include "views/report/line_breaks.h"

static bool must_not_end_line(gunichar character)
{
    return g_unichar_break_type(character) == G_UNICODE_BREAK_OPEN_PUNCTUATION ||
           g_unichar_type(character) == G_UNICODE_INITIAL_PUNCTUATION;
}

static bool must_not_start_line(gunichar character)
{
    switch (g_unichar_break_type(character)) {
    case G_UNICODE_BREAK_CLOSE_PUNCTUATION:
    case G_UNICODE_BREAK_CLOSE_PARANTHESIS:
    case G_UNICODE_BREAK_EXCLAMATION:
    case G_UNICODE_BREAK_INSEPARABLE:
    case G_UNICODE_BREAK_NON_STARTER:
        return true;
    default:
        return g_unichar_type(character) == G_UNICODE_FINAL_PUNCTUATION;
    }
}

bool may_break_between(gunichar before, gunichar after)
{
    if (after == ' ' || after == '\n')
        return false;
    return before == ' ' || ((g_unichar_iswide(before) || g_unichar_iswide(after)) &&
                             !must_not_end_line(before) && !must_not_start_line(after));
}
