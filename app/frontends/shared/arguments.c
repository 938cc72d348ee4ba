#include "app/frontends/shared/arguments.h"

#include "views/report/language.h"
#include "views/report/value.h"

static const char *list_languages(void)
{
    g_autofree char *codes = g_strjoinv("|", (char **)LANGUAGE_CODES);

    return g_intern_string(codes);
}

GOptionEntry *arguments_options(struct arguments *arguments)
{
    const GOptionEntry entries[] = {
        {"command", 'c', 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->commands,
         _("Run a command; may be repeated"), "COMMAND"},
        {"plain", 0, 0, G_OPTION_ARG_NONE, &arguments->plain, _("A prompt whose reports scroll by"), NULL},
        {"window", 0, 0, G_OPTION_ARG_NONE, &arguments->window, _("Also show the pictures in a window"), NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &arguments->json, _("Print one line of JSON for each command"), NULL},
        {"keep-going", 0, 0, G_OPTION_ARG_NONE, &arguments->keep_going, _("Go on after a failed command"),
         NULL},
        {"quiet", 0, 0, G_OPTION_ARG_NONE, &arguments->quiet, _("Print only the data of out=-, and errors"),
         NULL},
        {"lang", 0, 0, G_OPTION_ARG_STRING, &arguments->language,
         _("The language; by default, that of the locale"), list_languages()},
        {"ascii", 0, 0, G_OPTION_ARG_NONE, &arguments->ascii, _("Draw with ASCII only"), NULL},
        {"theme", 0, 0, G_OPTION_ARG_STRING, &arguments->theme, _("Colours for a dark or a light screen"),
         "dark|light"},
        {"size", 0, 0, G_OPTION_ARG_STRING, &arguments->size, _("The size of printed pictures"), "100x30"},
        {"isa", 0, 0, G_OPTION_ARG_STRING, &arguments->isa, _("Use these kernels"),
         "scalar|avx2|avx512|neon|sve"},
        {"threads", 0, 0, G_OPTION_ARG_STRING, &arguments->threads,
         _("The most threads for signing, pairs, sweeps and trials; by default, one for each core"), "N"},
        {"version", 0, 0, G_OPTION_ARG_NONE, &arguments->version, _("Show the version"), NULL},
        {"help", 'h', 0, G_OPTION_ARG_NONE, &arguments->help, _("Show these options"), NULL},
        {"help-all", '?', G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &arguments->help, NULL, NULL},
        {"complete", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &arguments->complete, NULL, NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->words, NULL, _("[VERB WORD...]")},
        {NULL},
    };

    return g_memdup2(entries, sizeof entries);
}

bool option_is_listed(const GOptionEntry *option)
{
    return option->description != NULL;
}

/* GLib's own --help would be printed before --lang= is known. */
static GOptionContext *context_for(struct arguments *arguments)
{
    g_autofree GOptionEntry *entries = arguments_options(arguments);
    GOptionContext *context = g_option_context_new(NULL);

    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_summary(
        context,
        _("See hashing work: bitmaps, Bloom filters and MinHash.\n\nWith no command, a terminal gets the "
          "full screen, and any other input is run as a script.\n`hashscope help` lists the commands."));
    g_option_context_add_main_entries(context, entries, NULL);
    return context;
}

/* GLib translates its headings only where the locale is installed. */
char *arguments_help(void)
{
    static const char *const HEADINGS[] = {N_("Usage:"), N_("[OPTION…]"), N_("Options:")};
    struct arguments unused = {0};
    g_autoptr(GOptionContext) context = context_for(&unused);
    g_autofree char *english = g_option_context_get_help(context, TRUE, NULL);
    GString *help = g_string_new(english);

    for (size_t i = 0; i < G_N_ELEMENTS(HEADINGS); i++)
        g_string_replace(help, HEADINGS[i], _(HEADINGS[i]), 1);
    return g_string_free(help, FALSE);
}

bool arguments_parse(struct arguments *arguments, int argc, char **argv, struct error *error)
{
    g_autoptr(GOptionContext) context = context_for(arguments);
    g_autoptr(GError) cause = NULL;

    if (g_option_context_parse(context, &argc, &argv, &cause))
        return true;
    return FAIL(error, NOWHERE, ERROR_OPTION,
                _("%s.\nSee `hashscope --help`. Put -- before a word that starts with -."),
                SHOW_TEXT(cause->message));
}

void arguments_clear(struct arguments *arguments)
{
    g_free(arguments->theme);
    g_free(arguments->size);
    g_free(arguments->isa);
    g_free(arguments->threads);
    g_free(arguments->language);
    g_free(arguments->complete);
    g_strfreev(arguments->commands);
    g_strfreev(arguments->words);
}
