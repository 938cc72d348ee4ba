/* save, and the two commands that open and close a saved file. */
#include "app/commands/command.h"
#include "app/language/number.h"
#include "app/scripts/saving.h"
#include "app/scripts/script.h"

/* With links followed, as `run` will follow them. */
static char *real_path_of(const char *path)
{
    g_autofree char *expanded = path_expand(path), *folder = g_path_get_dirname(expanded),
                    *name = g_path_get_basename(expanded);
    g_autofree char *real_folder = realpath(folder, NULL);
    char *real = realpath(expanded, NULL);

    return real != NULL ? real : g_canonicalize_filename(name, real_folder);
}

static bool is_input_of(const struct operation *operation, const char *path)
{
    for (; operation != NULL; operation = operation->previous) {
        for (guint i = 0; operation->source != NULL && i < operation->source->inputs->len; i++) {
            const char *input = input_path(operation->source->inputs->pdata[i]);
            g_autofree char *real = input != NULL ? realpath(input, NULL) : NULL;

            if (g_strcmp0(real, path) == 0)
                return true;
        }
        if (is_input_of(operation->operand, path))
            return true;
    }
    return false;
}

static bool run_save(struct call *call)
{
    struct session *session = call->session;
    struct token file = call_word(call, 0);
    g_autofree char *path = real_path_of(file.text);
    struct output *output = NULL;

    for (guint i = 0; i < session->workspace.objects->len && g_file_test(path, G_FILE_TEST_EXISTS); i++) {
        const struct object *object = session->workspace.objects->pdata[i];

        if (is_input_of(object->recipe.last, path))
            return FAIL(call->error, file.place, "conflict",
                        "%s was built from that file, which saving would replace.\nChoose another name.",
                        SHOW_TEXT(object->name));
    }
    if (script_is_lecture(session, path))
        return FAIL(call->error, file.place, "conflict",
                    "That is the script that you ran, which saving would replace.\nChoose another name.");
    if (g_str_equal(file.text, "-"))
        return FAIL(call->error, file.place, "file",
                    "Saved work names its inputs from its own folder, so it must be a file.\nName one.");
    if ((output = output_open(file.text, file.place, call->error)) == NULL)
        return false;

    g_autofree char *text = saving_compose(session, path, true, call->error);

    if (!output_close(output, text != NULL && output_write(output, text, strlen(text), call->error),
                      call->error))
        return false;
    session->saved_revision = session->workspace.revision;
    report_field(call->report, "file", value_text(file.text));
    report_field(call->report, "objects", value_count(session->workspace.objects->len));
    report_summary(call->report, ROLE_TEXT, "Saved %s to %s. `run` brings them back.",
                   COUNTED(session->workspace.objects->len, "object"), SHOW_TEXT(file.text));
    if (text != NULL && strstr(text, ".inputs/") != NULL)
        report_note(call->report,
                    "Keys that came from a pipe, or from a file that has since changed, were copied into "
                    "%s.inputs. Keep that folder with it.",
                    SHOW_TEXT(file.text));
    return true;
}

static bool run_version(struct call *call)
{
    struct token word = call_word(call, 0);
    struct script *script = call->session->script;
    struct number number;

    if (script != NULL && !script->is_waiting)
        script->is_saved_work = true;
    if (!number_parse(word.text, &number) || !number.is_whole || number.is_negative || number.whole == 0)
        return FAIL(call->error, word.place, "number",
                    "\"%s\" is not a version of saved work.\nThe line should read `version %d`.",
                    SHOW_TEXT(word.text), SAVED_VERSION);
    if (number.whole > SAVED_VERSION)
        return FAIL(call->error, word.place, "version",
                    "This was saved in version %s of the format, and this hashscope reads up to version "
                    "%d.\nInstall a newer hashscope.",
                    SHOW_INDEX(number.whole), SAVED_VERSION);
    call->session->is_restoring = true;
    return true;
}

static bool run_end(struct call *call)
{
    call->session->is_restoring = false;
    call->session->draws = MAX(call->session->draws, params_whole(call->params, "draws"));
    return true;
}

const struct command SAVE_COMMAND = {
    .name = "save",
    .usage = "save FILE",
    .summary = "write all the objects as a script that `run` brings back",
    .details = "Input files are named, with a fingerprint, and not copied. The saved file and its inputs may "
               "move together.",
    .example = "new bloom seen\nadd apple 北京\nsave work.txt",
    .least_words = 1,
    .most_words = 1,
    .words = WORDS_PATH,
    .keeps_picture = true,
    .run = run_save,
};

const struct command VERSION_COMMAND = {
    .name = "version",
    .usage = "version N",
    .summary = "in saved work: the first line, which gives its format",
    .details =
        "From there to `end`, parameters are taken as they stand, and an object replaces one of the same name.",
    .example = "version 1\nnew bloom seen m=96 k=7\nend",
    .least_words = 1,
    .most_words = 1,
    .keeps_picture = true,
    .is_narration = true,
    .run = run_version,
};

const struct command END_COMMAND = {
    .name = "end",
    .usage = "end",
    .summary = "in saved work: the last line",
    .example = "version 1\nend draws=2",
    .params = {(const struct param_spec[]){
        {"draws", PARAM_SEED, "0", "how often random= had been used, so that the next keys are fresh"},
        {NULL}}},
    .keeps_picture = true,
    .is_narration = true,
    .run = run_end,
};
