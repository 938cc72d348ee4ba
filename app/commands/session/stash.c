#include "app/commands/session/stash.h"

#include "app/commands/session/session_private.h"

struct stash {
    struct session session;
};

struct stash *session_stash(struct session *session)
{
    struct stash *stash = g_new(struct stash, 1);

    stash->session = *session;
    workspace_init(&session->workspace);
    session->draws = 0;
    session->picture = session->caption = session->banner = session->before = session->last_report = NULL;
    session->focus = NULL;
    session->frames = (struct frames){0};
    session->picture_is_live = true;
    session->script = NULL;
    session->quiz = (struct quiz){0};
    session->settings.is_rehearsing = true;
    session->settings.wants_pictures = true;
    session->settings.can_animate = session->settings.stdin_is_free = false;
    return stash;
}

/* The task and the list of lectures go on as they are now. */
void session_unstash(struct session *session, struct stash *stash)
{
    workspace_destroy(&session->workspace);
    quiz_end(&session->quiz);
    session_free_reports(session);
    stash->session.task = session->task;
    stash->session.was_interrupted = session->was_interrupted;
    *session = stash->session;
    g_free(stash);
}
