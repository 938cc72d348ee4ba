#include "app/frontends/batch/batch.h"

#include "app/commands/interpreter/execute.h"
#include "app/commands/interpreter/player.h"
#include "app/frontends/terminal/print.h"
#include "app/frontends/terminal/wait.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

struct batch {
    struct session *session;
    const struct options *options;
    int status;
    uint64_t line; /* of standard input, or 0 */
    bool is_over;
    bool after_cr;              /* an LF that comes next belongs to the last line */
    bool is_skipping;           /* the rest of a line that was too long */
    unsigned char buffer[4096]; /* not stdio's, which would hide from poll what it has read ahead */
    ssize_t used, length;
};

static bool present(struct outcome *outcome, const char *line, void *context)
{
    struct batch *batch = context;

    if (!print_outcome(outcome, line, outcome->is_scripted ? 0 : batch->line, batch->options)) {
        (void)fprintf(stderr, _("hashscope: the output cannot be written: %s.\n"), describe_errno(errno));
        batch->status = EXIT_FAILURE;
        batch->is_over = true;
    }
    if (outcome->request == REQUEST_PAGE && !batch->options->quiet)
        print_page(batch->session, batch->options);
    batch->is_over |= outcome->request == REQUEST_QUIT;
    return !batch->is_over;
}

static void run_line(struct batch *batch, const char *line, uint64_t script_line)
{
    batch->line = script_line;
    if (!submit(batch->session, line, present, batch)) {
        batch->status = EXIT_FAILURE;
        batch->is_over |= !batch->options->keep_going;
    }
    if (session_was_interrupted(batch->session)) {
        batch->status = signals_exit_status(EXIT_INTERRUPTED);
        batch->is_over = true;
    }
}

/* While it waits for more, commands from the window are run. Returns EOF at the end, or when the run is over.
 */
static int next_byte(struct batch *batch)
{
    while (batch->used == batch->length && !batch->is_over && !cancel_is_requested()) {
        g_autofree char *command = NULL;
        int woke = wait_for_event(batch->session, -1, &command), status = batch->status;

        if (woke == WOKE_FOR_COMMAND) { /* A key press that is refused does not fail the script. */
            run_line(batch, command, 0);
            batch->status = status;
            batch->is_over = false;
        } else if (woke == WOKE_FOR_INPUT) {
            batch->used = 0;
            batch->length = read(STDIN_FILENO, batch->buffer, sizeof batch->buffer);
            if (batch->length <= 0) {
                batch->length = 0;
                return EOF;
            }
        }
    }
    return batch->used < batch->length ? batch->buffer[batch->used++] : EOF;
}

/* A line ends at LF, CRLF or CR, or as soon as it is too long. Returns false at the end of the input. */
static bool read_line(struct batch *batch, GString *line)
{
    size_t longest = longest_command(batch->session);

    g_string_truncate(line, 0);
    for (int byte = 0; (byte = next_byte(batch)) != EOF;) {
        bool ends_line = byte == '\n' || byte == '\r',
             is_skipped = batch->is_skipping || (batch->after_cr && byte == '\n');

        batch->after_cr = byte == '\r';
        if (!is_skipped && !ends_line)
            g_string_append_c(line,
                              byte != '\0' ? (char)byte : '\xff'); /* The lexer refuses 0xff as not text. */
        batch->is_skipping = !ends_line && (batch->is_skipping || line->len > longest);
        if (!is_skipped && (ends_line || batch->is_skipping))
            return true;
    }
    return line->len > 0;
}

static void run_script(struct batch *batch)
{
    g_autoptr(GString) line = g_string_new(NULL);

    for (uint64_t number = 1; !batch->is_over && read_line(batch, line) && !cancel_is_requested(); number++)
        run_line(batch, line->str, number);
    if (!batch->is_over && cancel_is_requested())
        batch->status = signals_exit_status(EXIT_INTERRUPTED);
}

int run_batch(struct session *session, const struct options *options, char *const *commands)
{
    struct batch batch = {session, options, EXIT_SUCCESS};

    signals_catch((const int[]){SIGINT, SIGTERM, SIGHUP, 0});
    session_settings(session)->stdin_is_free = commands != NULL;
    session_settings(session)->keeps_going = options->keep_going;
    session_task(session)->progress.show = print_progress;
    if (commands == NULL)
        run_script(&batch);
    for (; commands != NULL && *commands != NULL && !batch.is_over; commands++)
        run_line(&batch, *commands, 0);
    return batch.status;
}
