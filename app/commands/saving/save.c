/* save, and the two commands that open and close a saved file. */
#include "app/commands/saving/saving.h"
#include "app/commands/session/call.h"
#include "app/commands/session/script.h"
#include "app/input/backups.h"
#include "app/language/number.h"

/* Follows links, as `run` will. */
static char *real_path_of(const char *path)
{
    g_autofree char *expanded = path_expand(path), *folder = g_path_get_dirname(expanded),
                    *name = g_path_get_basename(expanded);
    g_autofree char *real_folder = realpath(folder, NULL);
    char *real = realpath(expanded, NULL);

    return real != NULL ? real : g_canonicalize_filename(name, real_folder);
}

/* An object that was built from the file at `path`, or NULL. */
static const struct object *built_from(const GPtrArray *workspaces, const char *path)
{
    for (guint i = 0; i < workspaces->len; i++) {
        const GPtrArray *objects = ((const struct workspace *)workspaces->pdata[i])->objects;

        for (guint j = 0; j < objects->len; j++) {
            g_autoptr(GPtrArray) inputs = recipe_inputs(object_recipe(objects->pdata[j]));

            for (guint k = 0; k < inputs->len; k++)
                if (input_is_at(inputs->pdata[k], path))
                    return objects->pdata[j];
        }
    }
    return NULL;
}

/* Earlier saved work that `add dir=` took in as a document may be replaced: its text is then copied. */
static bool check_target(struct call *call, const char *path)
{
    g_autoptr(GPtrArray) workspaces = session_workspaces(call->session);
    struct token file = call_word(call, 0);
    bool may_be_input = g_file_test(path, G_FILE_TEST_EXISTS) && !file_is_saved_work(path);
    const struct object *object = may_be_input ? built_from(workspaces, path) : NULL;

    if (object != NULL)
        return FAIL(call->error, file.place, ERROR_CONFLICT,
                    _("%s was built from that file, which saving would replace.\nChoose another name."),
                    SHOW_TEXT(object_name(object)));
    if (script_is_lecture(call->session, path))
        return FAIL(call->error, file.place, ERROR_CONFLICT,
                    _("That is the script that you ran, which saving would replace.\nChoose another name."));
    if (g_str_equal(file.text, "-"))
        return FAIL(call->error, file.place, ERROR_FILE,
                    _("Saved work names its inputs from its own folder, so it must be a file.\nName one."));
    return true;
}

static void present(struct call *call, const struct saved_file *file, const struct saved_work *work)
{
    struct report *report = call->report;
    const char *name = call_word(call, 0).text;
    struct value *incomplete = report_allocate(report, work->incomplete->len + 1, sizeof *incomplete);

    for (guint i = 0; i < work->incomplete->len; i++)
        incomplete[i] = value_text(work->incomplete->pdata[i]);
    report_field(report, "file", value_text(name));
    report_field(report, "objects", value_count(work->objects - work->incomplete->len));
    report_field(report, "incomplete", value_list(incomplete, work->incomplete->len));
    if (work->incomplete->len == 0)
        report_summary(report, ROLE_TEXT, _("Saved %s to %s. `run` brings them back."),
                       COUNTED(work->objects, "%s object", "%s objects"), SHOW_TEXT(name));
    else
        report_summary(report, ROLE_WRONG,
                       _("Not everything could be saved. %s holds %s whole, and %s in part."), SHOW_TEXT(name),
                       COUNTED(work->objects - work->incomplete->len, "%s object", "%s objects"),
                       SHOW_COUNT(work->incomplete->len));
    for (guint i = 0; i < work->omissions->len; i++)
        report_omission(report, "%s", (const char *)work->omissions->pdata[i]);
    if (work->omissions->len > 0)
        report_note(report, _("If you can put the file back as it was, do that and save again."));
    if (file->has_copies)
        report_note(report,
                    _("Keys that came from a pipe, or from a file that has since changed, were copied into "
                      "%s.inputs. Keep that folder with it."),
                    SHOW_TEXT(name));
}

static bool run_save(struct call *call)
{
    struct session *session = call->session;
    struct token word = call_word(call, 0);
    g_autofree char *path = real_path_of(word.text);
    struct saved_file file = {path, .has_relative_paths = true, .task = session_task(session)};
    struct output *output = check_target(call, path) ? call_open_file(call, word.text, word.place) : NULL;
    struct saved_work work;

    if (output == NULL)
        return false;

    bool ok = saving_compose(session, &file, &work, call->error) &&
              output_write(output, work.text, strlen(work.text), call->error);
    bool is_whole = work.incomplete->len == 0; /* If it is not, the earlier file may hold more. */

    output_set_backup(output, is_whole ? BACKUP_UNLESS_SAVED_WORK : BACKUP_IF_PRECIOUS);
    ok = output_close(output, ok, call->error);
    if (ok && is_whole)
        session_mark_as_saved(session);
    if (ok)
        present(call, &file, &work);
    saved_work_clear(&work);
    return ok;
}

static bool run_version(struct call *call)
{
    struct token word = call_word(call, 0);
    struct script *script = session_script(call->session);
    struct number number;

    if (script != NULL && !script->is_waiting)
        script->is_saved_work = true;
    if (!number_parse(word.text, &number) || !number.is_whole || number.is_negative || number.whole == 0)
        return FAIL(call->error, word.place, ERROR_NUMBER,
                    _("\"%s\" is not a version of saved work.\nThe line should read `version %d`."),
                    SHOW_TEXT(word.text), SAVED_VERSION);
    if (number.whole > SAVED_VERSION)
        return FAIL(call->error, word.place, ERROR_VERSION,
                    _("This was saved in version %s of the format, and this hashscope reads up to version "
                      "%d.\nInstall a newer hashscope."),
                    SHOW_INDEX(number.whole), SAVED_VERSION);
    session_set_restoring(call->session, true);
    return true;
}

static bool run_end(struct call *call)
{
    uint64_t *draws = session_random_sources(call->session);

    session_set_restoring(call->session, false);
    *draws = MAX(*draws, params_whole(call->params, "draws"));
    return true;
}

const struct command SAVE_COMMAND = {
    .name = "save",
    .usage = N_("save FILE"),
    .summary = N_("write all the objects as a script that `run` brings back"),
    .details =
        N_("Input files are named, with a fingerprint, and not copied. The saved file and its inputs may "
           "move together."),
    .example = "new bloom seen\nadd apple 北京\nsave work.txt",
    .least_words = 1,
    .most_words = 1,
    .words = WORDS_PATH,
    .keeps_picture = true,
    .run = run_save,
};

const struct command VERSION_COMMAND = {
    .name = "version",
    .usage = N_("version N"),
    .summary = N_("in saved work: the first line, which gives its format"),
    .details = N_("From there to `end`, parameters are taken as they stand, and an object replaces one of the "
                  "same name."),
    .example = "version 1\nnew bloom seen m=96 k=7\nend",
    .least_words = 1,
    .most_words = 1,
    .keeps_picture = true,
    .is_narration = true,
    .run = run_version,
};

const struct command END_COMMAND = {
    .name = "end",
    .usage = N_("end"),
    .summary = N_("in saved work: the last line"),
    .example = "version 1\nend draws=2",
    .params = {(const struct param_spec[]){
        {"draws", PARAM_SEED, "0", N_("how often random= had been used, so that the next keys are fresh")},
        {NULL}}},
    .keeps_picture = true,
    .is_narration = true,
    .run = run_end,
};
