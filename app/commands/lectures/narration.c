/* The words that scripts are written with. */
#include "app/commands/interpreter/execute.h"
#include "app/commands/session/call.h"
#include "app/commands/session/script.h"
#include "app/commands/table.h"
#include "app/language/blanks.h"
#include "app/model/snapshot.h"
#include "views/report/language.h"
#include "views/report/visible.h"

static void narrate(struct call *call, enum role role)
{
    g_autofree char *text = g_strndup(call->rest, trim(key_of(call->rest)).length),
                    *visible = visible_copy(text);

    report_field(call->report, "text", value_text(text));
    report_summary(call->report, role, "%s", visible);
    script_say(call->session, role, text);
}

static bool run_say(struct call *call)
{
    narrate(call, ROLE_STRONG);
    return true;
}

static bool run_ask(struct call *call)
{
    narrate(call, ROLE_SET);
    script_wait(call->session);
    return true;
}

static bool run_pause(struct call *call)
{
    script_wait(call->session);
    return true;
}

static bool contains_in_any_case(const char *text, const char *word)
{
    g_autofree char *lower_text = g_ascii_strdown(text, -1), *lower_word = g_ascii_strdown(word, -1);

    return strstr(lower_text, lower_word) != NULL;
}

/* An English word finds the same panels in every language. */
static bool title_has(const struct panel *panel, const char *word)
{
    return contains_in_any_case(panel->title, word) ||
           translates_english_word(panel->own_title != NULL ? panel->own_title : panel->title, word) ||
           (panel->former_titles != NULL && contains_in_any_case(panel->former_titles, word));
}

static bool some_title_has(const GPtrArray *panels, const char *word)
{
    for (guint i = 0; i < panels->len; i++)
        if (title_has(panels->pdata[i], word))
            return true;
    return false;
}

/* Side by side, an id follows its object's name and a slash. */
static bool has_id(const struct panel *panel, const char *word)
{
    const char *slash = strrchr(panel->id, '/');

    return g_ascii_strcasecmp(panel->id, word) == 0 ||
           (slash != NULL && g_ascii_strcasecmp(slash + 1, word) == 0);
}

/* A word names the panels that have it in their titles. If none has, it names the panel with that id. */
static bool is_named(const struct call *call, const GPtrArray *panels, const struct panel *panel)
{
    for (guint i = 0; i < call->words->len; i++) {
        const char *word = call_word(call, i).text;

        if (title_has(panel, word))
            return true;
        if (has_id(panel, word) && !some_title_has(panels, word))
            return true;
    }
    return false;
}

static bool fail_to_focus(struct call *call, const GPtrArray *panels)
{
    g_autoptr(GString) titles = g_string_new(NULL);

    if (panels->len == 0)
        return FAIL(call->error, call_word(call, 0).place, ERROR_UNKNOWN,
                    _("There is no picture yet.\nMake one first: `new bloom`, then `add apple`."));
    for (guint i = 0; i < panels->len; i++) {
        const struct panel *panel = panels->pdata[i];

        g_string_append_printf(titles, "%s%s (%s)", i > 0 ? "; " : "", panel->title, panel->id);
    }
    return FAIL(call->error, call_word(call, 0).place, ERROR_UNKNOWN,
                _("No panel of the last picture has that id, or that word in its title.\nThe panels are: %s."),
                titles->str);
}

static bool run_focus(struct call *call)
{
    g_autoptr(Report) picture = session_picture(call->session);
    GPtrArray *kept = call->report->panels;

    if (picture == NULL)
        return fail_to_focus(call, kept);
    report_borrow_panels(call->report, picture);
    call->report->is_focused = true;
    for (guint i = kept->len; i-- > 0;)
        if (!is_named(call, picture->panels, kept->pdata[i]))
            g_ptr_array_remove_index(kept, i);
    if (kept->len == 0)
        return fail_to_focus(call, picture->panels);
    return true;
}

static bool may_try(const char *line)
{
    static const char *const REDIRECTING[] = {"run", "lesson", "recover", "turn", "try", "ask", "pause", NULL};
    struct error error = {0};
    g_autoptr(GArray) tokens = lex(line, &error);
    const struct command *command =
        tokens != NULL && tokens->len > 0 ? command_lookup(g_array_index(tokens, struct token, 0).text) : NULL;

    error_clear(&error);
    return command != NULL && !g_strv_contains(REDIRECTING, command->name);
}

static bool run_try(struct call *call)
{
    struct session *session = call->session;
    struct place place = {(size_t)(call->rest - call->line), strlen(call->rest)};

    if (!may_try(call->rest))
        return FAIL(call->error, place, ERROR_USAGE,
                    _("try takes a command that works on objects or files.\nFor example: `try remove apple`."));

    struct snapshot *before = workspace_snapshot(session_workspace(session));
    struct outcome outcome = execute(session, call->rest);
    const struct error *refusal = &outcome.error;
    bool ok = !outcome.ok && !session_was_interrupted(session);

    if (ok) {
        report_summary(call->report, ROLE_WRONG, "%s", refusal->message);
        report_note(call->report, "%s", refusal->hint);
        report_field(call->report, "code", value_text(error_code_name(refusal->code)));
        report_field(call->report, "message", value_text(refusal->message));
        if (outcome_has_picture(&outcome)) {
            report_borrow_panels(call->report, outcome.report);
            g_ptr_array_extend(call->report->frames, outcome.report->frames, NULL, NULL);
        }
    } else if (!outcome.ok) {
        error_set(call->error, NOWHERE, ERROR_INTERRUPTED, _("Interrupted.\n%s"), refusal->hint);
    } else if (workspace_restore(session_workspace(session), before, call->line, session_task(session),
                                 call->error)) {
        session_forget_picture(session);
        error_set(call->error, place, ERROR_EXPECTATION, _("This command was not refused.\nLeave out `try`."));
    } else {
        error_replace_hint(call->error,
                           _("The command was not refused, and its change stays; `undo` takes it back."));
    }
    snapshot_free(before);
    outcome_clear(&outcome);
    return ok;
}

#define NARRATION .keeps_picture = true, .is_narration = true

const struct command SAY_COMMAND = {
    .name = "say",
    .usage = N_("say TEXT"),
    .summary = N_("in a script: put the rest of the line above the picture"),
    .example = "say A Bloom filter keeps bits, not keys.",
    .words = WORDS_REST,
    NARRATION,
    .run = run_say,
};

const struct command ASK_COMMAND = {
    .name = "ask",
    .usage = N_("ask TEXT"),
    .summary = N_("in a script: put a question, and wait for Enter"),
    .example = "ask We never added plum. What will the filter say?",
    .words = WORDS_REST,
    NARRATION,
    .run = run_ask,
};

const struct command PAUSE_COMMAND = {
    .name = "pause",
    .usage = N_("pause"),
    .summary = N_("in a script: wait for Enter"),
    .details = N_("With no prompt, as in a pipeline, neither `pause` nor `ask` waits."),
    .example = "pause",
    NARRATION,
    .run = run_pause,
};

const struct command FOCUS_COMMAND = {
    .name = "focus",
    .usage = N_("focus WORD..."),
    .summary = N_("keep only some panels of the last picture"),
    .details = N_(
        "A word keeps the panels that have it in their titles. If none has, it keeps the panel with that id. "
        "A word that matches nothing lists the ids. The choice lasts through `step`, `back`, `play` and "
        "`set`."),
    .example = "new bloom\nadd random=20\nfocus wrong",
    .least_words = 1,
    .most_words = ANY_NUMBER,
    NARRATION,
    .run = run_focus,
};

const struct command TRY_COMMAND = {
    .name = "try",
    .usage = N_("try COMMAND"),
    .summary = N_("in a script: show a refusal, and fail if there is none"),
    .example = "new bloom\nadd apple\ntry remove apple",
    .words = WORDS_REST,
    .keeps_picture = true,
    .run = run_try,
};
