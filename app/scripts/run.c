/* run and recover: playing a file. */
#include "app/assets.h"
#include "app/commands/command.h"
#include "app/language/param_values.h"
#include "app/scripts/recovery.h"
#include "app/scripts/script.h"
#include "views/report/visible.h"

enum { LARGEST_SCRIPT = 256 << 20 };

static char **read_lines(struct call *call, const char *path)
{
    struct reading reading = {(char *)params_text(call->params, "encoding")};
    struct input *input = input_open(path, &call->session->machine, call->error);
    struct reader *reader = NULL;
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    enum read_result result = READ_FAILED;
    struct key line;

    if (input != NULL && input_size(input) > LARGEST_SCRIPT)
        error_set(call->error, NOWHERE, "limit",
                  "%s is over %s, too large for a script.\nIf it holds keys, use `add file=`.", SHOW_TEXT(path),
                  SHOW_BYTES(LARGEST_SCRIPT));
    else if (input != NULL)
        reader = reader_open(input, &reading, &call->session->machine, call->error);
    while (reader != NULL && (result = reader_next(reader, &line, call->error)) == READ_OK) {
        g_autofree char *text = g_strndup(line.bytes, line.length);

        g_strv_builder_add(lines, text);
    }
    reader_close(reader);
    input_free(input);
    return result == READ_END ? g_strv_builder_end(lines) : NULL;
}

static bool play_file(struct call *call, const char *path)
{
    g_autofree char *expanded = path_expand(path), *real = realpath(expanded, NULL);
    bool is_file = real != NULL && g_file_test(real, G_FILE_TEST_IS_REGULAR);
    char **lines = read_lines(call, path);

    if (lines == NULL || !script_begin(call->session, call->command->name, path, lines,
                                       is_file ? g_path_get_dirname(real) : NULL, call->error))
        return false;
    if (!g_strv_contains((const char *const *)lines, "version 1")) {
        g_free(call->session->lecture);
        call->session->lecture = g_steal_pointer(&real);
    }
    call->request = REQUEST_SCRIPT;
    return true;
}

static bool run_run(struct call *call)
{
    if (g_str_equal(call_word(call, 0).text, "-") && !call->session->stdin_is_free)
        return FAIL(call->error, call_word(call, 0).place, "file",
                    "Standard input is where the commands come from already.\nName a file.");
    return play_file(call, call_word(call, 0).text);
}

static bool run_recover(struct call *call)
{
    g_autofree char *path = recovery_find();

    if (path != NULL && !params_whole(call->params, "discard"))
        return play_file(call, path);
    if (path != NULL)
        recovery_discard(path);
    report_summary(call->report, ROLE_TEXT,
                   path != NULL ? "Discarded the unsaved work."
                                : "There is no unsaved work from an earlier run.");
    return true;
}

const struct command RUN_COMMAND = {
    .name = "run",
    .usage = "run FILE",
    .summary = "play a script, or bring back saved work",
    .details = "Paths in the file start from its own folder. At a prompt it waits at each `ask` and `pause`, "
               "as a lesson does.",
    .example = "new bloom seen\nadd apple\nsave work.txt\ndrop seen\nrun work.txt",
    .least_words = 1,
    .most_words = 1,
    .words = WORDS_PATH,
    .params = {(const struct param_spec[]){{"encoding", PARAM_TEXT, NULL, "the file's, if it is not UTF-8"},
                                           {NULL}}},
    .keeps_picture = true,
    .run = run_run,
};

const struct command RECOVER_COMMAND = {
    .name = "recover",
    .usage = "recover",
    .summary = "bring back work that a crash or a closed terminal left unsaved",
    .example = "help recover",
    .params = {(const struct param_spec[]){{"discard", PARAM_FLAG, "no", "delete it instead"}, {NULL}}},
    .run = run_recover,
};
