/* The translations that are built into the program. po/build_in.py writes them, from the .po files. */
#pragma once

#include <stddef.h>

/* A plural rule tells counts apart only by their last two digits, and by whether they are below 100. */
enum { PLURAL_PERIOD = 100 };

struct translation {
    const char *original;
    const char *forms; /* one after another, each with its terminating zero */
};

/* Both lists are in the order of strcmp on their originals. */
struct catalogue_of_language {
    const char *locale; /* as the file is named: "zh_CN" */
    const char *code;   /* as the user names it: "zh" */
    const struct translation *messages, *typed_names;
    size_t message_count, typed_name_count;
    unsigned char plural_form[2 * PLURAL_PERIOD];
};

/* The first is English, which has no entries. The list ends with one whose locale is NULL. */
extern const struct catalogue_of_language LANGUAGES[];
/* Their codes, and then NULL. */
extern const char *const LANGUAGE_CODES[];
