#include "app/frontends/shared/stage.h"

#include "app/commands/session/lecturing.h"
#include "app/commands/session/script.h"
#include "app/frontends/shared/pointer.h"

#include <math.h>

enum { WHEEL_SCROLL = 70, CLICK_REACH = 4, TIP_WIDTH = 420, TIP_DISTANCE = 36 };

static int64_t milliseconds_now(void)
{
    return g_get_monotonic_time() / 1000;
}

/* Whatever was drawn before can no longer be pointed at. */
static void reset_slide(struct stage *stage, char *subject, const struct report *banner)
{
    g_free(stage->subject);
    stage->subject = subject;
    report_free(stage->banner);
    stage->banner = report_ref((struct report *)banner);
    g_array_set_size(stage->slide.hotspots, 0);
    stage->slide = (struct slide){.subject = subject,
                                  .banner = banner,
                                  .layout = stage->slide.layout,
                                  .light = stage->slide.light,
                                  .hotspots = stage->slide.hotspots};
}

void stage_open(struct stage *stage, struct session *session)
{
    if (stage->session == NULL) {
        stage->slide.light = session_settings(session)->look.light;
        stage->zoom = 1;
    }
    stage->session = session;
    stage->slide.hotspots = g_array_new(FALSE, FALSE, sizeof(struct hotspot));
    stage->x = stage->y = -1;
    stage->is_stale = true;
}

void stage_close(struct stage *stage)
{
    reset_slide(stage, NULL, NULL);
    reel_clear(&stage->reel);
    g_array_unref(stage->slide.hotspots);
    *stage = (struct stage){stage->session, stage->zoom, stage->has_chosen_layout, stage->is_still,
                            .slide = {.layout = stage->slide.layout, .light = stage->slide.light}};
}

void stage_choose_layout(struct stage *stage, enum layout layout)
{
    stage->has_chosen_layout = stage->needs_drawing = true;
    stage->slide.layout = layout;
}

void stage_adjust(struct stage *stage, struct display_request request)
{
    if (request.light != KEEP)
        stage->slide.light = request.light == TURN_ON;
    if (request.hall != KEEP)
        stage_choose_layout(stage, request.hall == TURN_ON ? LAYOUT_HALL : LAYOUT_FULL);
    if (request.motion != KEEP)
        stage->is_still = request.motion == TURN_OFF;
    if (request.zoom > 0)
        stage->zoom = request.zoom;
    stage->needs_drawing = true;
}

static enum reel_speed speed(const struct stage *stage)
{
    if (stage->is_still)
        return REEL_STILL;
    return stage->held != NULL || stage->is_dragged || stage->is_panning ? REEL_DRAGGED : REEL_USUAL;
}

void stage_take_picture(struct stage *stage, struct report *otherwise)
{
    struct session *session = stage->session;

    reel_load(&stage->reel, session, otherwise, speed(stage), milliseconds_now());
    reset_slide(stage, session_subject(session), session_banner(session));
    if (!stage->has_chosen_layout)
        stage->slide.layout = script_is_lecturing(session) ? LAYOUT_HALL : LAYOUT_FULL;
    stage->has_live_figures = lecture_has_live_figures(session);
    sliders_follow(&stage->sliders,
                   stage->has_live_figures ? session_object(session) : pointer_object(session));
    stage->is_stale = false;
    stage->needs_drawing = true;
}

void stage_show_work(struct stage *stage, const char *label, struct report *picture)
{
    reel_show(&stage->reel, picture);
    reset_slide(stage, g_strdup(label), NULL);
    stage->sliders.count = 0;
    stage->is_stale = true;
}

bool stage_advance(struct stage *stage)
{
    return reel_advance(&stage->reel, &stage->slide, milliseconds_now());
}

/* It stands above the pointer, because cells have their numbers below them. */
void stage_draw_tip(const struct stage *stage, struct painter *painter, double width)
{
    bool is_at_rest = !stage->is_panning && stage->held == NULL && stage->reel.is_over;
    g_autofree char *text =
        is_at_rest ? describe_cell_at(pointer_pane(stage->session), &stage->slide, stage->x, stage->y) : NULL;

    if (text == NULL)
        return;

    struct span span = {ROLE_TEXT, text};
    struct paragraph paragraph = {FACE_BODY, &span, 1, TIP_WIDTH, 4};
    struct extent extent = paragraph_extent(painter, paragraph);
    struct rect tip = {0, 0, ceil(extent.width) + 24, ceil(extent.height) + 14};

    tip.x = fmax(fmin(stage->x + 14, width - tip.width - 4), 0);
    tip.y =
        stage->y > TIP_DISTANCE + tip.height ? stage->y - TIP_DISTANCE - tip.height : stage->y + TIP_DISTANCE;
    paint_rounded(painter, tip, 8, painter->theme->paper, 1);
    paint_outline(painter, tip, 8, painter->theme->inks[ROLE_QUIET], 1);
    paint_paragraph(painter, paragraph, tip.x + 12, tip.y + 7);
}

bool stage_skip_motion(struct stage *stage)
{
    stage->needs_drawing = true;
    return reel_finish(&stage->reel, milliseconds_now());
}

/* A key that cuts a film short does not go on as well, so that the film's last picture is seen. */
char *stage_act(struct stage *stage, enum user_action action)
{
    if (stage_skip_motion(stage) && action == USER_NEXT)
        return NULL;
    return action_command(stage->session, action);
}

void stage_point(struct stage *stage, double x, double y)
{
    stage->x = x;
    stage->y = y;
    stage->has_moved = true;
    stage->is_clicking &= hypot(x - stage->grip_x, y - stage->grip_y) <= CLICK_REACH;
}

void stage_leave(struct stage *stage)
{
    if (stage->held == NULL && !stage->is_panning)
        stage->x = stage->y = -1;
    stage->needs_drawing = true;
}

void stage_press(struct stage *stage, const struct slider *slider)
{
    const struct pane *pane = pointer_pane(stage->session);

    stage->held = slider != NULL ? slider->spec : NULL;
    stage->is_panning = pane != NULL && pane->viewport.span > 0 && stage->slide.structure.grid != NULL &&
                        rect_holds(stage->slide.structure.area, stage->x, stage->y);
    stage->is_clicking = slider == NULL;
    stage->grip_x = stage->x;
    stage->grip_y = stage->y;
    stage->grip_first = pane != NULL ? pane->viewport.first : 0;
    stage->has_moved = true;
}

char *stage_follow_pointer(struct stage *stage)
{
    const struct sliders *sliders = &stage->sliders;

    if (!stage->has_moved)
        return NULL;
    stage->has_moved = false;
    stage->needs_drawing = true;
    for (const struct slider *slider = sliders->each; slider < sliders->each + sliders->count; slider++)
        if (slider->spec == stage->held)
            return slider_command(slider, (stage->x - slider->track.x) / slider->track.width);
    if (!stage->is_panning)
        return NULL;
    return drag_command(pointer_pane(stage->session), &stage->slide.structure, stage->grip_first,
                        stage->grip_y - stage->y);
}

char *stage_release(struct stage *stage)
{
    char *command = stage_follow_pointer(stage);

    if (command == NULL && stage->is_clicking && stage->reel.is_over)
        command = click_command(stage->session, &stage->slide, stage->x, stage->y);
    stage->held = NULL;
    stage->is_panning = stage->is_clicking = false;
    return command;
}

char *stage_turn_wheel(struct stage *stage, int clicks)
{
    if (stage->slide.overflow > 0) {
        stage->slide.scroll -= clicks * WHEEL_SCROLL;
        stage->needs_drawing = true;
        return NULL;
    }
    return wheel_command(pointer_pane(stage->session), &stage->slide, stage->x, stage->y, clicks);
}
