/* Running commands for the page. They run on its only thread, so long work hands that back now and then. */
#include "app/commands/interpreter/player.h"
#include "app/commands/saving/recovery.h"
#include "app/commands/session/film.h"
#include "app/commands/session/script.h"
#include "app/frontends/browser/host.h"
#include "app/frontends/browser/state.h"
#include "app/frontends/shared/hints.h"

enum { YIELD_MICROSECONDS = 40000 };

static gint64 next_yield;

static void yield_if_due(void)
{
    if (g_get_monotonic_time() < next_yield)
        return;
    if (host_yield())
        cancel_request();
    next_yield = g_get_monotonic_time() + YIELD_MICROSECONDS;
}

static void begin(void)
{
    next_yield = g_get_monotonic_time() + YIELD_MICROSECONDS;
    cancel_set_poll(yield_if_due);
}

/* The picture is made before the polling ends, because that too can take long. */
static bool end(bool ok)
{
    recovery_keep(browser.session);
    screen_catch_up();
    cancel_set_poll(NULL);
    cancel_reset();
    return ok;
}

struct entry {
    const char *prompt;
    uint64_t revision; /* of the workspace before the command */
};

static bool is_worth_logging(const struct outcome *outcome, const char *line)
{
    if (!outcome->ok)
        return true;
    if (outcome->report->summary == NULL && outcome->report->notes->len == 0)
        return line[0] != '\0' && outcome->command != NULL && !outcome->is_narration &&
               !g_str_equal(outcome->command, "turn");
    return !(outcome->is_narration && outcome->is_brief);
}

static bool present(struct outcome *outcome, const char *line, void *context)
{
    struct entry *entry = context;
    uint64_t revision = session_workspace(browser.session)->revision;

    if (is_worth_logging(outcome, line))
        browser_log(outcome, outcome->is_scripted ? "> " : entry->prompt, line);
    hints_note(outcome);
    const struct frames *frames = session_frames(browser.session);

    /* Stepping through a solution does not leave the drill. */
    if (outcome->ok && outcome->command != NULL && !outcome->keeps_picture &&
        (frames == NULL || frames->view == NULL))
        browser.is_drilling = g_strv_contains(
            (const char *[]){"drill", "answer", "hint", "next", "study", "interview", NULL}, outcome->command);
    sharing_note(outcome, line, revision != entry->revision);
    entry->revision = revision;
    if (outcome->request == REQUEST_CLEAR && !outcome->is_scripted)
        browser_tell(json_pack("{s:s}", "type", "clear"));
    if (outcome->request == REQUEST_QUIT)
        browser_log_sentence(ROLE_TEXT,
                             _("To leave, close this tab. Your objects will be here when you come back."));
    if (outcome->ok && !outcome->is_scripted && outcome->command != NULL)
        browser_tell(json_pack("{s:s, s:s}", "type", "done", "command", outcome->command));
    return true;
}

bool run_lines(const char *text)
{
    g_autoptr(GPtrArray) lines = split_into_commands(text);
    bool ok = true;

    begin();
    for (guint i = 0; i < lines->len && ok; i++) {
        g_autofree char *prompt = session_prompt(browser.session);

        ok = submit(browser.session, lines->pdata[i], present,
                    &(struct entry){prompt, session_workspace(browser.session)->revision});
    }
    return end(ok);
}

bool run_link(const char *commands)
{
    struct error error = {0};

    begin();
    script_end_all(browser.session);

    bool ok = script_begin_link(browser.session, commands, &error) &&
              resume(browser.session, present, &(struct entry){"> "});

    error_clear(&error);
    browser.stage.is_stale = true;
    return end(ok);
}

static bool present_only_the_end(struct outcome *outcome, const char *line, G_GNUC_UNUSED void *context)
{
    if (!outcome->ok && outcome->error.code == ERROR_INTERRUPTED)
        browser_log_sentence(ROLE_WRONG,
                             _("You stopped your objects from coming back. `recover` tries again."));
    else if (!outcome->ok || !outcome->is_scripted)
        browser_log(outcome, "> ", line);
    return true;
}

/* Each file is tried once. One that failed, or that took all of the memory, then waits for `recover`. */
static bool bring_back(const char *path)
{
    g_autofree char *folder = g_strconcat(path, ".inputs", NULL),
                    *mark = g_build_filename(folder, "tried", NULL);
    g_autofree char *text = NULL;
    struct error error = {0};

    if (g_file_test(mark, G_FILE_TEST_EXISTS) || !g_file_get_contents(path, &text, NULL, NULL))
        return false;
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents(mark, "", 0, NULL);
    if (script_begin(browser.session, "recover", path, g_strsplit(text, "\n", -1), NULL, &error)) {
        session_script(browser.session)->path = g_strdup(path);
        script_make_recovery(browser.session);
        resume(browser.session, present_only_the_end, NULL);
    }
    error_clear(&error);
    return true;
}

bool run_kept_work(void)
{
    g_autoptr(GPtrArray) paths = recovery_list();
    bool has_tried_all = true;

    begin();
    for (guint i = 0; i < paths->len; i++)
        has_tried_all &= bring_back(paths->pdata[i]);
    workspace_forget_history(session_workspace(browser.session));
    if (!has_tried_all)
        browser_log_sentence(ROLE_TEXT, recovery_offer());
    browser.stage.is_stale = true;
    return end(has_tried_all);
}
