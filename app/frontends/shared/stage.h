/* A slide that follows a session: its motion, its sliders, and what a pointer does on it. The window and the
 * browser each show one. It runs no command itself, and hands them to the front end. Places are in points. */
#pragma once

#include "app/commands/session/session.h"
#include "app/frontends/shared/actions.h"
#include "app/frontends/shared/reel.h"
#include "app/frontends/shared/sliders.h"
#include "views/slides/slide.h"

struct stage {
    struct session *session;
    double zoom;
    bool has_chosen_layout; /* otherwise it is the hall's during a lecture */
    bool is_still;

    struct reel reel;
    char *subject;
    struct report *banner;
    struct slide slide;
    struct sliders sliders;
    bool has_live_figures; /* the page asks for sliders */

    bool is_stale; /* the session has a newer picture */
    bool needs_drawing;

    double x, y; /* of the pointer; negative while it is outside */
    bool has_moved;
    const struct param_spec *held; /* the slider being dragged */
    bool is_dragged;               /* the same for a slider that the front end has of its own */
    bool is_panning;
    bool is_clicking; /* the button is down, and the pointer has stayed where it was */
    double grip_x, grip_y;
    uint64_t grip_first;
};

/* The stage starts zeroed. Its theme, layout and zoom last from one opening to the next. */
void stage_open(struct stage *stage, struct session *session);
void stage_close(struct stage *stage);

/* Takes the theme, the layout, the motion and the zoom of a request. */
void stage_adjust(struct stage *stage, struct display_request request);
void stage_choose_layout(struct stage *stage, enum layout layout);

/* Starts moving towards the session's picture, or towards `otherwise` if it has none. */
void stage_take_picture(struct stage *stage, struct report *otherwise);
/* Shows the picture of work that is still running. */
void stage_show_work(struct stage *stage, const char *label, struct report *picture);
/* Brings the slide up to this moment of the motion. Returns whether that changed it. */
bool stage_advance(struct stage *stage);

/* In the hall layout, only a page with live figures has sliders. */
static inline bool stage_shows_sliders(const struct stage *stage)
{
    return stage->sliders.count > 0 && (stage->slide.layout == LAYOUT_FULL || stage->has_live_figures);
}

/* Says what is under the pointer. It looks at the objects, so no command may be running. */
void stage_draw_tip(const struct stage *stage, struct painter *painter, double width);

/* Jumps to the end of the motion. Returns whether that has skipped any picture. */
bool stage_skip_motion(struct stage *stage);

void stage_point(struct stage *stage, double x, double y);
void stage_leave(struct stage *stage);
/* `slider` is the one under the pointer, or NULL. */
void stage_press(struct stage *stage, const struct slider *slider);

/* Each of these returns a command for the caller to run and free, or NULL. */
char *stage_act(struct stage *stage, enum user_action action);
char *stage_follow_pointer(struct stage *stage);
char *stage_release(struct stage *stage);
char *stage_turn_wheel(struct stage *stage, int clicks);
