#include "app/base/error.h"

#include "views/report/value.h"

#include <errno.h>

void error_set(struct error *error, struct place place, enum error_code code, const char *format, ...)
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

    if (line == 0)
        error->message = g_strdup_printf(_("%s: %s"), SHOW_TEXT(file), message);
    else
        error->message = g_strdup_printf(_("%s, line %s: %s"), SHOW_TEXT(file), SHOW_INDEX(line), message);
    if (error->file == NULL) {
        error->file = g_strdup(file);
        error->line = line;
    }
    return false;
}

void error_replace_hint(struct error *error, const char *hint)
{
    g_free(error->hint);
    error->hint = g_strdup(hint);
}

bool fail_as_interrupted(struct error *error)
{
    return FAIL(error, NOWHERE, ERROR_INTERRUPTED, _("Interrupted.\nNothing was changed."));
}

const char *error_code_name(enum error_code code)
{
    static const char *const NAMES[] = {
        [ERROR_AMBIGUOUS] = "ambiguous",
        [ERROR_CHANGED] = "changed",
        [ERROR_CONFLICT] = "conflict",
        [ERROR_COPIES] = "copies",
        [ERROR_ENCODING] = "encoding",
        [ERROR_EXPECTATION] = "expectation",
        [ERROR_FILE] = "file",
        [ERROR_FORMAT] = "format",
        [ERROR_FORMULA] = "formula",
        [ERROR_FULL] = "full",
        [ERROR_INTERRUPTED] = "interrupted",
        [ERROR_LIMIT] = "limit",
        [ERROR_MEMORY] = "memory",
        [ERROR_MISMATCH] = "mismatch",
        [ERROR_MISSING] = "missing",
        [ERROR_NO_DISPLAY] = "no_display",
        [ERROR_NO_OBJECT] = "no_object",
        [ERROR_NUMBER] = "number",
        [ERROR_OPTION] = "option",
        [ERROR_RANGE] = "range",
        [ERROR_REFUSED] = "refused",
        [ERROR_SCRIPT] = "script",
        [ERROR_STALLED] = "stalled",
        [ERROR_SYNTAX] = "syntax",
        [ERROR_UNKNOWN] = "unknown",
        [ERROR_UNSUPPORTED] = "unsupported",
        [ERROR_USAGE] = "usage",
        [ERROR_VERSION] = "version",
    };

    return NAMES[code];
}

void error_clear(struct error *error)
{
    g_free(error->message);
    g_free(error->hint);
    g_free(error->file);
    *error = (struct error){0};
}

const char *describe_errno(int cause)
{
    static const struct {
        int cause;
        const char *text;
    } USUAL[] = {
        {ENOENT, N_("No such file or directory")},
        {EACCES, N_("Permission denied")},
        {EISDIR, N_("Is a directory")},
        {ENOTDIR, N_("Not a directory")},
        {ENOSPC, N_("No space left on device")},
        {EROFS, N_("Read-only file system")},
        {EEXIST, N_("File exists")},
        {EFBIG, N_("File too large")},
        {EPIPE, N_("Broken pipe")},
        {EIO, N_("Input/output error")},
        {EMFILE, N_("Too many open files")},
        {ENAMETOOLONG, N_("File name too long")},
        {EPERM, N_("Operation not permitted")},
        {EDQUOT, N_("Disk quota exceeded")},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(USUAL); i++)
        if (USUAL[i].cause == cause)
            return _(USUAL[i].text);
    return g_strerror(cause);
}
