#include "app/commands/session/film.h"

#include "app/commands/session/session_private.h"
#include "app/model/timeline.h"
#include "views/report/drawing.h"

/* What filming changes in a pane. */
struct bookmark {
    const char *view;
    struct viewport viewport;
    size_t shown;
    bool made_walkthrough;
};

static struct bookmark prepare_pane(struct pane *pane)
{
    struct bookmark bookmark = {pane->view, pane->viewport, pane_playback(pane).shown};

    bookmark.made_walkthrough = pane_prepare_walkthrough(pane);
    if (object_can(pane->object, HAS_CELLS))
        pane->view = NULL;
    return bookmark;
}

static void restore_pane(struct pane *pane, struct bookmark bookmark)
{
    if (bookmark.made_walkthrough)
        pane_end_walkthrough(pane);
    pane_go_to_step(pane, bookmark.shown);
    pane->view = bookmark.view;
    pane->viewport = bookmark.viewport;
}

static size_t first_step(const GArray *timeline, size_t most)
{
    size_t steps = timeline_steps(timeline), earliest = steps - MIN(steps, most);

    for (size_t step = earliest; step < steps; step++)
        if (timeline_at(timeline, step).is_between_keys)
            return step;
    return earliest;
}

static void add_frames(GPtrArray *film, const struct group *group, size_t most)
{
    g_autoptr(GArray) timeline = timeline_new(group);

    if (timeline_steps(timeline) == 0)
        return;
    for (size_t step = first_step(timeline, most); step <= timeline_steps(timeline); step++) {
        struct report *frame = report_new();

        timeline_go_to(timeline, group, step);
        group_draw(group, frame);
        g_ptr_array_add(film, frame);
    }
}

GPtrArray *session_film(struct session *session, size_t most)
{
    GPtrArray *film = reports_new();
    struct group group = session_group(session);
    struct bookmark bookmarks[LARGEST_GROUP] = {{0}};

    if (!session_picture_is_live(session))
        return film;
    for (size_t i = 0; i < group.count; i++)
        bookmarks[i] = prepare_pane(group.panes[i]);
    add_frames(film, &group, most);
    for (guint i = 0; i < film->len; i++)
        session_apply_focus(session, film->pdata[i]);
    for (size_t i = 0; i < group.count; i++)
        restore_pane(group.panes[i], bookmarks[i]);
    return film;
}

/* What the last operation did is no longer news. */
static void say_before(struct report *frame, struct panel *panel)
{
    if (panel->widgets->len != 1 || panel_find_drawing(panel) == NULL)
        return;

    struct drawing *drawing = report_allocate(frame, 1, sizeof *drawing);
    struct panel *own = report_panel(frame, "before", BELOW, 1, "%s", "");

    *drawing = *panel_find_drawing(panel);
    drawing->sentence = _("What will change when a parameter does?");
    drawing->sentence_in_motion = drawing->verdict = drawing->progress = NULL;
    panel_add(own, WIDGET_DRAWING, drawing);
    panel->widgets = own->widgets;
    g_ptr_array_remove(frame->panels, own);
}

/* If the new picture has leading panels, the old one shows the same panels, so that nothing else moves. */
static struct report *before_change(struct report *before, const struct report *picture)
{
    struct report *frame = report_new();

    for (guint i = 0; i < before->panels->len; i++) {
        const struct panel *panel = before->panels->pdata[i], *later = report_find_panel(picture, panel->id);
        struct panel *copy = report_copy_panel(frame, panel, panel->id);

        copy->leads = later != NULL && later->leads;
        say_before(frame, copy);
    }
    return frame;
}

GPtrArray *session_last_motion(struct session *session, size_t most)
{
    struct report *picture = session_picture(session);
    bool has_steps = picture != NULL && picture->frames->len == 0 && session->motion != MOTION_CHANGE;
    GPtrArray *film = has_steps ? session_film(session, most) : reports_new();

    if (picture == NULL || film->len > 0) {
        report_free(picture);
        return film;
    }
    if (session->before != NULL && picture->frames->len == 0)
        g_ptr_array_add(film, before_change(session->before, picture));
    for (guint i = 0; i < picture->frames->len; i++)
        g_ptr_array_add(film, report_ref(picture->frames->pdata[i]));
    g_ptr_array_add(film, picture);
    return film;
}

/* A picture that nobody has asked for yet is drawn only if that is quick. */
struct report *session_prepare_motion(struct session *session, enum motion motion)
{
    enum { FEW_KEYS = 256, FEW_CELLS = 4096 };
    struct group group = session_group(session);

    if (motion != MOTION_CHANGE || !session_picture_is_live(session))
        return NULL;
    for (size_t i = 0; i < group.count && !session_has_picture(session); i++) {
        const struct object *object = group.panes[i]->object;

        if (!object_can(object, HAS_CELLS) || object_n(object) > FEW_KEYS || object_width(object) > FEW_CELLS)
            return NULL;
    }
    return session_picture(session);
}

void session_set_motion(struct session *session, enum motion motion, struct report *before)
{
    report_free(session->before);
    session->before = before;
    session->motion = motion;
}

enum motion session_motion(const struct session *session)
{
    return session->motion;
}

uint64_t session_operation_serial(const struct session *session)
{
    struct group group = session_group(session);
    uint64_t serial = 0;

    for (size_t i = 0; i < group.count; i++)
        serial = mix64(serial + object_trace(group.panes[i]->object)->serial);
    return serial;
}

size_t session_steps_shown(const struct session *session)
{
    struct group group = session_group(session);
    g_autoptr(GArray) timeline = timeline_new(&group);

    return timeline_steps_shown(timeline, &group);
}

size_t session_step_count(const struct session *session)
{
    struct group group = session_group(session);
    g_autoptr(GArray) timeline = timeline_new(&group);

    return timeline_steps(timeline);
}

const struct frames *session_frames(const struct session *session)
{
    return session->frames.source != NULL ? &session->frames : NULL;
}

void session_show_frame(struct session *session, size_t frame, struct report *report)
{
    struct frames *frames = &session->frames;
    const GPtrArray *all = frames->source->frames;

    report_borrow_panels(report, frame < all->len ? all->pdata[frame] : frames->source);
    report_free(frames->view);
    frames->view = report_ref(report);
    frames->shown = frame;
}
