#include "app/commands/interpreter/player.h"

#include "app/commands/interpreter/presenting.h"
#include "app/commands/saving/recovery.h"
#include "app/commands/saving/saving.h"
#include "app/commands/session/script.h"
#include "views/report/language.h"
#include "views/report/visible.h"

static void note_failure(struct script *script, struct error *error)
{
    if (script->failures++ == 0)
        script->first_failure = script->next;
    if (error->file == NULL && !script->is_link)
        error_in_file(error, script->name, script->next);
}

static void add_notes(const struct script *script, struct report *report)
{
    for (char **line = script->lines; *line != NULL && script->is_saved_work; line++)
        if (g_str_has_prefix(*line, LEFT_OUT_MARK)) {
            g_autofree char *sentence = visible_copy(*line + strlen(LEFT_OUT_MARK));

            report_omission(report, "%s", sentence);
        }
    for (guint i = 0; i < script->notes->len; i++)
        report_note(report, "%s", (const char *)script->notes->pdata[i]);
}

/* Copies of inputs will be deleted with the recovery file, so the objects must stop depending on them. */
static bool detach_copied_inputs(const struct workspace *workspace, const char *recovery_path)
{
    g_autofree char *copies = g_strconcat(recovery_path, ".inputs/", NULL);
    bool ok = true;

    for (guint i = 0; i < workspace->objects->len; i++) {
        g_autoptr(GPtrArray) inputs = recipe_inputs(object_recipe(workspace->objects->pdata[i]));

        for (guint j = 0; j < inputs->len; j++)
            if (input_path(inputs->pdata[j]) != NULL && g_str_has_prefix(input_path(inputs->pdata[j]), copies))
                ok &= input_detach(inputs->pdata[j]);
    }
    return ok;
}

/* The outcome of the command that started the script, which is known only now. */
static struct outcome final_outcome(const struct script *script, bool ok)
{
    struct outcome outcome = {
        .command = g_strdup(script->verb),
        .ok = ok,
        .report = report_new(),
        .is_scripted = script->outer != NULL && !script->outer->is_waiting,
        .is_narration = true,
        .keeps_picture = true,
    };

    report_field(outcome.report, "name", value_text(script->name));
    report_field(outcome.report, "commands", value_count(script->commands));
    report_field(outcome.report, "pages", value_count(script->page_count));
    return outcome;
}

/* The objects that could be rebuilt stay. If any could not, the recovery file stays too. */
static struct outcome conclude_recovery(struct session *session)
{
    struct script *script = session_script(session);
    struct outcome outcome = final_outcome(script, true);
    guint count = session_workspace(session)->objects->len;
    bool is_detached = script->path != NULL && detach_copied_inputs(session_workspace(session), script->path);
    bool is_whole = script->failures == 0 && script->lines[script->next] == NULL;

    script_join_recovered(session);
    session_forget_picture(session);
    report_field(outcome.report, "failed", value_count(script->failures));
    add_notes(script, outcome.report);
    if (is_whole) {
        report_summary(outcome.report, ROLE_TEXT, _("Brought back %s."),
                       COUNTED(count, "%s object", "%s objects"));
    } else {
        report_summary(outcome.report, ROLE_WRONG, _("Brought back %s, but not all of the work."),
                       COUNTED(count, "%s object", "%s objects"));
        report_omission(
            outcome.report,
            _("The recovery copy stays, in %s. Correct what failed and `recover` again, or delete it "
              "with `recover discard=yes`."),
            SHOW_TEXT(script->name));
    }
    if (is_whole && is_detached)
        recovery_take_over(script->name);
    script_end(session);
    return outcome;
}

/* What the link has made stays, even if one of its commands failed. */
static struct outcome conclude_link(struct session *session)
{
    struct script *script = session_script(session);
    struct outcome outcome = final_outcome(script, true);

    script_join_recovered(session);
    add_notes(script, outcome.report);
    if (script->failures > 0 && script->lines[script->next] != NULL)
        report_summary(outcome.report, ROLE_WRONG, _("The rest of the link was not run."));
    script_end(session);
    return outcome;
}

/* A script that stops at a failure is taken back, so that it can be corrected and run again. */
static bool take_back(struct session *session, const struct script *script)
{
    struct error ignored = {0};

    if (!script->is_saved_work && session_settings(session)->keeps_going)
        return false;

    bool ok = workspace_restore(session_workspace(session),
                                g_array_index(script->pages, struct script_page, 0).snapshot, script->verb,
                                session_task(session), &ignored);

    error_clear(&ignored);
    return ok;
}

static void explain_failure(const struct script *script, bool is_taken_back, struct error *error)
{
    const char *hint = _("Correct it, and run the script again.");

    if (script->failures == 0) {
        error_set(
            error, NOWHERE, ERROR_SCRIPT,
            _("the saved work stops before its `end` line.\nNothing was loaded. Use a whole copy; or add a "
              "line `end` to load what is there."));
        error_in_file(error, script->name, script->next);
        return;
    }
    if (script->is_saved_work)
        hint = _("Nothing was loaded.");
    else if (is_taken_back)
        hint = _("The objects are as they were before it. Correct it, and run it again.");
    error_set(error, NOWHERE, ERROR_SCRIPT, "%s\n%s",
              script->failures > 1 ? _("this line failed, and so did later ones.") : _("this line failed."),
              hint);
    error_in_file(error, script->name, script->first_failure);
}

static void summarise_success(const struct script *script, guint objects, struct report *report)
{
    if (script->is_saved_work) {
        report_summary(report, ROLE_TEXT,
                       PLURAL("Brought back the saved work; there is now %s object.",
                              "Brought back the saved work; there are now %s objects.", objects),
                       SHOW_COUNT(objects));
        add_notes(script, report);
    } else if (g_str_equal(script->verb, "lesson")) {
        report_summary(report, ROLE_TEXT, _("That was the lesson %s. `lesson` lists the others."),
                       typed_name(script->name).text);
    } else {
        report_summary(report, ROLE_TEXT, _("Ran %s."), SHOW_TEXT(script->name));
    }
}

static struct outcome conclude(struct session *session)
{
    struct script *script = session_script(session);

    if (script->is_recovery)
        return conclude_recovery(session);
    if (script->is_link)
        return conclude_link(session);

    bool lacks_its_end = script->is_saved_work && session_is_restoring(session);
    struct outcome outcome = final_outcome(script, script->failures == 0 && !lacks_its_end);
    bool is_taken_back = !outcome.ok && take_back(session, script);

    if (script->is_saved_work || is_taken_back)
        session_forget_picture(session);
    if (outcome.ok)
        summarise_success(script, session_workspace(session)->objects->len, outcome.report);
    else
        explain_failure(script, is_taken_back, &outcome.error);
    script_end(session);
    if (!outcome.ok && outcome.is_scripted)
        note_failure(session_script(session), &outcome.error);
    return outcome;
}

/* The lines up to the next blank one are about an object that could not be made. */
static void skip_object(struct script *script)
{
    while (script->lines[script->next] != NULL && script->lines[script->next][0] != '\0')
        script->next++;
}

static bool must_stop(struct session *session, const struct script *script)
{
    return script->failures > 0 && !script->is_recovery &&
           (!session_settings(session)->keeps_going || script->is_saved_work);
}

static struct outcome play_line(struct session *session, struct script *script, const char *line)
{
    bool was_restoring = session_is_restoring(session);

    script->next++;
    if (script->has_ended_page && !g_str_has_prefix(line + strspn(line, " \t"), "export ")) {
        session_forget_caption(session);
        script->has_ended_page = false;
    }

    session_task(session)->is_guest = script_in_link(session);

    struct outcome outcome = execute_in(script->folder, session, line);

    session_task(session)->is_guest = false;

    outcome.is_scripted = true;
    outcome.is_brief = was_restoring || session_is_restoring(session) ||
                       (session_settings(session)->is_interactive && script->page_count > 1);
    script->commands += outcome.command != NULL;
    if (!outcome.ok)
        note_failure(script, &outcome.error);
    if (!outcome.ok && script->is_recovery && g_strcmp0(outcome.command, "new") == 0)
        skip_object(script);
    for (guint i = 0; was_restoring && i < outcome.report->omissions->len; i++)
        g_ptr_array_add(script->notes, g_strdup(outcome.report->omissions->pdata[i]));
    return outcome;
}

/* At a prompt, a script of several pages waits on its last page too. */
static bool must_wait_at_end(struct session *session, const struct script *script)
{
    return script->lines[script->next] == NULL && session_settings(session)->is_interactive &&
           script->page_count > 1 && script->pages->len == script->page_count;
}

/* Without a prompt, a lecture gives each page's text, and then what its commands said in the rehearsal. */
static bool recite(struct session *session, struct script *script, present_fn *present, void *context)
{
    struct lecture *lecture = script->lecture;
    bool may_go_on = true;

    for (guint i = 0; i < lecture->pages->len && may_go_on; i++) {
        GArray *transcript = lecture_page(lecture, i)->transcript;
        struct outcome said = {g_strdup("say"), true, report_new(), .is_scripted = true, .is_narration = true};
        const struct page *page = lecture_fill(lecture, i, WHOLE_PAGE, said.report);

        lecture_report_place(page, said.report);
        panel_corner(panel_page(said.report, "caption", page, session_settings(session)->look.ascii, false),
                     "%u/%u", page->number, page->count);
        said.report->scrolls = true;
        may_go_on = present(&said, "", context);
        outcome_clear(&said);
        for (guint j = 0; j < transcript->len && may_go_on; j++, script->commands++) {
            struct spoken_line *spoken = &g_array_index(transcript, struct spoken_line, j);

            may_go_on = present(&spoken->outcome, spoken->line, context);
        }
    }
    return may_go_on;
}

bool resume(struct session *session, present_fn *present, void *context)
{
    bool ok = true, may_go_on = true;

    while (session_script(session) != NULL && !script_is_waiting(session)) {
        struct script *script = session_script(session);
        if (script->lecture != NULL && may_go_on)
            may_go_on = recite(session, script, present, context);

        bool goes_on = may_go_on && !must_stop(session, script);

        if (goes_on && must_wait_at_end(session, script)) {
            script_wait(session);
            break;
        }

        g_autofree char *line = goes_on ? g_strdup(script->lines[script->next]) : NULL;
        struct outcome outcome = line != NULL ? play_line(session, script, line) : conclude(session);

        ok = outcome.ok;
        if (outcome.request != REQUEST_SCRIPT && (may_go_on || !ok)) {
            may_go_on &= present(&outcome, line != NULL ? line : "", context);
            may_go_on &= !session_was_interrupted(session);
        }
        outcome_clear(&outcome);
    }
    return ok;
}

bool submit(struct session *session, const char *line, present_fn *present, void *context)
{
    uint64_t revision = session_workspace(session)->revision;
    struct outcome outcome = execute(session, line);
    bool ok = outcome.ok;

    if (ok && outcome.request != REQUEST_PAGE && session_lecture(session) != NULL &&
        session_workspace(session)->revision != revision) {
        lecture_follow(session, g_str_equal(outcome.command, "set"));
        outcome.request = g_str_equal(outcome.command, "set") ? REQUEST_PAGE : outcome.request;
    }

    if (outcome.request == REQUEST_SCRIPT) {
        ok = resume(session, present, context);
        recovery_keep(session);
    } else {
        recovery_keep(session);
        present(&outcome, line, context);
    }
    outcome_clear(&outcome);
    return ok;
}
