/* Where the user is among the frames of a picture that belongs to no object, such as a job's. */
#pragma once

#include "views/report/report.h"

struct frames {
    struct report *source; /* the picture that has them; NULL if there are none */
    size_t shown;          /* the frame that is up. After the last comes the source itself */
    struct report *view;   /* the report of the `step` that put it up; may be NULL */
};

/* The session calls this with each new picture, which may be NULL. */
void frames_follow(struct frames *frames, struct report *picture, bool is_live);
