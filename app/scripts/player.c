#include "app/scripts/player.h"

#include "app/scripts/recovery.h"
#include "app/scripts/script.h"

#include <fcntl.h>
#include <unistd.h>

static struct outcome execute_in(const char *folder, struct session *session, const char *line)
{
    int here = folder != NULL ? open(".", O_PATH | O_CLOEXEC) : -1;
    bool has_moved = here >= 0 && chdir(folder) == 0;
    struct outcome outcome = execute(session, line);

    if (has_moved && fchdir(here) != 0)
        g_warning("The working folder has gone.");
    if (here >= 0)
        close(here);
    return outcome;
}

static void note_failure(struct script *script, struct error *error)
{
    if (script->failures++ == 0)
        script->first_failure = script->next;
    if (error->file == NULL)
        error_in_file(error, script->name, script->next);
}

/* A script that stops at a failure is taken back, so that it can be corrected and run again. */
static struct outcome conclude(struct session *session)
{
    struct script *script = session->script;
    bool is_cut_short = script->is_saved_work && session->is_restoring && script->failures == 0;
    struct outcome outcome = {
        g_strdup(script->verb), script->failures == 0 && !is_cut_short,
        report_new(),           .is_scripted = script->outer != NULL && !script->outer->is_waiting,
        .is_narration = true,   .keeps_picture = true};
    struct error ignored = {0};
    bool is_taken_back =
        !outcome.ok && (script->is_saved_work || !session->keeps_going) &&
        workspace_restore(&session->workspace, g_array_index(script->pages, struct page, 0).snapshot,
                          script->verb, &session->machine, &ignored);

    error_clear(&ignored);
    if (script->is_saved_work || is_taken_back)
        session_forget_picture(session);
    report_field(outcome.report, "name", value_text(script->name));
    report_field(outcome.report, "commands", value_count(script->commands));
    if (is_cut_short) {
        error_set(&outcome.error, NOWHERE, "script",
                  "the saved work stops before its `end` line.\nNothing was loaded. Use a whole copy; or add a "
                  "line `end` to load what is there.");
        error_in_file(&outcome.error, script->name, script->next);
    } else if (!outcome.ok) {
        error_set(&outcome.error, NOWHERE, "script", "this line failed%s.\n%s",
                  script->failures > 1 ? ", and so did later ones" : "",
                  script->is_saved_work ? "Nothing was loaded."
                  : is_taken_back ? "The objects are as they were before it. Correct it, and run it again."
                                  : "Correct it, and run the script again.");
        error_in_file(&outcome.error, script->name, script->first_failure);
    } else if (script->is_saved_work) {
        report_summary(outcome.report, ROLE_TEXT, "Brought back the saved work; there %s now %s.",
                       session->workspace.objects->len == 1 ? "is" : "are",
                       COUNTED(session->workspace.objects->len, "object"));
        if (g_str_equal(script->verb, "recover"))
            recovery_discard(script->name);
    } else {
        report_summary(outcome.report, ROLE_TEXT,
                       script->is_lesson ? "That was the lesson %s. `lesson` lists the others." : "Ran %s.",
                       SHOW_TEXT(script->name));
    }
    script_end(session);
    if (!outcome.ok && outcome.is_scripted)
        note_failure(session->script, &outcome.error);
    return outcome;
}

bool resume(struct session *session, present_fn *present, void *context)
{
    bool ok = true, may_go_on = true;

    while (session->script != NULL && !session->script->is_waiting) {
        struct script *script = session->script;
        bool has_failed = script->failures > 0 && (!session->keeps_going || script->is_saved_work);
        g_autofree char *line = may_go_on && !has_failed ? g_strdup(script->lines[script->next]) : NULL;

        if (line == NULL && may_go_on && !has_failed && session->is_interactive && script->page_count > 1 &&
            script->pages->len == script->page_count) {
            script_wait(session);
            break;
        }
        script->next += line != NULL;

        bool was_restoring = session->is_restoring;
        struct outcome outcome = line != NULL ? execute_in(script->folder, session, line) : conclude(session);

        if (line != NULL) {
            outcome.is_scripted = true;
            outcome.is_brief =
                was_restoring || session->is_restoring || (session->is_interactive && script->page_count > 1);
            script->commands += outcome.command != NULL;
            if (!outcome.ok)
                note_failure(script, &outcome.error);
        }
        ok = outcome.ok;
        if (outcome.request != REQUEST_SCRIPT && (may_go_on || !ok))
            may_go_on =
                present(&outcome, line != NULL ? line : "", context) && may_go_on && !machine_was_interrupted();
        outcome_clear(&outcome);
    }
    return ok;
}

bool submit(struct session *session, const char *line, present_fn *present, void *context)
{
    struct outcome outcome = execute(session, line);
    bool ok = outcome.ok;

    recovery_keep(session);
    if (outcome.request == REQUEST_SCRIPT) {
        ok = resume(session, present, context);
        recovery_keep(session);
    } else {
        present(&outcome, line, context);
    }
    outcome_clear(&outcome);
    return ok;
}
