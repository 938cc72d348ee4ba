#include "app/commands/interpreter/execute.h"

#include "app/base/limits.h"
#include "app/commands/interpreter/bind.h"
#include "app/commands/interpreter/side_by_side.h"
#include "app/commands/session/film.h"
#include "app/commands/table.h"
#include "app/language/blanks.h"
#include "app/platform/system.h"
#include "views/report/language.h"

#include <string.h>
#include <unistd.h>

/* If the line's command takes the rest of the line as it stands, this returns that rest. Otherwise it returns
 * NULL. */
static const char *unlexed_rest(const char *line)
{
    if (!g_utf8_validate(line, -1, NULL))
        return NULL;

    const char *start = trim(skip_byte_order_mark(key_of(line))).bytes, *end = start;

    while (*end != '\0' && !is_space(end))
        end = g_utf8_next_char(end);

    g_autofree char *verb = g_strndup(start, (gsize)(end - start));
    const struct command *command = command_lookup(verb);

    if (command == NULL || command->words != WORDS_REST)
        return NULL;
    return trim(key_of(end)).bytes;
}

/* A loop that was stopped leaves figures that mean nothing, so the command fails even if it did not notice. */
static bool check_not_stopped(struct call *call, uint64_t revision_before)
{
    if (!work_was_stopped())
        return true;
    fail_as_interrupted(call->error);
    if (call->workspace->revision != revision_before)
        error_replace_hint(call->error, _("The change itself was complete, and `undo` takes it back."));
    return false;
}

/* If Ctrl-C stops a picture that only illustrates the command, the command has still succeeded. */
static bool run_handler(struct call *call)
{
    uint64_t revision = call->workspace->revision;
    bool always_draws = call->command->always_draws;

    if (!call->command->run(call))
        return false;
    if (call->shown != NULL && always_draws)
        pane_draw(call->shown, call->report);
    if (!check_not_stopped(call, revision))
        return false;
    if (call->shown != NULL)
        call->workspace->group.count = 0;
    if (always_draws || !call_wants_picture(call))
        return true;
    if (call->shown != NULL)
        pane_draw(call->shown, call->report);
    else if (call->shows_group)
        group_draw(&call->workspace->group, call->report);
    return true;
}

static bool run_call(struct call *call, const GArray *tokens)
{
    if (is_side_by_side(call, tokens))
        return run_side_by_side(call, tokens);
    return call_bind_arguments(call, tokens) && run_handler(call);
}

/* A focus on the live picture lasts through its steps, and through changes of its parameters. */
static void follow_focus(struct session *session, struct outcome *outcome)
{
    static const char *const KEEPERS[] = {"step", "back", "play", "set", NULL};

    if (g_str_equal(outcome->command, "focus")) {
        outcome->shows_object = session_picture_is_live(session);
        session_set_focus(session, outcome->shows_object ? outcome->report : NULL);
    } else if (outcome->shows_object && g_strv_contains(KEEPERS, outcome->command)) {
        session_apply_focus(session, outcome->report);
    } else if (!outcome->keeps_picture || outcome->request == REQUEST_PAGE) {
        session_set_focus(session, NULL);
    }
}

static void run(struct session *session, const char *line, const char *rest, const GArray *tokens,
                struct outcome *outcome)
{
    struct call call = call_new(session, line, outcome->report, &outcome->error);

    call.rest = rest;
    if (!call_bind_verb(&call, tokens)) {
        outcome->command = g_strdup(g_array_index(tokens, struct token, 0).text);
        call_clear(&call);
        return;
    }
    g_autoptr(Report) before = session_prepare_motion(session, call.command->motion);

    outcome->ok = run_call(&call, tokens);
    if ((outcome->ok || outcome_has_picture(outcome)) && !call.command->keeps_picture)
        session_set_motion(session, call.command->motion, g_steal_pointer(&before));
    outcome->command = g_strdup(call.command->name);
    outcome->request = call.request;
    outcome->shows_object = call.shows_group || (call.shown != NULL && call.shown == session_pane(session));
    outcome->keeps_picture = call.command->keeps_picture && outcome->report->panels->len == 0;
    outcome->is_narration = call.command->is_narration;
    if (outcome->ok)
        follow_focus(session, outcome);
    if (outcome->ok && !call.command->keeps_picture && call.request != REQUEST_PAGE)
        session_set_last_report(session, outcome->report);
    call_clear(&call);
}

/* Saved work spells out in one line what a short command found, such as a digest for each file of a folder. */
size_t longest_command(const struct session *session)
{
    return session_is_restoring(session) ? LARGEST_SCRIPT : LONGEST_COMMAND;
}

static bool check_length(const struct session *session, const char *line, struct error *error)
{
    enum { COPIES = 8, BYTES_PER_WORD = 400 };
    const char *hint = _("Put the keys or the text in a file, and name it with file=.");
    size_t length = 0, words = 0;

    for (; line[length] != '\0'; length++)
        words += line[length] == ' ' || line[length] == '\t';
    if (length > longest_command(session))
        return FAIL(error, NOWHERE, ERROR_LIMIT, _("This command is over %s long.\n%s"),
                    SHOW_BYTES(longest_command(session)), hint);
    return memory_check_with_hint(hint, COPIES * (double)length + BYTES_PER_WORD * (double)words, NOWHERE,
                                  error);
}

/* Returns NULL on error. `*rest` is set if the command takes the rest of the line as it stands. */
static GArray *read_line(const struct session *session, const char *line, const char **rest,
                         struct error *error)
{
    if (!check_length(session, line, error))
        return NULL;
    *rest = unlexed_rest(line);
    if (*rest == NULL)
        return lex(line, error);

    g_autofree char *verb = g_strndup(line, (gsize)(*rest - line));

    return lex(verb, error);
}

/* It names the command in the reply to a line that cannot be read. */
static char *first_word(const char *line)
{
    enum { LONGEST_VERB = 64 };

    line += strspn(line, " \t");
    return g_strndup(line, MIN(strcspn(line, " \t"), LONGEST_VERB));
}

/* A command that failed leaves the last picture up, unless it was interrupted and may have changed something.
 */
static void update_picture(struct session *session, const struct outcome *outcome)
{
    if (outcome->command == NULL || outcome->keeps_picture || outcome->request == REQUEST_PAGE)
        return;
    if (outcome_has_picture(outcome))
        session_set_picture(session, outcome->report, outcome->shows_object);
    else if (outcome->ok || outcome->error.code == ERROR_INTERRUPTED)
        session_forget_picture(session);
}

/* A command that has put up a newer banner than `earlier` keeps it. A mistake in an edited lecture is not for
 * the class to see. */
static void update_banner(struct session *session, const struct outcome *outcome, const struct report *earlier)
{
    if (!outcome->ok && outcome->error.file != NULL && g_strcmp0(outcome->command, "turn") == 0)
        return;
    if (!outcome->ok)
        session_set_refusal(session, &outcome->error);
    else if (outcome->command != NULL && !outcome->is_narration && outcome->request != REQUEST_PAGE &&
             session_banner(session) == earlier)
        session_forget_banner(session);
}

/* At a prompt, a line that does not start with a command answers the question that is open. */
static bool is_bare_answer(struct session *session, const char *line)
{
    if (!session_quiz(session)->is_open || !session_settings(session)->is_interactive ||
        !g_utf8_validate(line, -1, NULL))
        return false;

    struct key text = trim(key_of(line));
    const char *end = text.bytes;

    while (*end != '\0' && *end != ';' && !is_space(end))
        end = g_utf8_next_char(end);

    g_autofree char *verb = g_strndup(text.bytes, (gsize)(end - text.bytes));

    return text.length > 0 && text.bytes[0] != '#' &&
           (text.length == 1 ? text.bytes[0] != '?'
                             : command_lookup(verb) == NULL && !is_typed_name_of(verb, "off"));
}

static struct outcome execute_as_answer(struct session *session, const char *line)
{
    static const char VERB[] = "answer ";
    g_autofree char *whole = g_strconcat(VERB, line, NULL);
    struct outcome outcome = execute(session, whole);
    struct place *place = &outcome.error.place;

    *place =
        place->start >= strlen(VERB) ? (struct place){place->start - strlen(VERB), place->length} : NOWHERE;
    return outcome;
}

struct outcome execute(struct session *session, const char *line)
{
    if (is_typed_name_of(line, "turn back"))
        line = "turn back";
    if (is_bare_answer(session, line))
        return execute_as_answer(session, line);
    struct outcome outcome = {.report = report_new()};
    const char *rest = NULL;
    g_autoptr(GArray) tokens = read_line(session, line, &rest, &outcome.error);
    uint64_t draws = *session_random_sources(session);
    g_autoptr(Report) banner = report_ref((struct report *)session_banner(session));

    session_begin_command(session);
    if (tokens == NULL)
        outcome.command = first_word(line);
    else if (tokens->len == 0)
        outcome.ok = true;
    else
        run(session, line, rest, tokens, &outcome);
    if (!outcome.ok && outcome.error.code != ERROR_INTERRUPTED)
        *session_random_sources(session) = draws;
    update_picture(session, &outcome);
    update_banner(session, &outcome, banner);
    session_end_command(session);
    return outcome;
}

struct outcome execute_in(const char *folder, struct session *session, const char *line)
{
    int here = folder != NULL ? working_folder_open() : -1;
    bool has_moved = here >= 0 && chdir(folder) == 0;
    struct outcome outcome = execute(session, line);

    if (has_moved && fchdir(here) != 0)
        g_warning("The working folder has gone.");
    if (here >= 0)
        close(here);
    return outcome;
}
