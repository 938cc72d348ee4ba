/* Composing the full screen: tabs, the picture, the log, the prompt and the key bar. */
#include "app/frontends/fullscreen/explorer.h"
#include "app/frontends/shared/hints.h"
#include "app/frontends/shared/presenter.h"
#include "app/frontends/window/window.h"
#include "views/cells/render.h"
#include "views/cells/widgets.h"
#include "views/report/language.h"
#include "views/report/visible.h"

enum { ROOMY_HEIGHT = 28, TALLEST_ENTRY = 7, BARS_FROM_HEIGHT = 10 };

static struct log_line log_at(const struct explorer *explorer, guint i)
{
    return g_array_index(explorer->log, struct log_line, i);
}

static int line_indent(struct log_line line)
{
    return line.wraps ? 3 : 1;
}

static int line_height(struct log_line line, int width)
{
    return line.wraps ? wrap_spans(NULL, (struct box){.width = width - line_indent(line)},
                                   &(struct span){line.role, line.text}, 1)
                      : 1;
}

/* The log is short, but grows to show all of the last command's answer. */
static int log_height(const struct explorer *explorer, struct box screen)
{
    int usual = session_caption(explorer->session) != NULL ? 1 : 2, needed = 0;

    if (screen.height >= ROOMY_HEIGHT)
        usual = 3;

    if (explorer->log_scroll > 0)
        return screen.height / 2;
    for (guint i = explorer->log->len; i-- > 0;) {
        bool has_carets = i + 1 < explorer->log->len && !log_at(explorer, i + 1).wraps;

        if (!log_at(explorer, i).starts_entry || has_carets)
            needed += line_height(log_at(explorer, i), screen.width);
        if (log_at(explorer, i).starts_entry)
            break;
    }
    return MIN(CLAMP(needed, usual, TALLEST_ENTRY), screen.height - 1);
}

static void draw_log(const struct explorer *explorer, struct canvas *screen, struct box box)
{
    g_autoptr(Canvas) canvas = canvas_new(box.width, box.height, explorer->look);
    int y = box.height;

    for (guint i = explorer->log->len - (guint)explorer->log_scroll; i-- > 0 && y > 0;) {
        struct log_line line = log_at(explorer, i);
        int indent = line_indent(line), height = line_height(line, box.width);

        y -= height;
        if (line.wraps)
            wrap_spans(canvas, (struct box){indent, y, box.width - indent, height},
                       &(struct span){line.role, line.text}, 1);
        else
            canvas_write(canvas, indent, y, box.width - indent, line.role, line.text);
    }
    canvas_copy_rows(screen, box.y, canvas, 0, box.height);
}

static void draw_choices(const struct explorer *explorer, struct canvas *screen, int bottom)
{
    struct span spans[] = {{ROLE_QUIET, "Tab: "}, {ROLE_CURRENT, explorer->choices}};
    struct box box = {1, 0, screen->width - 1, 0};

    box.height = MIN(wrap_spans(NULL, box, spans, 2), MIN(bottom, 3));
    box.y = bottom - box.height;
    canvas_fill(screen, (struct box){0, box.y, screen->width, box.height}, ROLE_TEXT, " ");
    wrap_spans(screen, box, spans, 2);
}

static int picture_overflow(const struct explorer *explorer)
{
    return explorer->drawn != NULL ? MAX(explorer->drawn->height - explorer->drawn_for_height, 0) : 0;
}

bool explorer_is_presenting(const struct explorer *explorer)
{
    return window_is_open() && session_lecture(explorer->session) != NULL && explorer->progress == NULL;
}

/* A long list that was asked for, such as that of the pages, has the whole screen. */
static void draw_picture(struct explorer *explorer, struct canvas *screen, struct box box)
{
    const struct report *caption = session_caption(explorer->session);
    bool has_list = explorer->picture != NULL && explorer->picture->scrolls && !explorer->follows_script &&
                    !lecture_shows_own_picture(explorer->session);

    if (explorer_is_presenting(explorer) && !has_list && box.height > 0) {
        g_autoptr(Report) desk = presenter_screen(session_lecture(explorer->session), explorer->look.ascii);
        g_autoptr(Canvas) canvas = render_cells(desk, box.width, box.height, explorer->look);

        canvas_copy_rows(screen, box.y, canvas, 0, box.height);
        return;
    }
    if (caption != NULL && box.height > 0 && !(has_list && caption->page != NULL)) {
        g_autoptr(Canvas) canvas = render_cells(caption, box.width, 0, explorer->look);

        canvas_copy_rows(screen, box.y, canvas, 0, MIN(canvas->height, box.height));
        box.y += canvas->height;
        box.height -= canvas->height;
    }
    if (explorer->picture == NULL || explorer->picture->panels->len == 0 || box.height <= 0)
        return;
    if (explorer->drawn == NULL || explorer->drawn->width != box.width ||
        explorer->drawn_for_height != box.height) {
        bool is_for_hall = lecture_shows_own_picture(explorer->session) && !explorer->picture->is_focused;
        g_autoptr(Report) shown =
            is_for_hall ? report_for_hall(explorer->picture) : report_ref(explorer->picture);

        canvas_free(explorer->drawn);
        explorer->drawn =
            render_cells(shown, box.width, explorer->picture->scrolls ? 0 : box.height, explorer->look);
        explorer->drawn_for_height = box.height;
    }
    explorer->picture_scroll = CLAMP(explorer->picture_scroll, 0, picture_overflow(explorer));
    canvas_copy_rows(screen, box.y, explorer->drawn, explorer->picture_scroll, box.height);
    if (explorer->picture_scroll < picture_overflow(explorer)) {
        const char *more = _(" PgDn: more ");

        canvas_put_right(screen, box.width - 2, box.y + box.height - 1, ROLE_CURRENT, more);
        canvas_invert(screen, box.width - 2 - text_width(more), box.y + box.height - 1, text_width(more));
    }
}

void explorer_scroll(struct explorer *explorer, int direction)
{
    if (picture_overflow(explorer) > 0 && explorer->log_scroll == 0)
        explorer->picture_scroll += direction * MAX(explorer->drawn_for_height - 2, 1);
    else
        explorer->log_scroll = CLAMP(explorer->log_scroll - direction * (explorer->log_scroll > 0 ? 4 : 1), 0,
                                     MAX((int)explorer->log->len - 1, 0));
}

static char *knob_label(const struct param *param, bool is_chosen)
{
    return g_strdup_printf(is_chosen ? "←%s=%s→" : " %s=%s ", param->spec->name,
                           value_show(param_value(param)).text);
}

/* They are drawn from the right. Where not all fit, room is kept for the chosen one. */
static void draw_knobs(const struct explorer *explorer, struct canvas *screen, int from)
{
    g_autoptr(GPtrArray) knobs = explorer_knobs(explorer);
    const struct param *chosen = explorer_chosen_knob(explorer);
    g_autofree char *chosen_label = chosen != NULL ? knob_label(chosen, true) : g_strdup("");
    int x = screen->width - 1, kept = text_width(chosen_label);

    for (guint i = knobs->len; i-- > 0;) {
        bool is_chosen = knobs->pdata[i] == chosen;
        g_autofree char *label = knob_label(knobs->pdata[i], is_chosen);

        kept = is_chosen ? 0 : kept;
        if (x - text_width(label) - kept < from)
            continue;
        canvas_put_right(screen, x, 0, is_chosen ? ROLE_CURRENT : ROLE_QUIET, label);
        x -= text_width(label);
    }
}

/* The last tab is the kernels' timing, and each of the others is a kind. */
static bool tab_is_open(const struct explorer *explorer, size_t tab)
{
    const struct object *current = session_object(explorer->session);

    if (tab == G_N_ELEMENTS(TAB_KINDS))
        return explorer->shows_timing;
    return !explorer->shows_timing && current != NULL &&
           g_str_equal(object_kind(current)->name, TAB_KINDS[tab]);
}

static void draw_tabs(const struct explorer *explorer, struct canvas *screen)
{
    static const char *const TABS[] = {N_("F2 Bitmap"), N_("F3 Bloom"), N_("F4 MinHash"), N_("F5 Kernels")};
    int x = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(TABS); i++) {
        bool is_open = tab_is_open(explorer, i);
        g_autofree char *label = g_strdup_printf(is_open ? "[%s]" : " %s ", _(TABS[i]));

        x += canvas_put(screen, x, 0, is_open ? ROLE_STRONG : ROLE_QUIET, label);
    }
    if (explorer->picture_is_live)
        draw_knobs(explorer, screen, x + 1);
}

static void draw_key_bar(const struct explorer *explorer, struct canvas *screen)
{
    static const struct {
        const char *key, *action;
        bool needs_object, needs_cells;
    } KEYS[] = {
        {"F1", N_("Help")},
        {"F6", N_("Back"), true},
        {"F7", N_("Step"), true},
        {"F8", N_("Play"), true},
        {"F9", N_("Window")},
        {"[ ]", N_("Parameter"), true},
        {"+ -", N_("Zoom"), true, true},
        {"^D", N_("Quit")},
        {"Tab", N_("Complete")},
        {"< >", N_("Pan"), true},
        {"^R", N_("Search")},
        {"PgUp", N_("Log")},
    };
    const struct object *current = session_object(explorer->session);
    bool has_cells = current != NULL && object_can(current, HAS_CELLS);
    int x = 1, y = screen->height - 1;

    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++) {
        if ((KEYS[i].needs_object && current == NULL) || (KEYS[i].needs_cells && !has_cells))
            continue;
        if (x + text_width(KEYS[i].key) + 1 + text_width(_(KEYS[i].action)) > screen->width)
            continue;
        x += canvas_put(screen, x, y, ROLE_TEXT, KEYS[i].key) + 1;
        x += canvas_put(screen, x, y, ROLE_QUIET, _(KEYS[i].action)) + 2;
    }
}

/* Scrolls sideways to keep the cursor in sight, and returns its column. */
static int draw_prompt(struct canvas *screen, int y, const char *prompt, const char *line, int point)
{
    g_autofree char *typed = g_strndup(line, (gsize)point), *before = visible_copy(typed),
                    *after = visible_copy(line + point);
    g_autofree char *label = visible_copy(prompt);
    int x = 1 + canvas_write(screen, 1, y, screen->width * 2 / 3, ROLE_CURRENT, label),
        width = text_width(before);
    const char *shown = before;

    for (int glyph = 0; x + width + (shown != before) >= screen->width - 1 && *shown != '\0'; width -= glyph)
        shown += glyph_measure(shown, &glyph);
    x += canvas_put(screen, x, y, ROLE_QUIET, shown != before ? "…" : "");
    x += canvas_put(screen, x, y, ROLE_STRONG, shown);
    canvas_write(screen, x, y, screen->width - x, ROLE_STRONG, after);
    return x;
}

void explorer_draw(struct explorer *explorer, const char *prompt, const char *line, int point)
{
    struct box box = terminal_box();
    g_autoptr(Canvas) screen = canvas_new(box.width, box.height, explorer->look);
    int bars = box.height >= (session_caption(explorer->session) != NULL ? ROOMY_HEIGHT : BARS_FROM_HEIGHT),
        prompt_y = box.height - 1 - bars, log = log_height(explorer, box), cursor = 0;

    draw_picture(explorer, screen, (struct box){0, bars, box.width, prompt_y - log - bars});
    draw_log(explorer, screen, (struct box){0, prompt_y - log, box.width, log});
    if (explorer->choices != NULL)
        draw_choices(explorer, screen, prompt_y);
    if (bars) {
        draw_tabs(explorer, screen);
        draw_key_bar(explorer, screen);
    }
    if (explorer->progress != NULL)
        cursor = 1 + canvas_write(screen, 1, prompt_y, box.width - 2, ROLE_SET, explorer->progress);
    else
        cursor = draw_prompt(screen, prompt_y, prompt, line, point);

    g_autofree char *hint =
        explorer->progress == NULL && line[0] == '\0' && hints_next(explorer->session) != NULL
            ? g_strdup_printf(_("try: %s"), command_as_typed(hints_next(explorer->session)).text)
            : NULL;

    if (hint != NULL && cursor + text_width(hint) + 4 < box.width)
        canvas_put_right(screen, box.width - 1, prompt_y, ROLE_QUIET, hint);
    terminal_show(screen, cursor, prompt_y);
}
