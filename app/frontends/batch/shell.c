#include "app/frontends/batch/shell.h"

#include "app/frontends/shared/arguments.h"
#include "app/frontends/shared/completion.h"

#include <stdio.h>

static void print_if_it_completes(const char *word, const char *whole)
{
    if (g_str_has_prefix(whole, word))
        (void)puts(whole);
}

static void complete_option(const char *word)
{
    g_autofree GOptionEntry *options = arguments_options(&(struct arguments){0});

    for (const GOptionEntry *option = options; option_is_listed(option); option++) {
        g_autofree char *name =
            g_strconcat("--", option->long_name, option->arg_description != NULL ? "=" : "", NULL);
        bool has_choices = option->arg_description != NULL && strchr(option->arg_description, '|') != NULL;
        g_auto(GStrv) values =
            has_choices && g_str_has_prefix(word, name) ? g_strsplit(option->arg_description, "|", -1) : NULL;

        if (values == NULL)
            print_if_it_completes(word, name);
        for (char **value = values; value != NULL && *value != NULL; value++) {
            g_autofree char *whole = g_strconcat(name, *value, NULL);

            print_if_it_completes(word, whole);
        }
    }
}

int shell_complete(const char *line)
{
    g_autoptr(GRegex) option =
        g_regex_new("(?<!\\S)--(?:(?:theme|size|isa)\\s+)?\\S*\\s+", G_REGEX_RAW, 0, NULL);
    g_autofree char *command = g_regex_replace_literal(option, line, -1, 0, "", 0, NULL);
    const char *word = command + completion_start(command);
    struct workspace empty;
    bool has_paths = false;

    if (word[0] == '-') {
        complete_option(word);
        return EXIT_SUCCESS;
    }
    workspace_init(&empty);

    g_autoptr(GPtrArray) words = completions(&empty, command, &has_paths);

    for (guint i = 0; i < words->len && !has_paths; i++)
        (void)puts(words->pdata[i]);
    workspace_destroy(&empty);
    return EXIT_SUCCESS;
}
