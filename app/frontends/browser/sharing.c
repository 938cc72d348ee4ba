/* What goes into a link, and into a copy of the page that holds a lecture. */

#include "app/commands/saving/saving.h"
#include "app/commands/session/lecturing.h"
#include "app/commands/table.h"
#include "app/frontends/browser/state.h"

/* These change the picture that is up, so they mean nothing without the command before them. */
static const char *const FOLLOWERS[] = {"step", "back", "play", "focus", "show", NULL};

void sharing_note(const struct outcome *outcome, const char *line, bool has_changed_objects)
{
    if (!outcome->ok || outcome->command == NULL || line[0] == '\0')
        return;
    if (g_str_equal(outcome->command, "generate"))
        g_ptr_array_add(browser.generators, g_strdup(line));
    if (has_changed_objects || (!outcome->keeps_picture && !g_strv_contains(FOLLOWERS, outcome->command)))
        g_ptr_array_set_size(browser.trail, 0);
    if (!has_changed_objects && outcome_has_picture(outcome))
        g_ptr_array_add(browser.trail, g_strdup(line));
}

static GPtrArray *words_of(const char *commands)
{
    g_autoptr(GPtrArray) lines = split_into_commands(commands);
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < lines->len; i++) {
        struct error ignored = {0};
        g_autoptr(GArray) tokens = lex(lines->pdata[i], &ignored);

        for (guint j = 1; tokens != NULL && j < tokens->len; j++)
            g_ptr_array_add(words, g_strdup(g_array_index(tokens, struct token, j).text));
        error_clear(&ignored);
    }
    return words;
}

static bool has_word(GPtrArray *words, const char *word)
{
    return g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL);
}

/* A job or a plan has a picture of its own, which is about no object. */
static bool picture_needs_objects(void)
{
    if (browser.trail->len == 0)
        return true;

    const char *line = (const char *)browser.trail->pdata[0] + strspn(browser.trail->pdata[0], " \t");
    g_autofree char *verb = g_strndup(line, strcspn(line, " \t"));

    return command_lookup(verb) == NULL || command_lookup(verb)->target != NO_OBJECT ||
           session_picture_is_live(browser.session);
}

/* A link takes only the objects that the picture needs, with the current one last. The others stay private. */
static GPtrArray *panes_in_picture(const char *trail)
{
    struct workspace *workspace = session_workspace(browser.session);
    struct group group = session_group(browser.session);
    g_autoptr(GPtrArray) words = words_of(trail);
    GPtrArray *panes = g_ptr_array_new();

    for (guint i = 0; i < workspace->objects->len; i++) {
        struct pane *pane = workspace_pane(workspace, workspace->objects->pdata[i]);
        bool is_needed = has_word(words, object_name(pane->object));

        for (size_t j = 0; j < group.count; j++)
            is_needed |= group.panes[j] == pane;
        if (is_needed && pane->object != workspace->current)
            g_ptr_array_add(panes, pane);
    }
    if (workspace->current != NULL)
        g_ptr_array_add(panes, session_pane(browser.session));
    return panes;
}

/* After a change to objects that are side by side, no command of the trail has put them there. */
static void append_group(GString *commands)
{
    struct group group = session_group(browser.session);

    if (group.count < 2)
        return;
    g_string_append(commands, "show");
    for (size_t i = 0; i < group.count; i++)
        append_word(g_string_append(commands, " @"), object_name(group.panes[i]->object));
    g_string_append_c(commands, '\n');
}

/* A file that `generate` made is made again. The others that the commands name are added to `missing`. */
static void account_for_files(GString *commands, json_t *missing)
{
    g_autoptr(GPtrArray) words = words_of(commands->str);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i], *generator = NULL;
        g_autofree char *real = realpath(word, NULL);

        if (real == NULL || !g_hash_table_add(seen, (void *)word) ||
            !(g_file_test(real, G_FILE_TEST_IS_DIR) ||
              g_hash_table_contains(session_task(browser.session)->files_read, real)))
            continue;
        for (guint j = 0; j < browser.generators->len; j++) {
            g_autoptr(GPtrArray) own = words_of(browser.generators->pdata[j]);

            generator = has_word(own, word) ? browser.generators->pdata[j] : generator;
        }
        if (generator != NULL)
            g_string_prepend(g_string_prepend_c(commands, '\n'), generator);
        else
            json_array_append_new(missing, json_text(word));
    }
}

static json_t *link_of(const char *key, const char *text, unsigned page, json_t *missing)
{
    return json_pack("{s:s, s:o, s:i, s:o}", "key", key, "text", json_text(text), "page", (int)page, "missing",
                     missing);
}

static json_t *link_to_objects(void)
{
    g_autoptr(GString) trail = g_string_new(NULL), commands = g_string_new(NULL);
    g_autofree char *path = g_canonicalize_filename("link", NULL);
    struct saved_file file = {path, true, &(struct task){0}};
    struct saved_work work;
    struct error ignored = {0};
    json_t *missing = json_array();

    for (guint i = 0; i < browser.trail->len; i++)
        g_string_append_printf(trail, "%s\n", (const char *)browser.trail->pdata[i]);

    g_autoptr(GPtrArray) panes = picture_needs_objects() ? panes_in_picture(trail->str) : g_ptr_array_new();

    if (saving_compose_panes(panes, &file, &work, &ignored))
        g_string_append(commands, work.text);
    append_group(commands);
    g_string_append(commands, trail->str);
    account_for_files(commands, missing);
    saved_work_clear(&work);
    error_clear(&ignored);
    return link_of("run", g_strchomp(commands->str), 0, missing);
}

json_t *sharing_link(void)
{
    const struct lecture *lecture = session_lecture(browser.session);
    const struct round *round = browser_round();

    if (lecture != NULL && lecture->path != NULL)
        return link_of("lecture", lecture->name, 0, json_array());
    if (lecture != NULL)
        return link_of("lesson", lecture->name, lecture->page + 1, json_array());
    if (round != NULL && round->variant->drill->is_built_in)
        return link_of("run",
                       shown_format("drill %s seed=%s%s", round->variant->drill->name, SHOW_INDEX(round->seed),
                                    round->stage == STAGE_METHOD ? " method=yes" : "")
                           .text,
                       0, json_array());
    return link_to_objects();
}

json_t *sharing_handout(void)
{
    const struct lecture *lecture = session_lecture(browser.session);

    if (lecture == NULL)
        return json_null();

    json_t *files = json_array();
    GHashTableIter each;
    void *path = NULL, *is_given = NULL;

    if (lecture->path != NULL) {
        json_array_append_new(files, json_text(lecture->path));
        g_hash_table_iter_init(&each, lecture->files);
        while (g_hash_table_iter_next(&each, &path, &is_given))
            if (is_given != NULL)
                json_array_append_new(files, json_text(path));
    }
    return json_pack("{s:o, s:o, s:o, s:o}", "title", json_text(lecture->manuscript.title), "name",
                     json_text(lecture->name), "encoding", json_text(lecture->encoding), "files", files);
}
