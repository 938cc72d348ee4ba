/* Opening, drawing and closing the window. It draws only when something has changed or is moving. */
#include "app/frontends/window/window.h"

#include "app/frontends/shared/pacing.h"
#include "app/frontends/window/state.h"
#include "views/cairo/backend.h"

#include <math.h>

enum { SIDE = 26 };

/* SDL has one event queue, so there is one window. */
static struct window window;
static struct stage *const stage = &window.stage;

static struct report *invitation(void)
{
    struct report *report = report_new();

    report_summary(report, ROLE_TEXT, _("hashscope: see hashing work"));
    panel_invite(report_panel(report, "invitation", BELOW, 1, _("This window follows the terminal")),
                 _("Whatever you type there is drawn here."),
                 (const char *[]){"new bloom", "add apple pear lime", "test plum", NULL});
    return report;
}

static void take_picture(void)
{
    g_autoptr(Report) otherwise = invitation();

    stage_take_picture(stage, otherwise);

    g_autofree char *title = stage->subject != NULL ? g_strconcat("hashscope: ", stage->subject, NULL) : NULL;

    display_set_title(window.screen.window, title != NULL ? title : "hashscope");
}

/* A line that is too long shows its end, where the typing is. */
static void draw_command_line(struct painter *painter, const char *typed, double width, double height)
{
    enum { PAD = 16, HEIGHT = 60, MOST_CHARACTERS = 64 };
    struct rect card = {PAD, height - HEIGHT - PAD, width - 2 * PAD, HEIGHT};

    paint_rounded(painter, card, PAD, painter->theme->paper, 1);
    paint_outline(painter, card, PAD, painter->theme->inks[ROLE_CURRENT], 1);
    paint_label_to_fit(
        painter, FACE_CODE, 28, (struct rect){card.x + PAD, card.y, card.width - 2 * PAD, HEIGHT}, 0,
        shown_format("> %s_", typed[0] != '\0' ? value_show_ending(key_of(typed), MOST_CHARACTERS).text : "")
            .text);
}

static void draw_progress(struct painter *painter, const char *label, double fraction, double width,
                          double height)
{
    struct rect card = {width / 2 - 220, height / 2 - 44, 440, 88},
                track = {card.x + 24, card.y + 56, card.width - 48, 8};

    paint_rounded(painter, card, 12, painter->theme->paper, 1);
    paint_outline(painter, card, 12, painter->theme->edge, 1);
    paint_with_role(painter, ROLE_STRONG);
    paint_label(painter, FACE_BOLD, (struct rect){track.x, card.y + 16, track.width, LINE}, 0, label);
    paint_rounded(painter, track, 4, painter->theme->edge, 1);
    track.width *= fmax(fraction, 0);
    paint_rounded(painter, track, 4, painter->theme->inks[ROLE_SET], 1);
}

/* With a label, a command is running, and the objects must not be looked at. */
static void draw(const char *progress_label, double fraction)
{
    cairo_surface_t *surface = screen_begin(&window.screen);

    stage->needs_drawing = false;
    stage_advance(stage);
    if (surface == NULL)
        return;

    int columns = cairo_image_surface_get_width(surface), rows = cairo_image_surface_get_height(surface);

    window.scale = slide_scale(columns, rows, stage->zoom);

    double width = columns / window.scale, height = rows / window.scale,
           bar = stage_shows_sliders(stage) ? SLIDER_BAR : 0;
    struct painter painter = {render_target_open_cairo(surface, window.typesetter, window.scale),
                              theme_of(stage->slide.light)};

    slide_draw(&stage->slide, painter.target, width, height - bar);
    if (bar > 0)
        sliders_draw(&stage->sliders, &painter, (struct rect){SIDE, height - bar, width - 2 * SIDE, bar});

    if (progress_label == NULL)
        stage_draw_tip(stage, &painter, width);
    if (window.typed != NULL)
        draw_command_line(&painter, window.typed->str, width, height);
    if (progress_label != NULL && progress_label[0] != '\0')
        draw_progress(&painter, progress_label, fraction, width, height);
    render_target_close_cairo(painter.target);
    screen_present(&window.screen);
}

static void catch_up(void)
{
    if (stage->is_stale)
        take_picture();
    if (stage->needs_drawing)
        draw(NULL, 0);
}

static bool check_fonts(struct error *error)
{
    if (fonts_are_installed())
        return true;
    return FAIL(
        error, NOWHERE, ERROR_NO_DISPLAY,
        _("No window can be opened: no font is installed.\nInstall fonts-inter and fonts-noto-cjk; `export "
          "picture.txt` needs no font."));
}

static bool open_window(struct session *session, struct display_request request, struct error *error)
{
    if (window.screen.window == NULL) {
        if (!check_fonts(error) ||
            !display_open(&window.screen, request.width > 0 ? request.width : 1280,
                          request.height > 0 ? request.height : 720, &window.descriptor, error))
            return false;
        window.typesetter = typesetter_new();
        stage_open(stage, session);
    } else if (request.width > 0) {
        SDL_SetWindowSize(window.screen.window, request.width, request.height);
    }
    if (request.full != KEEP)
        SDL_SetWindowFullscreen(window.screen.window,
                                request.full == TURN_ON ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    stage_adjust(stage, request);
    catch_up();
    return true;
}

static void close_window(void)
{
    if (window.screen.window == NULL)
        return;
    display_close(&window.screen);
    typesetter_free(window.typesetter);
    stage_close(stage);
    if (window.typed != NULL)
        g_string_free(g_steal_pointer(&window.typed), TRUE);
}

static void refresh(void)
{
    stage->is_stale = true;
}

const struct display WINDOW = {open_window, close_window, refresh};

char *window_pump(void)
{
    char *command = NULL;
    SDL_Event event;

    if (window.screen.window == NULL)
        return NULL;
    if (!stage->is_stale)
        stage->needs_drawing |= stage_advance(stage);
    do { /* Drawing can itself read events off the connection, and then a poll would not see them. */
        catch_up();
        while (command == NULL && SDL_PollEvent(&event))
            command = controls_handle(&window, &event);
        if (command == NULL)
            command = stage_follow_pointer(stage);
    } while (command == NULL && stage->needs_drawing);
    return command;
}

bool window_is_open(void)
{
    return window.screen.window != NULL;
}

int window_descriptor(void)
{
    return window.screen.window != NULL ? window.descriptor : -1;
}

int window_patience(void)
{
    if (window.screen.window == NULL)
        return -1;
    if (!stage->reel.is_over)
        return FRAME_MILLISECONDS / 2;
    return window.descriptor < 0 ? FRAME_MILLISECONDS : -1;
}

void window_show_progress(const char *label, double fraction, struct report *picture)
{
    if (window.screen.window == NULL)
        return;
    SDL_PumpEvents();
    if (picture != NULL)
        stage_show_work(stage, label, picture);
    draw(picture != NULL ? "" : label, fraction);
    stage->needs_drawing = true;
}
