/* run and recover: playing a file. */
#include "app/base/limits.h"
#include "app/commands/lectures/opening.h"
#include "app/commands/saving/recovery.h"
#include "app/commands/session/script.h"
#include "app/input/text_file.h"

extern const struct command RUN_COMMAND;

/* `encoding` is NULL for UTF-8. */
static bool play_file(struct call *call, const char *path, const char *encoding)
{
    g_autofree char *expanded = path_expand(path), *real = realpath(expanded, NULL);
    bool is_file = real != NULL && g_file_test(real, G_FILE_TEST_IS_REGULAR);
    g_autofree char *text = text_file_read(
        path, encoding, LARGEST_SCRIPT, _("That is too much for a script. If it holds keys, use `add file=`."),
        call->task, call->error);

    if (text != NULL && call->command == &RUN_COMMAND &&
        (params_has(call->params, "out") || is_markdown_lecture(path, text))) {
        struct lecture *lecture = lecture_new("run", path);

        lecture->encoding = g_strdup(encoding);
        lecture->folder = is_file ? g_path_get_dirname(real) : NULL;
        lecture->path = is_file ? g_steal_pointer(&real) : NULL;
        lecture->stamp = lecture_stamp(lecture);
        return lecture_start(call, lecture, text);
    }
    if (text == NULL || !script_begin(call->session, call->command->name, path, g_strsplit(text, "\n", -1),
                                      is_file ? g_path_get_dirname(real) : NULL, call->error))
        return false;
    session_script(call->session)->path = g_steal_pointer(&real);
    call->request = REQUEST_SCRIPT;
    return true;
}

static bool run_run(struct call *call)
{
    if (g_str_equal(call_word(call, 0).text, "-") && !session_settings(call->session)->stdin_is_free)
        return FAIL(call->error, call_word(call, 0).place, ERROR_FILE,
                    _("Standard input is where the commands come from already.\nName a file."));
    if (params_has(call->params, "out") && !names_a_pdf(params_text(call->params, "out")))
        return FAIL(call->error, params_place(call->params, "out"), ERROR_USAGE,
                    _("A lecture is written as a PDF.\nEnd the name with .pdf."));
    return play_file(call, call_word(call, 0).text, params_text(call->params, "encoding"));
}

static bool run_recover(struct call *call)
{
    g_autofree char *path = recovery_find();

    if (call->task->is_guest)
        return FAIL(call->error, call->verb_place, ERROR_REFUSED,
                    _("A link may not touch your unsaved work.\nType `recover` yourself."));
    if (path != NULL && !params_whole(call->params, "discard")) {
        if (script_in_lesson(call->session))
            return FAIL(
                call->error, call->verb_place, ERROR_REFUSED,
                _("A lesson's objects go when it ends, and recovered ones would go with them.\nType `lesson "
                  "off` first."));
        if (!play_file(call, path, NULL))
            return false;
        script_make_recovery(call->session);
        return true;
    }
    if (path != NULL)
        recovery_discard(path);
    report_summary(call->report, ROLE_TEXT,
                   path != NULL ? _("Discarded the unsaved work.")
                                : _("There is no unsaved work from an earlier run."));
    return true;
}

const struct command RUN_COMMAND = {
    .name = "run",
    .usage = N_("run FILE out=FILE.pdf"),
    .summary = N_("play a lecture or a script, or bring back saved work"),
    .details =
        N_("Paths in the file start from its own folder. A file with a hashscope fence is a lecture in "
           "Markdown, and is "
           "checked whole before its first page. At a prompt, a script waits at each `ask` and `pause`."),
    .example = "new bloom seen\nadd apple\nsave work.txt\ndrop seen\nrun work.txt",
    .least_words = 1,
    .most_words = 1,
    .words = WORDS_PATH,
    .params = {(const struct param_spec[]){
        {"encoding", PARAM_TEXT, NULL, N_("the file's encoding, if it is not UTF-8")},
        {"out", PARAM_PATH, NULL, N_("write its slides to this PDF, and do not play it")},
        HANDOUT_THEME_SPEC,
        {NULL}}},
    .keeps_picture = true,
    .run = run_run,
};

const struct command RECOVER_COMMAND = {
    .name = "recover",
    .usage = N_("recover"),
    .summary = N_("bring back work that Ctrl-D, a crash or a closed terminal left unsaved"),
    .details = N_(
        "Your objects stay: a recovered one whose name is taken gets another. If an input has changed, all the "
        "rest is brought back. The newest unsaved work comes first."),
    .example = "help recover",
    .params = {(const struct param_spec[]){{"discard", PARAM_FLAG, "no", N_("delete it instead")}, {NULL}}},
    .run = run_recover,
};
