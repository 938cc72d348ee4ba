/* The window's keys and mouse, as commands. */
#include "app/frontends/window/state.h"

#include <math.h>

static const struct {
    SDL_Keycode key;
    enum user_action action;
} KEYS[] = {
    {SDLK_SPACE, USER_NEXT},    {SDLK_RIGHT, USER_NEXT},      {SDLK_DOWN, USER_NEXT},
    {SDLK_PAGEDOWN, USER_NEXT}, {SDLK_RETURN, USER_NEXT},     {SDLK_LEFT, USER_PREVIOUS},
    {SDLK_UP, USER_PREVIOUS},   {SDLK_PAGEUP, USER_PREVIOUS}, {SDLK_F6, USER_BACK},
    {SDLK_F7, USER_STEP},       {SDLK_F8, USER_PLAY},         {SDLK_p, USER_PLAY},
    {SDLK_u, USER_UNDO},
};

/* A colon or a slash starts a command, and so does a letter or a digit that is no shortcut. */
static void start_typing(struct window *window, SDL_Keycode key)
{
    bool is_text = key < 128 && g_ascii_isalnum((char)key);

    if (!is_text && key != SDLK_COLON && key != SDLK_SEMICOLON && key != SDLK_SLASH)
        return;
    window->typed = g_string_new_len(&(char){(char)key}, is_text);
    SDL_StartTextInput();
}

static char *on_key(struct window *window, SDL_Keycode key)
{
    bool is_full = (SDL_GetWindowFlags(window->screen.window) & SDL_WINDOW_FULLSCREEN) != 0;

    struct stage *stage = &window->stage;

    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++)
        if (KEYS[i].key == key)
            return stage_act(stage, KEYS[i].action);
    stage_skip_motion(stage);
    switch (key) {
    case SDLK_q:
        return g_strdup("window off");
    case SDLK_f:
    case SDLK_F11:
    case SDLK_F5:
    case SDLK_ESCAPE: /* A clicker's other buttons send F5 and Escape. */
        SDL_SetWindowFullscreen(window->screen.window,
                                is_full || key == SDLK_ESCAPE ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
        break;
    case SDLK_h:
        stage_choose_layout(stage, stage->slide.layout == LAYOUT_HALL ? LAYOUT_FULL : LAYOUT_HALL);
        break;
    case SDLK_m:
        stage->is_still = !stage->is_still;
        break;
    case SDLK_t:
        stage->slide.light = !stage->slide.light;
        break;
    case SDLK_PLUS:
    case SDLK_EQUALS:
    case SDLK_KP_PLUS:
        stage->zoom = fmin(stage->zoom * 1.1, 3);
        break;
    case SDLK_MINUS:
    case SDLK_KP_MINUS:
        stage->zoom = fmax(stage->zoom / 1.1, 0.5);
        break;
    case SDLK_0:
        stage->zoom = 1;
        break;
    default:
        start_typing(window, key);
    }
    return NULL;
}

/* While a command is being typed, Enter runs it and Escape drops it. */
static char *on_key_while_typing(struct window *window, SDL_Keycode key)
{
    GString *typed = window->typed;

    window->stage.needs_drawing = true;
    if (key == SDLK_BACKSPACE && typed->len > 0)
        g_string_truncate(typed, (gsize)(g_utf8_prev_char(typed->str + typed->len) - typed->str));
    if (key != SDLK_RETURN && key != SDLK_KP_ENTER && key != SDLK_ESCAPE && key != SDLK_PAGEDOWN &&
        key != SDLK_PAGEUP)
        return NULL;
    window->typed = NULL;
    SDL_StopTextInput();
    if (key == SDLK_PAGEDOWN || key == SDLK_PAGEUP) {
        g_string_free(typed, TRUE);
        return on_key(window, key);
    }
    if (typed->len > 0 && typed->str[strspn(typed->str, "0123456789")] == '\0')
        g_string_prepend(typed, "turn ");
    return g_string_free(typed, key == SDLK_ESCAPE || typed->len == 0);
}

char *controls_handle(struct window *window, const SDL_Event *event)
{
    struct stage *stage = &window->stage;

    if (display_is_closed_by(event))
        return g_strdup("window off");
    if (event->type == SDL_KEYDOWN)
        return (window->typed != NULL ? on_key_while_typing : on_key)(window, event->key.keysym.sym);
    if (event->type == SDL_TEXTINPUT && window->typed != NULL) {
        g_string_append(window->typed, event->text.text);
        window->stage.needs_drawing = true;
    }
    if (event->type == SDL_MOUSEWHEEL)
        return stage_turn_wheel(stage, event->wheel.y);
    if (event->type == SDL_MOUSEBUTTONUP)
        return stage_release(stage);
    if (event->type == SDL_MOUSEMOTION) {
        double points_per_unit = screen_density(&window->screen) / window->scale;

        stage_point(stage, event->motion.x * points_per_unit, event->motion.y * points_per_unit);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) {
        stage_press(stage,
                    stage_shows_sliders(stage) ? sliders_find(&stage->sliders, stage->x, stage->y) : NULL);
    } else if (event->type == SDL_WINDOWEVENT) {
        if (event->window.event == SDL_WINDOWEVENT_LEAVE)
            stage_leave(stage);
        stage->needs_drawing = true;
    }
    return NULL;
}
