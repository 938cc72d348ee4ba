#include "app/frontends/fullscreen/loop.h"

#include "app/commands/interpreter/player.h"
#include "app/commands/saving/recovery.h"
#include "app/commands/session/script.h"
#include "app/frontends/fullscreen/explorer.h"
#include "app/frontends/fullscreen/keyboard.h"
#include "app/frontends/prompt/prompt.h"
#include "app/frontends/shared/actions.h"
#include "app/frontends/shared/excerpt.h"
#include "app/frontends/shared/hints.h"
#include "app/frontends/shared/pacing.h"
#include "app/frontends/shared/welcome.h"
#include "app/frontends/terminal/editor.h"
#include "app/frontends/terminal/print.h"
#include "app/frontends/terminal/wait.h"
#include "app/frontends/window/window.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include <readline/readline.h>

enum { LOG_LINES = 2000, PROGRESS_BAR = 30, CLOCK_MILLISECONDS = 1000 };

/* Readline's callbacks take no context. */
static struct explorer explorer;
static GString *queue; /* bytes that readline has yet to ask for */

static void on_line(char *entered);

static void redraw(void)
{
    explorer_draw(&explorer, rl_display_prompt != NULL ? rl_display_prompt : "", rl_line_buffer, rl_point);
}

static void show_picture(struct report *picture, bool is_live)
{
    report_free(explorer.picture);
    g_clear_pointer(&explorer.drawn, canvas_free);
    explorer.picture = picture;
    explorer.picture_is_live = is_live;
    explorer.shows_timing = explorer.shows_progress = false;
    explorer.picture_scroll = 0;
    g_clear_pointer(&explorer.film, report_free);
}

/* Shows the next frame of the report that is playing, or at last the report itself. */
static void advance_film(void)
{
    struct report *film = g_steal_pointer(&explorer.film);

    if (explorer.frame >= film->frames->len) {
        show_picture(film, false);
        return;
    }
    show_picture(report_ref(film->frames->pdata[explorer.frame++]), false);
    explorer.film = film;
}

static void advance_welcome(void)
{
    struct report *picture = welcome_advance(explorer.welcome);

    if (picture == NULL) {
        g_clear_pointer(&explorer.welcome, welcome_free);
        return;
    }
    welcome_add_invitation(picture);
    show_picture(picture, false);
}

/* Shows the current object's picture, or the first screen if there is no object. */
static void show_live_picture(void)
{
    struct object *object = session_object(explorer.session);

    g_clear_pointer(&explorer.welcome, welcome_free);
    if (object == NULL && session_caption(explorer.session) != NULL) {
        show_picture(NULL, false);
        return;
    }
    if (object == NULL) {
        explorer.welcome = welcome_new(session_task(explorer.session)->kernels.isa);
        advance_welcome();
        return;
    }
    if (!session_picture_is_live(explorer.session))
        session_forget_picture(explorer.session);
    show_picture(session_picture(explorer.session), true);
}

static void log_line_clear(void *line)
{
    g_free(((struct log_line *)line)->text);
}

static void append_to_log(struct log_line line)
{
    if (line.text == NULL)
        return;
    line.text = g_strdup(line.text);
    if (explorer.log->len == LOG_LINES)
        g_array_remove_range(explorer.log, 0, LOG_LINES / 2);
    g_array_append_val(explorer.log, line);
    explorer.log_scroll = 0;
}

static void log_answer(enum role role, const char *text)
{
    append_to_log((struct log_line){role, (char *)text, .wraps = true});
}

static void log_outcome(const char *prompt, const char *line, const struct outcome *outcome)
{
    struct excerpt excerpt = excerpt_of(prompt, line, outcome->error.place, terminal_box().width - 1);

    if (line[0] != '\0')
        append_to_log((struct log_line){ROLE_QUIET, excerpt.line, .starts_entry = true});
    append_to_log((struct log_line){ROLE_WRONG, excerpt.carets});
    excerpt_clear(&excerpt);
    if (!outcome->ok) {
        log_answer(ROLE_WRONG, outcome->error.message);
        log_answer(ROLE_TEXT, outcome->error.hint);
        return;
    }
    log_answer(outcome->report->summary_role, outcome->report->summary);
    for (guint i = 0; i < outcome->report->notes->len && !outcome->is_brief; i++)
        log_answer(ROLE_TEXT, outcome->report->notes->pdata[i]);
}

static bool present(struct outcome *outcome, const char *line, void *prompt)
{
    g_clear_pointer(&explorer.progress, g_free);
    if (outcome->request == REQUEST_PAGE && outcome->report->summary == NULL)
        append_to_log((struct log_line){ROLE_QUIET, (char *)"", .starts_entry = true});
    else if (!outcome->ok || !(outcome->is_narration && outcome->is_brief))
        log_outcome(outcome->is_scripted ? "> " : prompt, line, outcome);
    hints_note(outcome);
    if (outcome->is_scripted || outcome->is_narration || outcome->request == REQUEST_PAGE) {
        explorer.follows_script = true;
    } else if (outcome_has_picture(outcome)) {
        g_clear_pointer(&explorer.welcome, welcome_free);
        show_picture(report_ref(outcome->report), outcome->shows_object);
        explorer.shows_timing = g_str_equal(outcome->command, "bench");
        if (outcome->request == REQUEST_FRAMES) {
            explorer.film = report_ref(outcome->report);
            explorer.frame = 0;
            advance_film();
        }
    } else if (outcome->command != NULL && !outcome->keeps_picture &&
               (outcome->ok || explorer.shows_progress || outcome->error.code == ERROR_INTERRUPTED)) {
        show_live_picture();
    }
    if (outcome->request == REQUEST_CLEAR)
        g_array_set_size(explorer.log, 0);
    explorer.is_playing = outcome->request == REQUEST_PLAY || (explorer.is_playing && outcome->is_narration);
    explorer.is_over = outcome->request == REQUEST_QUIT;
    return !explorer.is_over;
}

static bool run_command(const char *line)
{
    struct session *session = explorer.session;
    g_autofree char *prompt = session_prompt(session);

    explorer.follows_script = false;

    bool ok = submit(session, line, present, prompt);

    if (explorer.follows_script && (session_has_picture(session) || session_caption(session) != NULL)) {
        g_clear_pointer(&explorer.welcome, welcome_free);
        show_picture(session_picture(session), session_picture_is_live(session));
    } else if (explorer.follows_script) {
        show_live_picture();
    }
    explorer.is_playing &= session_object(session) != NULL;
    g_clear_pointer(&explorer.drawn, canvas_free);
    return ok;
}

static void update_prompt(void)
{
    g_autofree char *prompt = session_prompt(explorer.session);

    rl_set_prompt(prompt);
}

static void on_line(char *entered)
{
    g_autoptr(GPtrArray) commands = editor_take_commands(entered != NULL ? entered : "");

    explorer.is_over = entered == NULL;
    free(entered);
    for (guint i = 0; i < commands->len && !explorer.is_over && run_command(commands->pdata[i]); i++)
        continue;
    if (commands->len == 0 && !explorer.is_over && enter_command(explorer.session) != NULL)
        run_command(enter_command(explorer.session));
    else if (commands->len == 0 && !explorer.picture_is_live && explorer.welcome == NULL)
        show_live_picture();
    update_prompt();
}

static void install_prompt(void)
{
    g_autofree char *prompt = session_prompt(explorer.session);

    rl_callback_handler_install(prompt, on_line);
}

static void show_progress(const char *activity, double fraction, struct report *picture)
{
    GString *bar = g_string_new(NULL);
    g_autofree char *label = progress_label(activity, fraction);

    if (signals_take_stop())
        terminal_suspend();
    if (picture != NULL) {
        show_picture(report_ref(picture), false);
        explorer.shows_progress = true;
    }
    for (int i = 0; i < PROGRESS_BAR && fraction >= 0; i++)
        g_string_append(bar, i < fraction * PROGRESS_BAR ? "█" : "░");
    g_string_append_printf(bar, _(" %s   Ctrl-C stops it"), label);
    window_show_progress(label, fraction, picture);
    g_free(explorer.progress);
    explorer.progress = g_string_free(bar, FALSE);
    redraw();
}

static void show_choices(char **words, int count)
{
    GString *choices = g_string_new(NULL);

    for (int i = 0; i < count; i++)
        g_string_append_printf(choices, "%s  ", SHOW_TEXT(words[i]));
    explorer.choices = g_string_free(choices, FALSE);
}

/* Should readline ask for more than a stroke, Ctrl-G makes it give up rather than wait. */
static int take_from_queue(FILE *unused)
{
    int byte = queue->len > 0 ? (unsigned char)queue->str[0] : '\a';

    (void)unused;
    g_string_erase(queue, 0, MIN((gssize)queue->len, 1));
    return byte;
}

static int queue_has_input(void)
{
    return queue->len > 0;
}

static void leave_display_to_us(void)
{
}

static void feed_readline(const GString *stroke)
{
    g_string_append_len(queue, stroke->str, (gssize)stroke->len);
    while (queue->len > 0 && !explorer.is_over)
        rl_callback_read_char();
}

static void on_paste(GString *text)
{
    g_string_replace(text, "\r\n", "\n", 0);
    g_strdelimit(text->str, "\r", '\n');
    if (RL_ISSTATE(RL_STATE_ISEARCH))
        feed_readline(text);
    else
        rl_insert_text(text->str);
}

static void on_key(const GString *stroke, bool is_sequence)
{
    bool line_is_empty = rl_end == 0 && !RL_ISSTATE(RL_STATE_ISEARCH | RL_STATE_MULTIKEY);
    enum function_key key = is_sequence ? terminal_key(stroke->str) : KEY_IS_OTHER;
    g_autofree char *shortcut = NULL;

    if (is_sequence && (line_is_empty || key < KEY_IS_LEFT))
        shortcut = shortcut_for_key(&explorer, key);
    else if (!is_sequence && line_is_empty)
        shortcut = shortcut_for_character(&explorer, stroke->str[0]);
    if (shortcut != NULL) {
        run_command(shortcut);
        update_prompt();
    } else if (key == KEY_IS_PAGE_UP || key == KEY_IS_PAGE_DOWN) {
        explorer_scroll(&explorer, key == KEY_IS_PAGE_UP ? -1 : 1);
    } else if (line_is_empty && (stroke->str[0] == '[' || stroke->str[0] == ']')) {
        g_autoptr(GPtrArray) knobs = explorer_knobs(&explorer);

        explorer.knob += stroke->str[0] == ']' ? 1 : knobs->len - 1;
    } else if (stroke->str[0] == CTRL('L')) {
        terminal_refresh();
    } else if (!is_sequence || stroke->len == 2 ||
               rl_function_of_keyseq_len(stroke->str, stroke->len, NULL, NULL) != NULL) {
        feed_readline(stroke);
    }
}

static void take_strokes(GString *pending, bool is_late)
{
    g_autoptr(GString) stroke = g_string_new(NULL);

    for (enum stroke_type type;
         !explorer.is_over && (type = keyboard_take(pending, is_late, stroke)) != STROKE_NONE;) {
        g_clear_pointer(&explorer.choices, g_free);
        explorer.is_playing = false;
        if (type == STROKE_PASTE)
            on_paste(stroke);
        else
            on_key(stroke, type == STROKE_SEQUENCE);
    }
}

static void read_keyboard(GString *pending)
{
    char bytes[1 << 14];
    ssize_t length = read(STDIN_FILENO, bytes, sizeof bytes);

    explorer.is_over = length == 0 || (length < 0 && errno != EINTR && errno != EAGAIN);
    g_string_append_len(pending, bytes, MAX(length, 0));
    take_strokes(pending, false);
}

static void animate(void)
{
    if (explorer.is_playing) {
        explorer.is_playing = run_command("step") && pacing_has_more_steps(explorer.session);
        return;
    }

    if (explorer.film != NULL)
        advance_film();
    else if (explorer.welcome != NULL)
        advance_welcome();
}

static void wait_and_handle(int milliseconds, GString *pending)
{
    g_autofree char *command = NULL;
    int woke = wait_for_event(explorer.session, milliseconds, &command);

    if (woke == WOKE_FOR_COMMAND) {
        run_command(command);
        update_prompt();
    } else if (woke == WOKE_FOR_INPUT) {
        read_keyboard(pending);
    } else if (woke == WOKE_FOR_TIMEOUT && pending->len > 0) {
        take_strokes(pending, true);
    } else if (woke == WOKE_FOR_TIMEOUT) {
        animate();
    } else if (woke == SIGINT) {
        explorer.is_playing = false;
        editor_abandon_line();
        install_prompt();
    } else if (woke == SIGTSTP && signals_take_stop()) {
        terminal_suspend();
    } else if (woke == SIGWINCH) {
        terminal_refresh();
    }
}

/* How many milliseconds to wait for a key before doing something else, or -1 to wait for ever. */
static int patience(const GString *pending)
{
    if (pending->len > 0)
        return keyboard_patience(pending);
    if (explorer.is_playing || explorer.film != NULL)
        return PLAY_MILLISECONDS;
    if (explorer_is_presenting(&explorer))
        return CLOCK_MILLISECONDS;
    return explorer.welcome != NULL ? WELCOME_MILLISECONDS : -1;
}

static void explore(const char *notice)
{
    g_autoptr(GString) pending = g_string_new(NULL);

    show_live_picture();
    log_answer(ROLE_WRONG, notice);
    log_answer(ROLE_CURRENT, recovery_offer());
    install_prompt();
    while (!explorer.is_over && signals_ending() == 0) {
        redraw();
        wait_and_handle(patience(pending), pending);
    }
}

int run_fullscreen(struct session *session, const struct options *options)
{
    explorer = (struct explorer){.session = session, .look = options->look};
    /* This comes first, so that curses installs no handlers of its own. */
    signals_catch((const int[]){SIGINT, SIGTERM, SIGHUP, SIGWINCH, SIGTSTP, 0});
    if (!terminal_open(&explorer.look, options->wants_colour))
        return run_prompt(session, options);
    session_settings(session)->is_interactive = session_settings(session)->can_animate = true;
    session_task(session)->progress.show = show_progress;
    explorer.log = g_array_new(FALSE, FALSE, sizeof(struct log_line));
    g_array_set_clear_func(explorer.log, log_line_clear);
    queue = g_string_new(NULL);
    rl_outstream = fopen("/dev/null", "we");
    rl_prep_term_function = NULL;
    rl_deprep_term_function = NULL;
    rl_getc_function = take_from_queue;
    rl_input_available_hook = queue_has_input;
    rl_redisplay_function = leave_display_to_us;
    editor_start(session_workspace(session), show_choices);
    explore(options->notice);
    editor_stop();
    terminal_close();
    print_parting(recovery_leave(session));
    show_picture(NULL, false);
    welcome_free(explorer.welcome);
    g_array_unref(explorer.log);
    g_string_free(queue, TRUE);
    return signals_exit_status(EXIT_SUCCESS);
}
