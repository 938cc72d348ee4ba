/* Why a command failed: what happened, what to do about it, and where the fault is. */
#pragma once

#include "views/report/translate.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A span of the command line, in bytes. */
struct place {
    size_t start, length;
};

#define NOWHERE ((struct place){0, 0})

/* Scripts rely on the names of these, so none may change. */
enum error_code {
    ERROR_NONE,
    ERROR_AMBIGUOUS,
    ERROR_CHANGED,
    ERROR_CONFLICT,
    ERROR_COPIES,
    ERROR_ENCODING,
    ERROR_EXPECTATION,
    ERROR_FILE,
    ERROR_FORMAT,
    ERROR_FORMULA,
    ERROR_FULL,
    ERROR_INTERRUPTED,
    ERROR_LIMIT,
    ERROR_MEMORY,
    ERROR_MISMATCH,
    ERROR_MISSING,
    ERROR_NO_DISPLAY,
    ERROR_NO_OBJECT,
    ERROR_NUMBER,
    ERROR_OPTION,
    ERROR_RANGE,
    ERROR_REFUSED,
    ERROR_SCRIPT,
    ERROR_STALLED,
    ERROR_SYNTAX,
    ERROR_UNKNOWN,
    ERROR_UNSUPPORTED,
    ERROR_USAGE,
    ERROR_VERSION,
};

/* As JSON spells it: "no_object". */
const char *error_code_name(enum error_code code);

/* Initialise it to zero. */
struct error {
    enum error_code code;
    char *message, *hint;
    struct place place;
    char *file; /* the input at fault, or NULL */
    uint64_t line;
};

/* The format is the message, a newline, and then the hint. Pass any text that came from the user through
 * SHOW_TEXT or SHOW_KEY. */
G_GNUC_PRINTF(4, 5)
void error_set(struct error *error, struct place place, enum error_code code, const char *format, ...);

/* Calls error_set, and has the value false. Use it as `return FAIL(...)`. */
#define FAIL(...) (error_set(__VA_ARGS__), false)

/* Puts the file's name and the line number before the error's message. `line` is 0 for the whole file. Returns
 * false. */
bool error_in_file(struct error *error, const char *file, uint64_t line);

/* What the system says of this errno, in the user's language if it is one of the usual causes. */
const char *describe_errno(int cause);

void error_replace_hint(struct error *error, const char *hint);
/* For work that Ctrl-C stopped. Returns false. */
bool fail_as_interrupted(struct error *error);
void error_clear(struct error *error);
