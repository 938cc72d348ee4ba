/* The last operation as a series of pictures, for anything that shows it moving. */
#pragma once

#include "app/commands/session/frames.h"
#include "app/commands/session/motion.h"
#include "app/commands/session/session.h"

/* Returns the live picture at every step of the last operation, from step 0 to the end, as an array of
 * struct report * that frees them. With more than `most` steps, it starts before the last whole keys that fit,
 * or else before the last `most` steps; so it has at most `most` + 1 pictures. It is empty if the picture is
 * not live or there are no steps. The panes are left as they were. */
GPtrArray *session_film(struct session *session, size_t most);

/* The same for whatever the last command did: a picture's own frames and then the picture, or the two sides of
 * a change, or an operation's steps. With none of those it is the picture alone. It is empty if there is no
 * picture. */
GPtrArray *session_last_motion(struct session *session, size_t most);

/* The interpreter calls these around each command that replaces the picture. The first returns what the second
 * takes over. */
struct report *session_prepare_motion(struct session *session, enum motion motion);
void session_set_motion(struct session *session, enum motion motion, struct report *before);
enum motion session_motion(const struct session *session);

/* A number that changes when the panes of the live picture have a new operation, or are other panes. */
uint64_t session_operation_serial(const struct session *session);

/* The step that the live picture is at, and the number of its steps. Objects that are side by side count the
 * steps that they take together. */
size_t session_steps_shown(const struct session *session);
size_t session_step_count(const struct session *session);

/* Returns NULL unless the picture is one with frames, or one of those frames. */
const struct frames *session_frames(const struct session *session);

/* Fills the report with one frame. When it becomes the session's picture, the other frames stay at hand. */
void session_show_frame(struct session *session, size_t frame, struct report *report);
