#include "views/report/line_breaks.h"

bool may_break_between(gunichar before, gunichar after)
{
    GUnicodeBreakType next = g_unichar_break_type(after);

    if (after == ' ' || after == '\n')
        return false;
    return before == ' ' ||
           ((g_unichar_iswide(before) || g_unichar_iswide(after)) &&
            g_unichar_break_type(before) != G_UNICODE_BREAK_OPEN_PUNCTUATION &&
            next != G_UNICODE_BREAK_CLOSE_PUNCTUATION && next != G_UNICODE_BREAK_CLOSE_PARANTHESIS &&
            next != G_UNICODE_BREAK_EXCLAMATION && next != G_UNICODE_BREAK_NON_STARTER);
}
