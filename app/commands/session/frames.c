#include "app/commands/session/frames.h"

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
