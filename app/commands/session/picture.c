#include "app/commands/session/picture.h"

#include "app/commands/session/session_private.h"
#include "app/model/notes.h"

static void refresh_display(const struct session *session)
{
    if (session->settings.display != NULL)
        session->settings.display->refresh();
}

struct report *session_picture(struct session *session)
{
    struct workspace *workspace = &session->workspace;

    if (session->picture == NULL && workspace->current != NULL) {
        session->picture = report_new();
        session->picture_is_live = true;
        if (workspace->group.count > 0)
            group_draw(&workspace->group, session->picture);
        else
            pane_draw(workspace_pane(workspace, workspace->current), session->picture);
    }
    return report_ref(session->picture);
}

void session_set_picture(struct session *session, struct report *picture, bool is_live)
{
    struct report *earlier = session->picture;

    session->picture = report_ref(picture);
    session->picture_is_live = is_live;
    frames_follow(&session->frames, picture, is_live);
    report_free(earlier);
    refresh_display(session);
}

void session_forget_picture(struct session *session)
{
    session_set_picture(session, NULL, true);
}

bool session_has_picture(const struct session *session)
{
    return session->picture != NULL;
}

bool session_picture_is_live(const struct session *session)
{
    return session->picture_is_live;
}

void session_set_focus(struct session *session, struct report *focused)
{
    report_free(session->focus);
    session->focus = report_ref(focused);
}

void session_apply_focus(const struct session *session, struct report *picture)
{
    for (guint i = 0; session->focus != NULL && i < session->focus->panels->len; i++)
        picture->is_focused |=
            report_find_panel(picture, ((struct panel *)session->focus->panels->pdata[i])->id) != NULL;
    for (guint i = picture->panels->len; session->focus != NULL && picture->is_focused && i-- > 0;)
        if (report_find_panel(session->focus, ((struct panel *)picture->panels->pdata[i])->id) == NULL)
            g_ptr_array_remove_index(picture->panels, i);
}

char *session_subject(const struct session *session)
{
    const struct object *object = session->workspace.current;

    if (!session->picture_is_live || object == NULL)
        return NULL;

    g_autoptr(Report) scratch = report_new();

    if (session->workspace.group.count > 0)
        return g_strdup_printf(_("%s, side by side"), group_names(&session->workspace.group, scratch));
    return g_strdup_printf("%s: %s", SHOW_TEXT(object_name(object)),
                           describe_params(scratch, object_recipe(object)));
}

const struct report *session_caption(const struct session *session)
{
    return session->caption;
}

struct report *session_add_caption(const struct session *session, struct report *picture)
{
    if (session->caption == NULL)
        return report_ref(picture);

    struct report *both = report_new();

    report_borrow_panels(both, session->caption);
    both->page = session->caption->page;
    if (picture != NULL) {
        report_borrow_panels(both, picture);
        both->summary = picture->summary;
        both->summary_role = picture->summary_role;
        both->scrolls = picture->scrolls;
        both->is_focused = picture->is_focused;
    }
    return both;
}

struct panel *session_edit_caption(struct session *session, const char *title)
{
    if (session->caption == NULL || session->caption->page != NULL) {
        report_free(session->caption);
        session->caption = report_new();
        panel_text(report_panel(session->caption, "caption", BELOW, 0, "%s", SHOW_TEXT(title)));
    }
    refresh_display(session);
    return session->caption->panels->pdata[0];
}

void session_set_caption(struct session *session, struct report *caption)
{
    report_free(session->caption);
    session->caption = report_ref(caption);
    refresh_display(session);
}

void session_forget_caption(struct session *session)
{
    session_set_caption(session, NULL);
}

const struct report *session_banner(const struct session *session)
{
    return session->banner;
}

void session_set_banner(struct session *session, struct report *banner)
{
    report_free(session->banner);
    session->banner = report_ref(banner);
    refresh_display(session);
}

void session_set_refusal(struct session *session, const struct error *error)
{
    g_autoptr(Report) refusal = report_new();

    report_summary(refusal, ROLE_WRONG, "%s", error->message);
    if (error->hint != NULL)
        report_note(refusal, "%s", error->hint);
    session_set_banner(session, refusal);
}

void session_forget_banner(struct session *session)
{
    if (session->banner == NULL)
        return;
    g_clear_pointer(&session->banner, report_free);
    refresh_display(session);
}
