#include "app/commands/session/frames.h"

#include "app/commands/session/session_private.h"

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

void frames_follow(struct frames *frames, struct report *picture, bool is_live)
{
    struct frames earlier = *frames;

    if (picture != NULL && picture == frames->view)
        return;
    *frames = (struct frames){0};
    if (picture != NULL && !is_live && picture->frames->len > 0)
        *frames = (struct frames){report_ref(picture), picture->frames->len};
    report_free(earlier.source);
    report_free(earlier.view);
}
