/* The stage, on the page's canvas. */
#include "app/commands/session/script.h"
#include "app/frontends/browser/state.h"
#include "views/canvas/backend.h"
#include "views/canvas/host.h"

#include <math.h>

/* Below this width, in the page's units, there is room for only one idea at a time. */
enum { NARROW = 640 };

/* A page is read from nearer than a projector, but has only a part of a screen. */
static const double FULL_LAYOUT_ZOOM = 1.15;

static struct stage *const stage = &browser.stage;

static bool adjust(G_GNUC_UNUSED struct session *session, struct display_request request,
                   G_GNUC_UNUSED struct error *error)
{
    stage_adjust(stage, request);
    session_settings(browser.session)->look.light = stage->slide.light;
    if (request.full != KEEP)
        browser_tell(json_pack("{s:s, s:b}", "type", "present", "is_on", request.full == TURN_ON));
    return true;
}

static void refresh(void)
{
    stage->is_stale = true;
}

const struct display PAGE = {adjust, NULL, refresh, .is_always_open = true};

bool screen_advance_welcome(void)
{
    if (browser.welcome == NULL)
        return false;

    struct report *picture = welcome_advance(browser.welcome);

    if (picture == NULL) {
        g_clear_pointer(&browser.welcome, welcome_free);
        return false;
    }
    report_summary(picture, ROLE_TEXT, _("See hashing work. This is a Bloom filter, taking keys."));
    stage->is_stale |= browser.first_screen == NULL || stage->slide.report == browser.first_screen;
    report_free(browser.first_screen);
    browser.first_screen = picture;
    return true;
}

void screen_catch_up(void)
{
    if (stage->is_stale)
        stage_take_picture(stage, browser.first_screen);
    if (!script_is_lecturing(browser.session))
        stage->slide.banner = NULL; /* the log beside it says the same */
    if (!stage->has_chosen_layout)
        stage->slide.layout =
            script_is_lecturing(browser.session) || (browser.width < NARROW && !browser.is_drilling)
                ? LAYOUT_HALL
                : LAYOUT_FULL;
}

static void paint(bool has_tip)
{
    int columns = (int)lround(browser.width * browser.density),
        rows = (int)lround(browser.height * browser.density);

    stage->needs_drawing = false;
    if (columns < 1 || rows < 1 || !host_begin(true, columns, rows))
        return;
    browser.scale = slide_scale(browser.width, browser.height,
                                stage->zoom * (stage->slide.layout == LAYOUT_FULL ? FULL_LAYOUT_ZOOM : 1));

    double width = browser.width / browser.scale;
    struct painter painter = {render_target_open_canvas(browser.scale * browser.density),
                              theme_of(stage->slide.light)};

    slide_draw(&stage->slide, painter.target, width, browser.height / browser.scale);
    if (has_tip)
        stage_draw_tip(stage, &painter, width);
    render_target_close_canvas(painter.target);
}

bool screen_draw(void)
{
    screen_catch_up();
    if (stage_advance(stage) || stage->needs_drawing)
        paint(true);
    return !stage->reel.is_over;
}

void screen_show_progress(const char *activity, double fraction, struct report *picture)
{
    browser_tell(json_pack("{s:s, s:o, s:f}", "type", "progress", "activity", json_text(activity), "fraction",
                           fraction));
    if (picture == NULL)
        return;
    stage_show_work(stage, activity, picture);
    stage_advance(stage);
    paint(false);
}
