#include "app/commands/session/script.h"

#include "app/commands/session/lecture.h"
#include "app/commands/session/picture.h"
#include "app/commands/session/session_private.h"
#include "app/input/folder.h"
#include "app/language/lexer.h"
#include "views/report/visible.h"
#include "views/report/widgets.h"

enum { DEEPEST = 16 };

struct script *session_script(const struct session *session)
{
    return session->script;
}

static const char *script_title(char *const *lines)
{
    return lines[0] != NULL && g_str_has_prefix(lines[0], "# ") ? lines[0] + 2 : NULL;
}

static void page_clear(void *element)
{
    struct script_page *page = element;

    snapshot_free(page->snapshot);
    report_free(page->picture);
    report_free(page->last_report);
}

static void begin_page(struct session *session)
{
    struct script_page page = {session->script->next,
                               workspace_snapshot(&session->workspace),
                               session->draws,
                               session->workspace.revision,
                               report_ref(session->picture),
                               report_ref(session->last_report),
                               session->picture_is_live};

    g_array_append_val(session->script->pages, page);
}

static guint count_pages(char *const *lines)
{
    g_autoptr(GRegex) stop = g_regex_new("^\\s*(ask|pause)(\\s|$)", G_REGEX_CASELESS, 0, NULL);
    guint count = 1;

    for (; *lines != NULL; lines++)
        count += g_regex_match(stop, *lines, 0, NULL);
    return count;
}

bool script_begin(struct session *session, const char *verb, const char *name, char **lines, char *folder,
                  struct error *error)
{
    struct script *script = g_new(struct script, 1);
    unsigned depth = 0;

    *script = (struct script){session->script,
                              verb,
                              g_strdup(name),
                              g_strdup(script_title(lines) != NULL ? script_title(lines) : name),
                              lines,
                              .folder = folder,
                              .pages = g_array_new(FALSE, FALSE, sizeof(struct script_page)),
                              .page_count = count_pages(lines),
                              .notes = g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(script->pages, page_clear);
    session->script = script;
    begin_page(session);
    for (; script != NULL; script = script->outer)
        depth++;
    if (depth <= DEEPEST)
        return true;
    script_end(session);
    return FAIL(error, NOWHERE, ERROR_LIMIT,
                _("Scripts are running one another %d deep.\nCheck whether %s runs itself."), DEEPEST,
                SHOW_TEXT(name));
}

static void set_work_aside(struct session *session)
{
    struct script *script = session->script;

    script->has_own_workspace = true;
    script->set_aside = session->workspace;
    script->draws_set_aside = session->draws;
    script->saved_revision_set_aside = session->saved_revision;
    workspace_init(&session->workspace);
}

void script_make_recovery(struct session *session)
{
    session->script->is_recovery = true;
    set_work_aside(session);
}

void script_note_replaced(struct session *session, const char *name)
{
    struct script *script = session->script;

    if (script == NULL || script->is_recovery)
        return;
    if (snapshot_has(g_array_index(script->pages, struct script_page, 0).snapshot, name))
        g_ptr_array_add(
            script->notes,
            g_strdup_printf(_("The saved %s took the place of the one that was here."), SHOW_TEXT(name)));
}

static void start_afresh(struct session *session)
{
    set_work_aside(session);
    session->draws = 0;
    session_forget_picture(session);
    g_array_set_size(session->script->pages, 0);
    begin_page(session);
}

bool script_begin_link(struct session *session, const char *commands, struct error *error)
{
    GPtrArray *lines = split_into_commands(commands);

    g_ptr_array_add(lines, NULL);
    if (!script_begin(session, "run", _("the link"), (char **)g_ptr_array_free(lines, FALSE), NULL, error))
        return false;
    session->script->is_link = true;
    start_afresh(session);
    return true;
}

bool script_begin_lesson(struct session *session, const char *name, const char *commands, struct error *error)
{
    char *folder = NULL;

    if (!folder_make_if_generated(commands, &folder, error) ||
        !script_begin(session, "lesson", name, g_strsplit(commands, "\n", -1), folder, error))
        return false;

    struct script *script = session->script;

    script->is_lesson = true;
    script->owns_folder = script->folder != NULL;
    start_afresh(session);
    return true;
}

bool script_begin_lecture(struct session *session, struct lecture *lecture, struct error *error)
{
    if (!script_begin_lesson(session, lecture->name, "", error)) {
        lecture_free(lecture);
        return false;
    }
    session->script->verb = lecture->verb;
    session->script->lecture = lecture;
    session->script->path = g_strdup(lecture->path);
    session->script->page_count = lecture->pages->len;
    session->script->is_waiting = true;
    session_forget_caption(session);
    return true;
}

void script_mark_page(struct session *session)
{
    g_array_index(session->script->pages, struct script_page, 0).revision = session->workspace.revision;
}

struct lecture *script_take_last_lecture(struct session *session)
{
    return g_steal_pointer(&session->last_lecture);
}

static void leave_lecture(struct session *session, struct script *script)
{
    lecture_free(script_take_last_lecture(session));
    if (session->picture == script->lecture->blank)
        session_forget_picture(session);
    session_forget_caption(session);
    if (script->is_waiting)
        lecture_free(script->lecture);
    else
        session->last_lecture = script->lecture;
}

/* The lesson's objects stay to be played with, unless the user has work to go back to. */
static void leave_lesson(struct session *session, struct script *script)
{
    if (script->set_aside.changes->len == 0 && script->set_aside.objects->len == 0) {
        workspace_destroy(&script->set_aside);
        session->saved_revision = session->workspace.revision;
        return;
    }
    workspace_destroy(&session->workspace);
    session->workspace = script->set_aside;
    session->draws = script->draws_set_aside;
    session->saved_revision = script->saved_revision_set_aside;
    session_forget_picture(session);
}

/* Returns a name that is free among the user's objects, and among those that are still to join them. */
static char *name_for_recovered(const struct workspace *own, const struct workspace *recovered,
                                const char *stem)
{
    for (unsigned number = 1;; number++) {
        g_autofree char *other = number == 1 ? g_strdup(stem) : g_strdup_printf("%s%u", stem, number);

        if (workspace_lookup(own, other) == NULL && workspace_lookup(recovered, other) == NULL)
            return g_steal_pointer(&other);
    }
}

void script_join_recovered(struct session *session)
{
    struct script *script = session->script;
    struct workspace recovered = session->workspace, *own = &session->workspace;

    *own = script->set_aside;
    script->has_own_workspace = false;
    session->draws = MAX(session->draws, script->draws_set_aside);
    while (recovered.objects->len > 0) {
        struct object *object = recovered.objects->pdata[0];

        if (workspace_lookup(own, object_name(object)) != NULL) {
            g_autofree char *stem =
                g_strconcat(object_name(object), script->is_link ? "_link" : "_recovered", NULL);
            g_autofree char *other = name_for_recovered(own, &recovered, stem);

            g_ptr_array_add(script->notes,
                            g_strdup_printf(script->is_link
                                                ? _("The name %s is taken, so the link's object is called %s.")
                                                : _("There is a %s here already, so the recovered one is %s."),
                                            SHOW_TEXT(object_name(object)), SHOW_TEXT(other)));
            object_rename(object, other);
        }
        workspace_take(own, &recovered, object, script->verb);
    }
    if (recovered.current != NULL)
        own->current = recovered.current;
    workspace_destroy(&recovered);
}

void script_end(struct session *session)
{
    struct script *script = session->script;

    if (script->lecture != NULL)
        leave_lecture(session, script);
    if (script->is_lesson)
        leave_lesson(session, script);
    else if (script->has_own_workspace)
        script_join_recovered(session);
    if (script->owns_folder)
        folder_delete(script->folder);
    if (script->outer == NULL ||
        (script->outer->lecture != NULL && session->caption != NULL && session->caption->page == NULL))
        session_forget_caption(session);
    if (script->path != NULL && !script->is_saved_work)
        g_hash_table_add(session->lectures, g_steal_pointer(&script->path));
    session->is_restoring &= !script->is_saved_work;
    session->script = script->outer;
    g_array_unref(script->pages);
    g_ptr_array_unref(script->notes);
    g_strfreev(script->lines);
    g_free(script->name);
    g_free(script->title);
    g_free(script->folder);
    g_free(script->path);
    g_free(script);
}

void script_end_all(struct session *session)
{
    while (session->script != NULL)
        script_end(session);
}

static struct panel *caption_panel(struct session *session)
{
    return session_edit_caption(session, session->script->title);
}

void script_say(struct session *session, enum role role, const char *text)
{
    if (session->script == NULL || session->script->lecture != NULL)
        return;

    struct text *caption = ((struct widget *)caption_panel(session)->widgets->pdata[0])->body;
    g_auto(GStrv) pieces = g_strsplit(text, "`", -1);

    if (caption->spans->len > 0)
        text_add(caption, role, role == ROLE_STRONG ? " " : "\n");
    for (size_t i = 0; pieces[i] != NULL; i++) { /* Text between backticks is something to type. */
        g_autofree char *visible = visible_copy(pieces[i]);

        text_add(caption, i % 2 == 1 ? ROLE_CURRENT : role, "%s", visible);
    }
}

static void write_page_keys(struct panel *caption, const struct script *script)
{
    guint page = script->pages->len, pages = script->page_count;
    bool is_last = script->lines[script->next] == NULL && page == pages;

    if (page == 1)
        panel_corner(caption, is_last ? _("%u/%u  Enter: end") : _("%u/%u  Enter: on"), page, pages);
    else
        panel_corner(caption, is_last ? _("%u/%u  Enter: end  PgUp: back") : _("%u/%u  Enter: on  PgUp: back"),
                     page, pages);
}

void script_wait(struct session *session)
{
    struct script *script = session->script;

    if (script == NULL || script->lecture != NULL)
        return;
    if (!session->settings.is_interactive) {
        script->has_ended_page = true;
        return;
    }
    if (script->pages->len < script->wanted_page) {
        session_forget_caption(session);
        begin_page(session);
        return;
    }
    script->wanted_page = 0;
    write_page_keys(caption_panel(session), script);
    script->is_waiting = true;
    begin_page(session);
}

bool script_in_lesson(const struct session *session)
{
    for (const struct script *script = session->script; script != NULL; script = script->outer)
        if (script->is_lesson)
            return true;
    return false;
}

bool script_in_link(const struct session *session)
{
    for (const struct script *script = session->script; script != NULL; script = script->outer)
        if (script->is_link)
            return true;
    return false;
}

bool script_page_was_changed(const struct session *session)
{
    const GArray *pages = script_is_waiting(session) ? session->script->pages : NULL;

    return pages != NULL &&
           g_array_index(pages, struct script_page, pages->len - 1).revision != session->workspace.revision;
}

bool script_is_lecturing(const struct session *session)
{
    return session_caption(session) != NULL || script_is_waiting(session);
}

bool script_is_running(const struct session *session)
{
    return session->script != NULL && !session->script->is_waiting;
}

bool script_is_waiting(const struct session *session)
{
    return session->script != NULL && session->script->is_waiting;
}

static bool fail_as_not_waiting(struct error *error)
{
    return FAIL(error, NOWHERE, ERROR_REFUSED,
                _("No lesson or script is waiting.\n`lesson` lists the lessons; `step` and `back` move "
                  "through an operation."));
}

/* Going on keeps what was typed between two pages. Going back puts the objects as the page found them. */
static bool resume_at(struct session *session, guint index, struct error *error)
{
    struct script *script = session->script;
    bool forwards = index + 1 == script->pages->len;
    const struct script_page *page = &g_array_index(script->pages, struct script_page, index);

    if (!forwards) {
        if (!workspace_restore(&session->workspace, page->snapshot, "turn back", &session->task, error))
            return false;
        session_set_picture(session, page->picture, page->picture_is_live);
        session->draws = page->draws;
    }
    report_free(session->last_report);
    session->last_report = report_ref(page->last_report);
    script->next = page->line;
    script->is_waiting = false;
    g_array_set_size(script->pages, index + 1);
    session_forget_banner(session);
    session_forget_caption(session);
    return true;
}

bool script_turn_page(struct session *session, bool forwards, struct error *error)
{
    if (!script_is_waiting(session))
        return fail_as_not_waiting(error);
    if (!forwards && session->script->pages->len < 3)
        return FAIL(error, NOWHERE, ERROR_REFUSED,
                    _("This is the first page.\nEnter goes on, and `lesson off` leaves."));
    return resume_at(session, session->script->pages->len - (forwards ? 1 : 3), error);
}

bool script_go_to_page(struct session *session, guint number, struct error *error)
{
    if (!script_is_waiting(session))
        return fail_as_not_waiting(error);
    session->script->wanted_page = number;
    return resume_at(session, MIN(number, session->script->pages->len) - 1, error);
}

bool script_is_lecture(const struct session *session, const char *path)
{
    for (const struct script *script = session->script; script != NULL; script = script->outer)
        if (!script->is_saved_work && g_strcmp0(script->path, path) == 0)
            return true;
    return g_hash_table_contains(session->lectures, path);
}
