/* The two functions that the page calls. page/protocol.ts lists the names that they take. */
#include "app/commands/saving/recovery.h"
#include "app/commands/session/script.h"
#include "app/frontends/browser/state.h"
#include "app/frontends/shared/completion.h"
#include "views/report/language.h"

#include <emscripten.h>
#include <locale.h>

struct browser browser;

static struct stage *const stage = &browser.stage;

struct inquiry {
    const char *text;
    double x, y, z;
};

static json_t *start(struct inquiry inquiry)
{
    struct session *session = browser.session = session_new(isa_best());
    size_t language = ENGLISH;

    language_find(inquiry.text, &language);
    language_use(language);
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    *session_settings(session) = (struct settings){.has_no_stdin = true,
                                                   .is_interactive = true,
                                                   .wants_pictures = true,
                                                   .keeps_saved_work = true,
                                                   .look = {.light = inquiry.x > 0},
                                                   .display = &PAGE};
    session_task(session)->progress.show = screen_show_progress;
    browser.trail = g_ptr_array_new_with_free_func(g_free);
    browser.generators = g_ptr_array_new_with_free_func(g_free);
    browser.welcome = welcome_new(isa_best());
    browser.scale = 1;
    stage_open(stage, session);
    stage->is_still = inquiry.y > 0;
    screen_advance_welcome();
    return json_null();
}

static json_t *menus(G_GNUC_UNUSED struct inquiry inquiry)
{
    return controls_menus();
}

static json_t *state(G_GNUC_UNUSED struct inquiry inquiry)
{
    return controls_state();
}

static json_t *draw(struct inquiry inquiry)
{
    stage->needs_drawing |=
        inquiry.x != browser.width || inquiry.y != browser.height || inquiry.z != browser.density;
    browser.width = inquiry.x;
    browser.height = inquiry.y;
    browser.density = inquiry.z;
    return json_boolean(screen_draw());
}

static json_t *welcome(G_GNUC_UNUSED struct inquiry inquiry)
{
    return json_boolean(!stage->is_still && screen_advance_welcome());
}

/* The page's own buttons change the look directly, as the window's keys do. */
static json_t *toggle(struct inquiry inquiry)
{
    struct display_request change = {0};

    if (g_str_equal(inquiry.text, "theme"))
        change.light = stage->slide.light ? TURN_OFF : TURN_ON;
    else if (g_str_equal(inquiry.text, "layout"))
        change.hall = stage->slide.layout == LAYOUT_HALL ? TURN_OFF : TURN_ON;
    else if (g_str_equal(inquiry.text, "motion"))
        change.motion = stage->is_still ? TURN_ON : TURN_OFF;
    else
        change.zoom = CLAMP(stage->zoom * inquiry.x, 0.5, 3);
    return json_boolean(PAGE.open(browser.session, change, NULL));
}

static json_t *act(struct inquiry inquiry)
{
    static const char *const NAMES[] = {
        [USER_NEXT] = "next",        [USER_PREVIOUS] = "previous", [USER_STEP] = "step",
        [USER_BACK] = "back",        [USER_PLAY] = "play",         [USER_UNDO] = "undo",
        [USER_ZOOM_IN] = "zoom_in",  [USER_ZOOM_OUT] = "zoom_out", [USER_PAN_ON] = "pan_on",
        [USER_PAN_BACK] = "pan_back"};

    if (g_str_equal(inquiry.text, "enter") && !script_is_waiting(browser.session))
        return json_text(enter_command(browser.session));
    if (g_str_equal(inquiry.text, "enter"))
        return json_take_text(stage_act(stage, USER_NEXT));
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        if (g_str_equal(inquiry.text, NAMES[i]))
            return json_take_text(stage_act(stage, (enum user_action)i));
    return json_null();
}

static json_t *point(struct inquiry inquiry)
{
    if (g_str_equal(inquiry.text, "leave")) {
        stage_leave(stage);
        return json_null();
    }
    stage_point(stage, inquiry.x / browser.scale, inquiry.y / browser.scale);
    if (g_str_equal(inquiry.text, "press"))
        stage_press(stage, NULL);
    else if (g_str_equal(inquiry.text, "release"))
        return json_take_text(stage_release(stage));
    else if (g_str_equal(inquiry.text, "wheel"))
        return json_take_text(stage_turn_wheel(stage, (int)inquiry.z));
    return json_take_text(stage_follow_pointer(stage));
}

/* Returns whether the picture is long enough to scroll. */
static json_t *scroll(struct inquiry inquiry)
{
    stage->slide.scroll += inquiry.x / browser.scale;
    stage->needs_drawing = true;
    return json_boolean(stage->slide.overflow > 0);
}

/* `x` is the new fraction, unless `y` asks for the next value up or down. `z` says that it is still held. */
static json_t *slide(struct inquiry inquiry)
{
    for (const struct slider *slider = stage->sliders.each; slider < stage->sliders.each + stage->sliders.count;
         slider++) {
        if (!g_str_equal(slider->spec->name, inquiry.text))
            continue;
        stage->is_dragged = inquiry.z > 0;
        return json_take_text(inquiry.y != 0 ? slider_step_command(slider, inquiry.y > 0)
                                             : slider_command(slider, inquiry.x));
    }
    return json_null();
}

static json_t *complete(struct inquiry inquiry)
{
    g_autoptr(GPtrArray) words = completions(session_workspace(browser.session), inquiry.text, NULL);
    json_t *list = json_array();

    for (guint i = 0; i < words->len; i++)
        json_array_append_new(list, json_text(words->pdata[i]));
    return json_pack("{s:o, s:o}", "before",
                     json_from_text((struct key){inquiry.text, completion_start(inquiry.text)}), "words", list);
}

static json_t *quote(struct inquiry inquiry)
{
    GString *word = g_string_new(NULL);

    append_word(word, inquiry.text);
    return json_take_text(g_string_free(word, FALSE));
}

static json_t *offer(struct inquiry inquiry)
{
    return controls_offer(inquiry.text);
}

static json_t *renew(G_GNUC_UNUSED struct inquiry inquiry)
{
    recovery_renew(browser.session);
    return json_null();
}

static json_t *link_here(G_GNUC_UNUSED struct inquiry inquiry)
{
    return sharing_link();
}

static json_t *handout(G_GNUC_UNUSED struct inquiry inquiry)
{
    return sharing_handout();
}

static const struct {
    const char *name;
    json_t *(*answer)(struct inquiry inquiry);
} QUERIES[] = {
    {"start", start},     {"state", state}, {"draw", draw},      {"welcome", welcome},
    {"toggle", toggle},   {"act", act},     {"point", point},    {"slide", slide},
    {"scroll", scroll},   {"quote", quote}, {"link", link_here}, {"complete", complete},
    {"handout", handout}, {"offer", offer}, {"renew", renew},    {"menus", menus},
};

char *browser_ask(const char *name, const char *text, double x, double y, double z);
bool browser_run(const char *name, const char *text);

/* It answers at once, in JSON that the caller frees. It must not be called while browser_run is under way. */
EMSCRIPTEN_KEEPALIVE char *browser_ask(const char *name, const char *text, double x, double y, double z)
{
    json_t *answer = json_null();

    for (size_t i = 0; i < G_N_ELEMENTS(QUERIES); i++)
        if (g_str_equal(name, QUERIES[i].name))
            answer = QUERIES[i].answer((struct inquiry){text, x, y, z});

    char *json = json_dumps(answer, JSON_COMPACT | JSON_ENCODE_ANY);

    json_decref(answer);
    return json;
}

EMSCRIPTEN_KEEPALIVE bool browser_run(const char *name, const char *text)
{
    bool ok = false;

    if (g_str_equal(name, "kept_work"))
        ok = run_kept_work();
    else if (g_str_equal(name, "link"))
        ok = run_link(text);
    else
        ok = run_lines(text);
    stage->is_dragged = false;
    return ok;
}
