#include "app/commands/session/session.h"

#include "app/commands/session/lecture.h"
#include "app/commands/session/script.h"
#include "app/commands/session/session_private.h"

struct session *session_new(enum isa isa)
{
    struct session *session = g_new(struct session, 1);

    *session = (struct session){.settings.wants_pictures = true, .task.kernels = kernels_for(isa)};
    session->lectures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    session->task.files_read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    workspace_init(&session->workspace);
    return session;
}

void session_free_reports(struct session *session)
{
    report_free(session->focus);
    report_free(session->caption);
    report_free(session->banner);
    report_free(session->before);
    report_free(session->last_report);
    report_free(session->picture);
    frames_follow(&session->frames, NULL, false);
}

void session_free(struct session *session)
{
    if (session->settings.display != NULL)
        session->settings.display->close();
    script_end_all(session);
    lecture_free(session->last_lecture);
    g_hash_table_unref(session->lectures);
    quiz_end(&session->quiz);
    g_hash_table_unref(session->task.files_read);
    session_free_reports(session);
    workspace_destroy(&session->workspace);
    g_free(session);
}

struct settings *session_settings(struct session *session)
{
    return &session->settings;
}

struct task *session_task(struct session *session)
{
    return &session->task;
}

struct workspace *session_workspace(struct session *session)
{
    return &session->workspace;
}

struct quiz *session_quiz(struct session *session)
{
    return &session->quiz;
}

uint64_t *session_random_sources(struct session *session)
{
    return &session->draws;
}

struct object *session_object(const struct session *session)
{
    return session->workspace.current;
}

struct pane *session_pane(const struct session *session)
{
    return workspace_pane(&session->workspace, session->workspace.current);
}

struct group session_group(const struct session *session)
{
    if (session->workspace.group.count > 0 || session->workspace.current == NULL)
        return session->workspace.group;
    return (struct group){1, {session_pane(session)}};
}

const struct report *session_last_report(const struct session *session)
{
    return session->last_report;
}

void session_set_last_report(struct session *session, struct report *report)
{
    report_free(session->last_report);
    session->last_report = report_ref(report);
}

bool session_is_restoring(const struct session *session)
{
    return session->is_restoring;
}

void session_set_restoring(struct session *session, bool is_restoring)
{
    session->is_restoring = is_restoring;
}

bool session_has_unsaved_work(const struct session *session)
{
    return session->workspace.objects->len > 0 && session->workspace.revision != session->saved_revision;
}

void session_mark_as_saved(struct session *session)
{
    session->saved_revision = session->workspace.revision;
    for (struct script *script = session->script; script != NULL; script = script->outer)
        if (script->has_own_workspace)
            script->saved_revision_set_aside = script->set_aside.revision;
}

void session_quit(struct session *session)
{
    session->has_quit = true;
}

bool session_has_quit(const struct session *session)
{
    return session->has_quit;
}

void session_begin_command(struct session *session)
{
    session->was_interrupted = false;
    task_begin(&session->task);
}

/* Ctrl-C is forgotten here, so that the objects can be drawn again, and kept for `recover`. */
void session_end_command(struct session *session)
{
    session->was_interrupted = session_was_interrupted(session);
    cancel_reset();
}

bool session_was_interrupted(const struct session *session)
{
    return session->was_interrupted || cancel_is_requested();
}

char *session_prompt(const struct session *session)
{
    const struct object *object = session_object(session);

    return g_strconcat(object != NULL ? SHOW_TEXT(object_name(object)) : "", "> ", NULL);
}
