/* The program's command line. */
#pragma once

#include "app/base/error.h"

/* Starts zeroed. */
struct arguments {
    gboolean plain, window, json, ascii, keep_going, quiet, version, help;
    char *theme, *size, *isa, *threads, *language;
    char *complete; /* a shell's line, up to its cursor */
    char **commands, **words;
};

/* Every option, pointing into `arguments`. Those that users type come first. The caller frees the array. */
GOptionEntry *arguments_options(struct arguments *arguments);

bool option_is_listed(const GOptionEntry *option);

bool arguments_parse(struct arguments *arguments, int argc, char **argv, struct error *error);
/* What --help prints. The caller frees it. */
char *arguments_help(void);
void arguments_clear(struct arguments *arguments);
