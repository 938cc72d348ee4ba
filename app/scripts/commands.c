/* run and lesson, and the words that scripts are written with. */
#include "app/assets.h"
#include "app/commands/command.h"
#include "app/language/param_values.h"
#include "app/scripts/recovery.h"
#include "app/scripts/script.h"
#include "views/report/visible.h"

enum { LARGEST_SCRIPT = 256 << 20 };

/* In the order of a course. */
static const char *const LESSONS[] = {"tour",      "bitmap",  "hashing", "bloom", "deletion",
                                      "partition", "minhash", "lsh",     "simd",  "tables",
                                      "streams",   "off",     NULL};

static char **read_lines(struct call *call, const char *path)
{
    struct reading reading = {(char *)params_text(call->params, "encoding")};
    struct input *input = input_open(path, &call->session->machine, call->error);
    struct reader *reader = NULL;
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    enum read_result result = READ_FAILED;
    struct key line;

    if (input != NULL && input_size(input) > LARGEST_SCRIPT)
        error_set(call->error, NOWHERE, "limit",
                  "%s is over %s, too large for a script.\nIf it holds keys, use `add file=`.", SHOW_TEXT(path),
                  SHOW_BYTES(LARGEST_SCRIPT));
    else if (input != NULL)
        reader = reader_open(input, &reading, &call->session->machine, call->error);
    while (reader != NULL && (result = reader_next(reader, &line, call->error)) == READ_OK) {
        g_autofree char *text = g_strndup(line.bytes, line.length);

        g_strv_builder_add(lines, text);
    }
    reader_close(reader);
    input_free(input);
    return result == READ_END ? g_strv_builder_end(lines) : NULL;
}

static bool play_file(struct call *call, const char *path)
{
    g_autofree char *expanded = path_expand(path), *real = realpath(expanded, NULL);
    bool is_file = real != NULL && g_file_test(real, G_FILE_TEST_IS_REGULAR);
    char **lines = read_lines(call, path);

    if (lines == NULL || !script_begin(call->session, call->command->name, path, lines,
                                       is_file ? g_path_get_dirname(real) : NULL, call->error))
        return false;
    if (!g_strv_contains((const char *const *)lines, "version 1")) {
        g_free(call->session->lecture);
        call->session->lecture = g_steal_pointer(&real);
    }
    call->request = REQUEST_SCRIPT;
    return true;
}

static bool run_run(struct call *call)
{
    if (g_str_equal(call_word(call, 0).text, "-") && !call->session->stdin_is_free)
        return FAIL(call->error, call_word(call, 0).place, "file",
                    "Standard input is where the commands come from already.\nName a file.");
    return play_file(call, call_word(call, 0).text);
}

static bool run_recover(struct call *call)
{
    g_autofree char *path = recovery_find();

    if (path != NULL && !params_whole(call->params, "discard"))
        return play_file(call, path);
    if (path != NULL)
        recovery_discard(path);
    report_summary(call->report, ROLE_TEXT,
                   path != NULL ? "Discarded the unsaved work."
                                : "There is no unsaved work from an earlier run.");
    return true;
}

static void list_lessons(struct report *report)
{
    struct table *table = panel_table(report_panel(report, BELOW, 1, "Lessons"),
                                      TABLE(report, "lessons", {"name", ""}, {"title", ""}));

    for (const char *const *name = LESSONS; name[1] != NULL; name++) {
        g_auto(GStrv) lines = asset_lines("lessons", *name);

        TABLE_ROW(table, value_as(ROLE_CURRENT, value_text(*name)), value_text(script_title(lines)));
    }
    report_summary(report, ROLE_TEXT, "New here? Type `lesson tour`. It takes two minutes.");
    report->scrolls = true;
}

static bool copy_lesson(struct call *call, const char *name)
{
    g_autofree char *path = g_strdup_printf("lessons/%s.txt", name);
    struct output *output = NULL;

    report_summary(call->report, ROLE_TEXT, "Wrote the lesson %s to %s. Edit it, and play it with `run`.", name,
                   SHOW_TEXT(params_text(call->params, "out")));
    return call_open_output(call, &output) &&
           output_close(output, output_write(output, asset_text(path), strlen(asset_text(path)), call->error),
                        call->error);
}

static bool run_lesson(struct call *call)
{
    struct session *session = call->session;
    uint64_t index = 0;

    if (call->words->len == 0) {
        list_lessons(call->report);
        return !params_has(call->params, "out") ||
               FAIL(call->error, call->verb_place, "usage",
                    "Which lesson?\nName one: `lesson bloom out=bloom.txt`.");
    }
    if (!choose(call_word(call, 0).text, LESSONS, "lesson", call_word(call, 0).place, &index, call->error))
        return false;
    if (params_has(call->params, "out") && LESSONS[index + 1] != NULL)
        return copy_lesson(call, LESSONS[index]);
    if (script_is_waiting(session))
        while (session->script != NULL)
            script_end(session);
    if (LESSONS[index + 1] == NULL) {
        report_summary(call->report, ROLE_TEXT, "No lesson is playing now.");
        return true;
    }
    if (!script_begin_lesson(session, LESSONS[index], asset_lines("lessons", LESSONS[index]), call->error))
        return false;
    call->request = REQUEST_SCRIPT;
    return true;
}

static bool run_turn(struct call *call)
{
    uint64_t unused = 0;

    if ((call->words->len > 0 && !choose(call_word(call, 0).text, call->command->choices, "direction",
                                         call_word(call, 0).place, &unused, call->error)) ||
        !script_turn_page(call->session, call->words->len == 0, call->error))
        return false;
    call->request = REQUEST_SCRIPT;
    return true;
}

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

static bool run_focus(struct call *call)
{
    g_autoptr(Report) picture = session_picture(call->session);
    g_autoptr(GString) titles = g_string_new(NULL);
    GPtrArray *panels = call->report->panels;

    if (picture != NULL)
        report_borrow_panels(call->report, picture);
    for (guint i = panels->len; i-- > 0;) {
        const char *title = ((const struct panel *)panels->pdata[i])->title;
        bool is_named = false;

        for (guint j = 0; j < call->words->len; j++)
            is_named |= strcasestr(title, call_word(call, j).text) != NULL;
        g_string_prepend(g_string_prepend(titles, title), i > 0 ? "; " : "");
        if (!is_named)
            g_ptr_array_remove_index(panels, i);
    }
    return panels->len > 0 || FAIL(call->error, call_word(call, 0).place, "unknown",
                                   "No panel of the last picture has that in its title.\nThey are: %s.",
                                   titles->len > 0 ? titles->str : "none yet");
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
        return FAIL(call->error, place, "usage",
                    "try takes a command that works on objects or files.\nFor example: `try remove apple`.");

    struct snapshot *before = workspace_snapshot(&session->workspace);
    struct outcome outcome = execute(session, call->rest);
    const struct error *refusal = &outcome.error;
    bool ok = !outcome.ok && !machine_was_interrupted();

    if (ok) {
        report_summary(call->report, ROLE_WRONG, "%s", refusal->message);
        report_note(call->report, "%s", refusal->hint);
        report_field(call->report, "code", value_text(refusal->code));
        report_field(call->report, "message", value_text(refusal->message));
        if (outcome_has_picture(&outcome))
            report_borrow_panels(call->report, outcome.report);
    } else if (!outcome.ok) {
        error_set(call->error, NOWHERE, "interrupted", "Interrupted.\n%s", refusal->hint);
    } else if (workspace_restore(&session->workspace, before, call->line, &session->machine, call->error)) {
        session_forget_picture(session);
        error_set(call->error, place, "expectation", "This command was not refused.\nLeave out `try`.");
    }
    snapshot_free(before);
    outcome_clear(&outcome);
    return ok;
}

const struct command LESSON_COMMAND = {
    .name = "lesson",
    .usage = "lesson [NAME] out=FILE",
    .summary = "learn step by step; without a name, list the lessons",
    .details = "Enter or PgDn goes on, and PgUp goes back. Type any command in between: the lesson puts its "
               "objects back before it goes on. "
               "Your own objects are set aside meanwhile. `lesson off` leaves.",
    .example = "lesson\nlesson bloom out=lecture.txt",
    .most_words = 1,
    .words = WORDS_CHOICE,
    .choices = LESSONS,
    .params = {(const struct param_spec[]){
        {"out", PARAM_PATH, NULL, "copy the lesson's script to this file, for editing"}, {NULL}}},
    .run = run_lesson,
};

const struct command RUN_COMMAND = {
    .name = "run",
    .usage = "run FILE",
    .summary = "play a script, or bring back saved work",
    .details = "Paths in the file start from its own folder. At a prompt it waits at each `ask` and `pause`, "
               "as a lesson does.",
    .example = "new bloom seen\nadd apple\nsave work.txt\ndrop seen\nrun work.txt",
    .least_words = 1,
    .most_words = 1,
    .words = WORDS_PATH,
    .params = {(const struct param_spec[]){{"encoding", PARAM_TEXT, NULL, "the file's, if it is not UTF-8"},
                                           {NULL}}},
    .keeps_picture = true,
    .run = run_run,
};

const struct command RECOVER_COMMAND = {
    .name = "recover",
    .usage = "recover",
    .summary = "bring back work that a crash or a closed terminal left unsaved",
    .example = "help recover",
    .params = {(const struct param_spec[]){{"discard", PARAM_FLAG, "no", "delete it instead"}, {NULL}}},
    .run = run_recover,
};

const struct command TURN_COMMAND = {
    .name = "turn",
    .usage = "turn [back]",
    .summary = "turn the page of a lesson or script, as Enter and PgUp do",
    .example = "help lesson",
    .most_words = 1,
    .words = WORDS_CHOICE,
    .choices = (const char *const[]){"back", NULL},
    .keeps_picture = true,
    .run = run_turn,
};

#define NARRATION .keeps_picture = true, .is_narration = true

const struct command SAY_COMMAND = {
    .name = "say",
    .usage = "say TEXT",
    .summary = "in a script: put the rest of the line above the picture",
    .example = "say A Bloom filter keeps bits, not keys.",
    .words = WORDS_REST,
    NARRATION,
    .run = run_say,
};

const struct command ASK_COMMAND = {
    .name = "ask",
    .usage = "ask TEXT",
    .summary = "in a script: put a question, and wait for Enter",
    .example = "ask We never added plum. What will the filter say?",
    .words = WORDS_REST,
    NARRATION,
    .run = run_ask,
};

const struct command PAUSE_COMMAND = {
    .name = "pause",
    .usage = "pause",
    .summary = "in a script: wait for Enter",
    .details = "With no prompt, as in a pipeline, neither `pause` nor `ask` waits.",
    .example = "pause",
    NARRATION,
    .run = run_pause,
};

const struct command FOCUS_COMMAND = {
    .name = "focus",
    .usage = "focus WORD...",
    .summary = "keep only the panels that have one of these words in their title",
    .example = "new bloom\nadd random=20\nfocus wrong",
    .least_words = 1,
    .most_words = ANY_NUMBER,
    NARRATION,
    .run = run_focus,
};

const struct command TRY_COMMAND = {
    .name = "try",
    .usage = "try COMMAND",
    .summary = "in a script: show a refusal, and fail if there is none",
    .example = "new bloom\nadd apple\ntry remove apple",
    .words = WORDS_REST,
    .keeps_picture = true,
    .run = run_try,
};
