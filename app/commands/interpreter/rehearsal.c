#include "app/commands/interpreter/rehearsal.h"

#include "app/commands/interpreter/execute.h"
#include "app/commands/session/film.h"
#include "app/commands/session/stash.h"
#include "app/commands/table.h"
#include "app/input/backups.h"
#include "views/figures/figure.h"
#include "views/report/drawing.h"

enum { MOST_STEPS = 24, MOST_HANDOUT_STEPS = 4 };

struct rehearsal {
    struct session *session;
    struct lecture *lecture;
    struct error *error;
    struct lecture_page *page;
    bool has_commands; /* on this page, so far */
    bool has_moved;    /* the current block has made an operation or a change that can be shown step by step */
};

static bool fail_at(struct rehearsal *rehearsal, unsigned line)
{
    rehearsal->error->line = line;
    rehearsal->error->place = NOWHERE;
    return false;
}

static const struct command *command_of(const char *line)
{
    line += strspn(line, " \t");

    g_autofree char *verb = g_strndup(line, strcspn(line, " \t"));

    return command_lookup(verb);
}

static bool belongs_in_block(const struct command *command)
{
    static const char *const OUTSIDERS[] = {"run",  "lesson", "recover", "turn", "say",   "ask",    "pause",
                                            "quit", "window", "version", "end",  "drill", "answer", NULL};

    return command == NULL || !g_strv_contains(OUTSIDERS, command->name);
}

static bool only_reads(const char *line, const struct outcome *outcome)
{
    static const char *const READERS[] = {"test",  "show",    "step",  "back",    "play",
                                          "stats", "measure", "sweep", "compare", "why",
                                          "hunt",  "pairs",   "dump",  "focus",   NULL};

    return g_strv_contains(READERS, outcome->command) && strstr(line, "out=") == NULL;
}

static void keep_outcome(struct rehearsal *rehearsal, const char *line, struct outcome outcome,
                         bool has_changed)
{
    struct lecture_page *page = rehearsal->page;

    if (has_changed) {
        g_ptr_array_set_size(page->readings, 0);
        page->draws_before_readings = *session_random_sources(rehearsal->session);
    } else if (only_reads(line, &outcome)) {
        g_ptr_array_add(page->readings, g_strdup(line));
    }
    if (session_last_report(rehearsal->session) == outcome.report) {
        const struct object *object = session_object(rehearsal->session);
        bool reads_object = only_reads(line, &outcome) && command_lookup(outcome.command)->target != NO_OBJECT;
        bool is_about_object = object != NULL && (has_changed || reads_object || outcome.shows_object);

        g_ptr_array_add(page->reports, report_ref(outcome.report));
        page->subject = is_about_object
                            ? report_format(rehearsal->lecture->manuscript.owner, "%s", object_name(object))
                            : NULL;
    }
    outcome.is_scripted = true;
    outcome.request = REQUEST_NOTHING;
    g_array_append_vals(page->transcript, &(struct spoken_line){g_strdup(line), outcome}, 1);
}

static bool run_line(struct rehearsal *rehearsal, const char *line, bool is_hidden)
{
    struct session *session = rehearsal->session;
    const struct command *command = command_of(line);
    uint64_t revision = session_workspace(session)->revision;

    if (!belongs_in_block(command))
        return FAIL(rehearsal->error, NOWHERE, ERROR_USAGE,
                    _("%s has no place in a lecture's block.\nA block makes and shows objects. Text goes "
                      "outside it, and ## starts a page."),
                    command->name);

    struct outcome outcome = execute_in(rehearsal->lecture->folder, session, line);

    if (outcome.ok && session_was_interrupted(session))
        outcome.ok = fail_as_interrupted(&outcome.error);
    if (!outcome.ok || outcome.command == NULL) {
        bool ok = outcome.ok;

        *rehearsal->error = outcome.error;
        outcome.error = (struct error){0};
        outcome_clear(&outcome);
        return ok;
    }
    if (command != NULL && !command->keeps_picture && !g_str_equal(command->name, "show"))
        rehearsal->has_moved = command->motion != MOTION_DIRECT && command->motion != MOTION_BACKWARDS;
    outcome.is_brief = is_hidden;
    keep_outcome(rehearsal, line, outcome, session_workspace(session)->revision != revision);
    return true;
}

static void add_moment(struct lecture_page *page, guint shown, struct report *picture,
                       const struct report *banner)
{
    struct moment moment = {shown, report_ref(picture), report_ref((struct report *)banner)};

    g_array_append_val(page->moments, moment);
}

static struct moment *last_moment(const struct lecture_page *page)
{
    return page_moment(page, page->moments->len - 1);
}

/* The page goes on to another moment, or else the block joins the last one. */
static void reveal(struct lecture_page *page, guint block, bool waits)
{
    if (waits) {
        add_moment(page, block, last_moment(page)->picture, last_moment(page)->banner);
        last_moment(page)->is_live = page_moment(page, page->moments->len - 2)->is_live;
    }
    last_moment(page)->shown = block + 1;
}

static bool ends_a_key(const struct report *frame)
{
    for (guint i = 0; i < frame->panels->len; i++) {
        const struct drawing *drawing = panel_find_drawing(frame->panels->pdata[i]);

        if (drawing != NULL && drawing->verdict != NULL && drawing->verdict_role != ROLE_CURRENT)
            return true;
    }
    return false;
}

/* A handout has every step of a short film. Of a longer one it has those that finish a key, or else a few. */
static void choose_for_handout(struct lecture_page *page, guint first)
{
    guint steps = page->moments->len - 1 - first, endings = 0;

    for (guint i = first; i < first + steps; i++)
        endings += ends_a_key(page_moment(page, i)->picture);
    for (guint i = 1; i < steps; i++) {
        struct moment *moment = page_moment(page, first + i);

        if (steps > MOST_HANDOUT_STEPS && endings > 0 && endings <= MOST_HANDOUT_STEPS)
            moment->is_for_handout = ends_a_key(moment->picture);
        else
            moment->is_for_handout = i % ((steps + MOST_HANDOUT_STEPS - 1) / MOST_HANDOUT_STEPS) == 0;
    }
}

static void add_pictures(struct rehearsal *rehearsal, const struct block *block)
{
    struct session *session = rehearsal->session;
    struct lecture_page *page = rehearsal->page;
    g_autoptr(Report) picture = session_picture(session);
    bool moves = block->option[0] == '\0' && picture != NULL && report_has_leader(picture) &&
                 (rehearsal->has_moved || picture->frames->len > 0);
    g_autoptr(GPtrArray) film = moves ? session_last_motion(session, MOST_STEPS) : reports_new();
    guint first = page->moments->len - 1, shown = last_moment(page)->shown;

    g_array_set_size(page->moments, first);
    for (guint i = film->len - MIN(film->len, MOST_STEPS + 1); i + 1 < film->len; i++)
        add_moment(page, shown, film->pdata[i], NULL);
    add_moment(page, shown, picture, session_banner(session));
    last_moment(page)->is_live = session_picture_is_live(session);
    choose_for_handout(page, first);
}

/* A page that has commands starts its own figures and readings. One without keeps those of the page before. */
static bool run_block(struct rehearsal *rehearsal, const struct block *block)
{
    g_auto(GStrv) lines = g_strsplit(block->source, "\n", -1);

    if (!rehearsal->has_commands) {
        g_ptr_array_set_size(rehearsal->page->reports, 0);
        g_ptr_array_set_size(rehearsal->page->readings, 0);
        rehearsal->page->draws_before_readings = *session_random_sources(rehearsal->session);
    }
    for (guint i = 0; i < rehearsal->page->moments->len; i++)
        page_moment(rehearsal->page, i)->is_live = false;
    rehearsal->has_commands = true;
    rehearsal->has_moved = false;
    session_forget_banner(rehearsal->session);
    for (unsigned i = 0; lines[i] != NULL; i++)
        if (!run_line(rehearsal, lines[i], g_str_equal(block->option, "hidden")))
            return fail_at(rehearsal, block->line + i);
    return true;
}

static bool load_image(struct rehearsal *rehearsal, struct block *block)
{
    const struct lecture *lecture = rehearsal->lecture;
    g_autofree char *name = g_uri_unescape_string(block->source, NULL);
    g_autofree char *path = g_canonicalize_filename(name != NULL ? name : block->source, lecture->folder);
    const char *failure = _("there is no such file");

    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        failure = image_load(lecture->manuscript.owner, path, &block->image);
    if (failure == NULL) {
        backups_note_read(session_task(rehearsal->session), path);
        return true;
    }
    error_set(rehearsal->error, NOWHERE, ERROR_FILE,
              _("The image %s cannot be shown: %s.\nName a PNG, JPEG or GIF file, by its path from the "
                "lecture's folder."),
              SHOW_TEXT(block->source), SHOW_TEXT(failure));
    return fail_at(rehearsal, block->line);
}

/* Bullets, rows and questions wait for a click. So does whatever answers a question, and any picture but the
 * first. */
static bool waits_for_click(const struct block *block, const struct block *previous, bool has_picture)
{
    if (previous == NULL)
        return false;
    if (block->type == BLOCK_BULLET || block->type == BLOCK_QUESTION || previous->type == BLOCK_QUESTION)
        return true;
    if (block->type == BLOCK_ROW)
        return !block->is_heading_row && !previous->is_heading_row;
    if (block->type == BLOCK_COMMANDS || block->type == BLOCK_IMAGE)
        return has_picture || previous->type == BLOCK_BULLET;
    return previous->type == BLOCK_COMMANDS && has_picture && block->type == BLOCK_PARAGRAPH;
}

static void inherit(struct rehearsal *rehearsal, const struct lecture_page *earlier)
{
    for (guint i = 0; i < earlier->reports->len; i++)
        g_ptr_array_add(rehearsal->page->reports, report_ref(earlier->reports->pdata[i]));
    for (guint i = 0; i < earlier->readings->len; i++)
        g_ptr_array_add(rehearsal->page->readings, g_strdup(earlier->readings->pdata[i]));
    rehearsal->page->draws_before_readings = earlier->draws_before_readings;
    rehearsal->page->subject = earlier->subject;
}

/* A hidden block runs, and is then taken off the page. */
static bool rehearse_blocks(struct rehearsal *rehearsal, struct page *written)
{
    struct lecture_page *page = rehearsal->page;
    bool has_picture = false;

    for (guint i = 0; i < written->blocks->len;) {
        struct block *block = &g_array_index(written->blocks, struct block, i);
        const struct block *previous = i > 0 ? block - 1 : NULL;
        bool is_picture = block->type == BLOCK_COMMANDS || block->type == BLOCK_IMAGE;

        if ((block->type == BLOCK_COMMANDS && !run_block(rehearsal, block)) ||
            (block->type == BLOCK_IMAGE && !load_image(rehearsal, block)))
            return false;
        if (g_str_equal(block->option, "hidden")) {
            g_array_remove_index(written->blocks, i);
            continue;
        }
        last_moment(page)->is_for_handout |= is_picture && has_picture;
        reveal(page, i++, waits_for_click(block, previous, has_picture));
        if (block->type == BLOCK_COMMANDS)
            add_pictures(rehearsal, block);
        else if (block->type == BLOCK_IMAGE)
            g_clear_pointer(&last_moment(page)->picture, report_free);
        has_picture |= is_picture;
    }
    return true;
}

static bool rehearse_page(struct rehearsal *rehearsal, guint index)
{
    struct page *written = &manuscript_page(&rehearsal->lecture->manuscript, index)->page;
    struct lecture_page *page = rehearsal->page = lecture_add_page(rehearsal->lecture);
    g_autoptr(Report) scratch = report_new();

    rehearsal->has_commands = false;
    if (index > 0)
        inherit(rehearsal, page - 1);
    add_moment(page, 0, NULL, NULL);
    if (!rehearse_blocks(rehearsal, written))
        return false;
    last_moment(page)->is_for_handout = true;
    page->snapshot = workspace_snapshot(session_workspace(rehearsal->session));
    page->draws = *session_random_sources(rehearsal->session);
    return page_fill(scratch, written, page->reports, rehearsal->error) != NULL;
}

bool rehearse(struct session *session, struct lecture *lecture, const char *text, bool is_markdown,
              struct error *error)
{
    struct rehearsal rehearsal = {session, lecture, error};
    bool ok =
        (is_markdown ? manuscript_from_markdown : manuscript_from_script)(&lecture->manuscript, text, error);
    struct stash *stash = session_stash(session);
    struct task *task = session_task(session);

    task->files_noted = lecture->files;
    for (guint i = 0; ok && i < lecture->manuscript.pages->len; i++)
        ok = rehearse_page(&rehearsal, i);
    task->files_noted = NULL;
    session_unstash(session, stash);
    if (ok || error->code == ERROR_INTERRUPTED)
        return ok;
    g_clear_pointer(&error->file, g_free);
    return error_in_file(error, lecture->name, error->line);
}
