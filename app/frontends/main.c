/* Reads the options and starts a front end. */
#include "app/base/workers.h"
#include "app/frontends/batch/batch.h"
#include "app/frontends/batch/shell.h"
#include "app/frontends/fullscreen/loop.h"
#include "app/frontends/prompt/prompt.h"
#include "app/frontends/shared/arguments.h"
#include "app/frontends/terminal/locale_choice.h"
#include "app/frontends/terminal/terminfo.h"
#include "app/frontends/window/window.h"
#include "app/language/param_values.h"
#include "app/platform/system.h"
#include "views/report/language.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { LARGEST_SIZE = 1000, MOST_THREADS_BY_DEFAULT = 16 };

/* The XDG specification calls a relative path invalid, but GLib would use it. */
static void ignore_relative_folders(void)
{
    for (const char *const *name = (const char *[]){"XDG_STATE_HOME", "XDG_CACHE_HOME", NULL}; *name != NULL;
         name++)
        if (g_getenv(*name) != NULL && !g_path_is_absolute(g_getenv(*name)))
            g_unsetenv(*name);
}

static bool choose_isa(const char *name, enum isa *isa, struct error *error)
{
    const char *names[ISA_COUNT + 1] = {NULL};
    uint64_t index = isa_best();

    for (enum isa each = ISA_SCALAR; each < ISA_COUNT; each++)
        names[each] = isa_name(each);
    if (name != NULL && !choose(name, names, _("instruction set"), NOWHERE, &index, error))
        return false;
    *isa = (enum isa)index;
    if (isa_is_available(*isa))
        return true;
    return FAIL(error, NOWHERE, ERROR_OPTION,
                _("This CPU does not have %s.\nThe best that it has is --isa=%s."), isa_title(*isa),
                isa_name(isa_best()));
}

static bool choose_threads(const char *text, unsigned *threads, struct error *error)
{
    guint64 number = MIN(g_get_num_processors(), MOST_THREADS_BY_DEFAULT);

    if (text != NULL && !g_ascii_string_to_unsigned(text, 10, 1, MOST_THREADS, &number, NULL))
        return FAIL(error, NOWHERE, ERROR_OPTION,
                    _("--threads=%s is not a number of threads.\nGive a whole number from 1 to %d."),
                    SHOW_TEXT(text), MOST_THREADS);
    *threads = (unsigned)number;
    return true;
}

/* `notice` is for a terminal that is not UTF-8, which gets only ASCII whatever the options say. */
static bool read_options(const struct arguments *arguments, const char *notice, struct options *options,
                         struct error *error)
{
    size_t language = language_in_use();
    const char *no_colour = g_getenv("NO_COLOR");
    uint64_t theme = 0;

    *options = (struct options){arguments->json, arguments->keep_going, arguments->quiet,
                                .wants_colour = no_colour == NULL || no_colour[0] == '\0', .notice = notice};
    if (arguments->language != NULL && !choose_language(arguments->language, NOWHERE, &language, error))
        return false;
    language_use(notice == NULL ? language : ENGLISH);
    if (arguments->theme != NULL && !choose(arguments->theme, (const char *const[]){"dark", "light", NULL},
                                            _("theme"), NOWHERE, &theme, error))
        return false;
    options->look =
        (struct look){options->wants_colour && isatty(STDOUT_FILENO) ? terminal_palette() : PALETTE_NONE,
                      theme == 1, arguments->ascii || notice != NULL};
    if (arguments->commands != NULL && arguments->words != NULL)
        return FAIL(error, NOWHERE, ERROR_OPTION,
                    _("\"%s\" is not part of any -c.\nQuote each whole command: -c \"new bloom m=64\"."),
                    SHOW_TEXT(arguments->words[0]));
    if (arguments->size == NULL ||
        read_size(arguments->size, 1, LARGEST_SIZE, &options->width, &options->height))
        return true;
    return FAIL(error, NOWHERE, ERROR_OPTION,
                _("--size=%s is not a size.\nGive columns and rows, each up to %d: --size=100x30."),
                SHOW_TEXT(arguments->size), LARGEST_SIZE);
}

static int run_front_end(struct session *session, const struct arguments *arguments,
                         const struct options *options)
{
    bool is_batch = arguments->words != NULL || arguments->commands != NULL || !isatty(STDIN_FILENO);
    bool is_plain = arguments->plain || arguments->json || arguments->quiet || !isatty(STDOUT_FILENO);

    if (options->notice != NULL && (is_batch || is_plain))
        (void)fprintf(stderr, "%s\n", options->notice);
    if (arguments->words != NULL) {
        g_autofree char *line = line_from_arguments(arguments->words);

        return run_batch(session, options, (char *[]){line, NULL});
    }
    if (is_batch)
        return run_batch(session, options, arguments->commands);
    if (is_plain)
        return run_prompt(session, options);
    return run_fullscreen(session, options);
}

static int run(const struct arguments *arguments, const struct options *options, enum isa isa, unsigned threads)
{
    g_autoptr(Session) session = session_new(isa);
    struct settings *settings = session_settings(session);
    struct error error = {0};

    session_task(session)->threads = threads;
    settings->wants_pictures = !options->json && !options->quiet;
    settings->look = (struct look){PALETTE_NONE, options->look.light, options->look.ascii};
    settings->display = &WINDOW;
    if (arguments->window && !WINDOW.open(session, (struct display_request){0}, &error)) {
        (void)fprintf(stderr, "hashscope: %s\n%s\n", error.message, error.hint);
        error_clear(&error);
        return EXIT_FAILURE;
    }
    return run_front_end(session, arguments, options);
}

static int print_help(void)
{
    g_autofree char *help = arguments_help();

    return fputs(help, stdout) == EOF;
}

int main(int argc, char **argv)
{
    struct arguments arguments = {0};
    struct options options;
    struct error error = {0};
    enum isa isa = ISA_SCALAR;
    unsigned threads = 1;
    int status = EXIT_BAD_OPTION;
    g_autofree char *notice = locale_adopt();
    ignore_relative_folders();
    free_memory_prepare();
    (void)signal(SIGXFSZ, SIG_IGN); /* so that a file-size limit is an error to report */
    if (!arguments_parse(&arguments, argc, argv, &error) ||
        !read_options(&arguments, notice, &options, &error) || !choose_isa(arguments.isa, &isa, &error) ||
        !choose_threads(arguments.threads, &threads, &error))
        (void)fprintf(stderr, "hashscope: %s\n%s\n", error.message, error.hint);
    else if (arguments.help)
        status = print_help();
    else if (arguments.version)
        status = puts("hashscope " HASHSCOPE_VERSION) == EOF;
    else if (arguments.complete != NULL)
        status = shell_complete(arguments.complete);
    else
        status = run(&arguments, &options, isa, threads);
    error_clear(&error);
    arguments_clear(&arguments);
    return status;
}
