/* Stepping through the frames of a picture that belongs to no object, such as a job's. */
#pragma once

#include "app/commands/session/session.h"

struct frames {
    struct report *source; /* the picture that has them; NULL if there are none */
    size_t shown;          /* the frame that is up. After the last comes the source itself */
    struct report *view;   /* the report of the `step` that put it up; may be NULL */
};

/* Returns NULL unless the picture is one with frames, or one of those frames. */
const struct frames *session_frames(const struct session *session);

/* Fills the report with one frame. When it becomes the session's picture, the other frames stay at hand. */
void session_show_frame(struct session *session, size_t frame, struct report *report);

/* The session calls this with each new picture, which may be NULL. */
void frames_follow(struct frames *frames, struct report *picture, bool is_live);
