#include "app/frontends/prompt/prompt.h"

#include "app/commands/interpreter/execute.h"
#include "app/commands/interpreter/player.h"
#include "app/commands/saving/recovery.h"
#include "app/commands/session/script.h"
#include "app/frontends/shared/actions.h"
#include "app/frontends/shared/hints.h"
#include "app/frontends/terminal/editor.h"
#include "app/frontends/terminal/print.h"
#include "app/frontends/terminal/terminal_modes.h"
#include "app/frontends/terminal/terminfo.h"
#include "app/frontends/terminal/wait.h"
#include "views/cells/render.h"
#include "views/report/language.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include <readline/readline.h>

/* Readline's callbacks take no context. */
static struct {
    struct session *session;
    const struct options *options;
    bool is_over, has_turned_page;
} plain;

static void on_line(char *entered);

static void prompt(void)
{
    g_autofree char *text = session_prompt(plain.session);

    rl_callback_handler_install(text, on_line);
}

static bool present(struct outcome *outcome, const char *line, G_GNUC_UNUSED void *context)
{
    plain.is_over = !print_outcome(outcome, line, 0, plain.options) || outcome->request == REQUEST_QUIT;
    plain.has_turned_page |= outcome->is_scripted || outcome->request == REQUEST_PAGE;
    if (outcome->request == REQUEST_CLEAR && !plain.options->json && isatty(STDOUT_FILENO) &&
        terminal_is_capable())
        (void)fputs("\033[H\033[2J", stdout);
    hints_note(outcome);
    return !plain.is_over;
}

static bool run_command(const char *line)
{
    plain.has_turned_page = false;

    bool ok = submit(plain.session, line, present, NULL);

    if (plain.has_turned_page && script_is_waiting(plain.session))
        print_page(plain.session, plain.options);
    return ok;
}

static void suggest(void)
{
    g_autoptr(GString) out = g_string_new(NULL);
    const char *hint = plain.options->json ? NULL : hints_next(plain.session);

    if (hint != NULL)
        render_sentence(plain.options->look, ROLE_QUIET, _("Try: "), command_as_typed(hint).text, out);
    (void)fputs(out->str, rl_outstream);
}

/* PgDn and PgUp, which a presenter's clicker sends. */
static int turn_page(const char *command)
{
    if (script_is_waiting(plain.session) && rl_end == 0) {
        rl_insert_text(command);
        rl_redisplay();
        rl_newline(1, '\n');
    }
    return 0;
}

static int on_page_down(G_GNUC_UNUSED int count, G_GNUC_UNUSED int key)
{
    return turn_page("turn");
}

static int on_page_up(G_GNUC_UNUSED int count, G_GNUC_UNUSED int key)
{
    return turn_page("turn back");
}

static void on_line(char *entered)
{
    g_autoptr(GPtrArray) commands = editor_take_commands(entered != NULL ? entered : "");

    plain.is_over = entered == NULL;
    free(entered);
    rl_callback_handler_remove();
    for (guint i = 0; i < commands->len && !plain.is_over && run_command(commands->pdata[i]); i++)
        continue;
    if (commands->len == 0 && !plain.is_over && enter_command(plain.session) != NULL)
        run_command(enter_command(plain.session));
    if (plain.is_over)
        return;
    if (commands->len > 0)
        suggest();
    prompt();
}

/* The command is shown above the line that is being typed, which stays as it is. */
static void run_from_window(const char *command)
{
    g_autofree char *text = session_prompt(plain.session);

    rl_clear_visible_line();
    (void)fprintf(rl_outstream, "%s%s\n", text, command);
    run_command(command);
    rl_forced_update_display();
}

static void show_choices(char **words, int count)
{
    (void)fputc('\n', rl_outstream);
    for (int i = 0; i < count; i++)
        (void)fprintf(rl_outstream, "%s%s", SHOW_TEXT(words[i]), i + 1 < count ? "  " : "\n");
    rl_forced_update_display();
}

static void suspend(void)
{
    rl_deprep_terminal();
    terminal_stop_process();
    rl_prep_terminal(1);
    rl_forced_update_display();
}

/* While a command runs, the terminal has its usual modes. */
static void show_progress(const char *activity, double fraction, struct report *picture)
{
    if (signals_take_stop())
        terminal_stop_process();
    print_progress(activity, fraction, picture);
}

int run_prompt(struct session *session, const struct options *options)
{
    plain.session = session;
    plain.options = options;
    session_settings(session)->is_interactive = true;
    session_task(session)->progress.show = show_progress;
    rl_outstream = isatty(STDOUT_FILENO) ? stdout : stderr;
    signals_catch((const int[]){SIGINT, SIGTERM, SIGHUP, SIGWINCH, SIGTSTP, 0});
    if (terminal_modes_guard() && terminal_is_capable())
        terminal_modes_set_farewell(fileno(rl_outstream), PASTE_OFF "\n");
    editor_start(session_workspace(session), show_choices);
    rl_bind_keyseq("\\e[6~", on_page_down);
    rl_bind_keyseq("\\e[5~", on_page_up);
    (void)fputs(_("hashscope: `lesson tour` takes two minutes. Or try `new bloom`; `help` lists the rest.\n"),
                rl_outstream);
    if (recovery_offer() != NULL)
        (void)fprintf(rl_outstream, "%s\n", recovery_offer());
    prompt();
    while (!plain.is_over && signals_ending() == 0) {
        g_autofree char *command = NULL;
        int woke = wait_for_event(session, -1, &command);

        if (woke == WOKE_FOR_COMMAND) {
            run_from_window(command);
        } else if (woke == WOKE_FOR_INPUT) {
            rl_callback_read_char();
        } else if (woke == SIGWINCH) {
            rl_resize_terminal();
        } else if (woke == SIGTSTP && signals_take_stop()) {
            suspend();
        } else if (woke == SIGINT) {
            editor_abandon_line();
            (void)fputs("^C\n", rl_outstream);
            prompt();
        }
    }
    editor_stop();
    terminal_modes_release();
    print_parting(recovery_leave(session));
    return signals_exit_status(EXIT_SUCCESS);
}
