#include "app/commands/saving/saving.h"

#include "app/base/limits.h"
#include "app/commands/session/script.h"
#include "views/report/language.h"

#include <inttypes.h>

struct writer {
    GString *text;
    struct saved_file *file;
    struct saved_work *work;
    GHashTable *names;  /* those that objects have, or will have in the file */
    const char *object; /* the name of the one being written */
    struct error *error;
};

static void put_word(struct writer *writer, const char *before, const char *word)
{
    g_string_append(writer->text, before);
    append_word(writer->text, word);
}

/* `stem`, numbered if need be. The caller frees it. */
static char *free_name(const struct writer *writer, const char *stem)
{
    char *name = g_strdup(stem);

    for (unsigned number = 2; g_hash_table_contains(writer->names, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s%u", stem, number);
    }
    return name;
}

static void put_generator(struct writer *writer, const struct generator *generator)
{
    static const char *const DRAWS[] = {
        [DRAW_UNIFORM] = "distinct=no", [DRAW_DISTINCT] = "distinct=yes", [DRAW_ZIPF] = "dist=zipf"};
    static const char *const LIKES[] = {"", " like=word", " like=url"};

    if (generator->draw == DRAW_RANGE)
        g_string_append_printf(writer->text, " range=%" PRId64 "..%" PRId64, generator->first,
                               generator_number(generator, generator->count - 1));
    else
        g_string_append_printf(writer->text, " random=%" PRIu64 " %s%s among=%" PRIu64 " keyseed=%" PRIu64,
                               generator->count, DRAWS[generator->draw], LIKES[generator->like],
                               generator->shuffle.size, generator->seed);
    if (generator->prefix != NULL)
        put_word(writer, " prefix=", generator->prefix);
    if (generator->pad > 0)
        g_string_append_printf(writer->text, " pad=%u", generator->pad);
}

static bool put_change(struct writer *writer, const struct operation *operation)
{
    static const char *const VERBS[] = {
        [VERB_ADD] = "add", [VERB_REMOVE] = "remove", [VERB_COMBINE] = "combine"};
    const struct source *source = operation->source;

    g_string_append(writer->text, VERBS[operation->verb]);
    for (guint i = 0; i < source->words->len; i++) {
        g_string_append_c(writer->text, ' ');
        append_token(writer->text, g_array_index(source->words, struct token, i));
    }
    if (source->type == SOURCE_GENERATED)
        put_generator(writer, &source->generator);
    else if (source->type == SOURCE_SAMPLE)
        put_word(writer, " sample=", source->sample);
    else if (source->type != SOURCE_WORDS && !append_inputs(writer->text, source, writer->file, writer->error))
        return false;
    if (operation->name != NULL)
        put_word(writer, " as=", operation->name);
    if (operation->is_partial)
        g_string_append_printf(writer->text, " limit=%" PRIu64, operation->count);
    g_string_append(writer->text, operation->force ? " force=yes\n" : "\n");
    return true;
}

static void put_new(struct writer *writer, const char *name, struct recipe recipe)
{
    g_string_append_printf(writer->text, "new %s", recipe.kind->name);
    put_word(writer, " ", name);
    for (const struct param_spec *spec = recipe.kind->model.params; spec->name != NULL; spec++) {
        g_auto(GStrv) values =
            params_has(recipe.params, spec->name)
                ? g_strsplit(params_text(recipe.params, spec->name), "; ", spec_repeats(spec) ? -1 : 1)
                : NULL;

        for (char **value = values; value != NULL && *value != NULL; value++) {
            g_string_append_printf(writer->text, " %s", spec->name);
            put_word(writer, "=", *value);
        }
    }
    g_string_append_c(writer->text, '\n');
}

static bool put_object(struct writer *writer, const char *name, struct recipe recipe);

/* The operand is built as it was, under a spare name. */
static bool put_combination(struct writer *writer, const char *name, struct recipe recipe,
                            const struct operation *operation)
{
    g_autofree char *stem = g_strconcat(name, "~", NULL), *spare = free_name(writer, stem);

    if (!put_object(writer, spare, (struct recipe){recipe.kind, recipe.params, operation->operand}))
        return false;
    put_word(writer, "combine @", name);
    put_word(writer, " @", spare);
    put_word(writer, " op=", (const char *[]){"and", "or", "xor", "minus"}[operation->combination]);
    put_word(writer, " as=", name);
    put_word(writer, "\ndrop ", spare);
    g_string_append_c(writer->text, '\n');
    return true;
}

/* Without `lost`, it is about the changes that follow a gap. The caller frees it. */
static char *describe_omission(const struct writer *writer, const struct input *lost)
{
    if (lost == NULL)
        return g_strdup_printf(_("%s also lacks the later changes, from its next `remove` or `combine` on."),
                               SHOW_TEXT(writer->object));
    return g_strdup_printf(_("%s lacks what came from %s, which changed or went away before it was "
                             "saved, and was too large to keep in memory."),
                           SHOW_TEXT(writer->object), SHOW_TEXT(input_name(lost)));
}

/* The file is the same in every language. */
static void leave_out(struct writer *writer, const struct input *lost)
{
    size_t language = language_in_use();

    language_use(ENGLISH);

    g_autofree char *in_file = describe_omission(writer, lost);

    language_use(language);
    g_string_append_printf(writer->text, LEFT_OUT_MARK "%s\n", in_file);
    g_ptr_array_add(writer->work->omissions, describe_omission(writer, lost));
    if (!g_ptr_array_find_with_equal_func(writer->work->incomplete, writer->object, g_str_equal, NULL))
        g_ptr_array_add(writer->work->incomplete, g_strdup(writer->object));
}

/* An operation that took no keys changes nothing. */
static bool did_nothing(const struct operation *operation)
{
    const struct source *source = operation->source;

    return source != NULL && operation->count == 0 && (operation->is_partial || source->type == SOURCE_FOLDER);
}

/* Once keys are missing, an operation that names earlier documents might fail, and then nothing would load. */
static bool needs_earlier_keys(struct recipe recipe, const struct operation *operation)
{
    return kind_can(recipe.kind, HAS_SIMILARITY) && operation->verb != VERB_ADD;
}

static bool put_object(struct writer *writer, const char *name, struct recipe recipe)
{
    g_autoptr(GPtrArray) operations = recipe_operations(recipe);
    bool has_gap = false;

    put_new(writer, name, recipe);
    for (guint i = 0; i < operations->len; i++) {
        const struct operation *operation = operations->pdata[i];
        const struct input *lost = NULL;

        if (did_nothing(operation))
            continue;
        if (operation->source != NULL &&
            !find_lost_input(operation->source, writer->file->task, &lost, writer->error))
            return false;
        if (lost != NULL) {
            leave_out(writer, lost);
            has_gap = true;
        } else if (has_gap && needs_earlier_keys(recipe, operation)) {
            leave_out(writer, NULL);
            break;
        } else if (operation->source != NULL) {
            if (!put_change(writer, operation))
                return false;
        } else if (!put_combination(writer, name, recipe, operation)) {
            return false;
        }
    }
    return true;
}

static void put_view(struct writer *writer, const struct pane *pane)
{
    struct viewport viewport = pane->viewport;
    bool is_zoomed = viewport.span > 0 && viewport.first < object_width(pane->object);

    if (pane->view == NULL && !is_zoomed)
        return;
    g_string_append(writer->text, "show");
    if (pane->view != NULL)
        g_string_append_printf(writer->text, " %s", pane->view);
    if (is_zoomed)
        g_string_append_printf(writer->text, " from=%" PRIu64 " zoom=%" PRIu64, viewport.first, viewport.span);
    g_string_append_c(writer->text, '\n');
}

GPtrArray *session_workspaces(struct session *session)
{
    GPtrArray *workspaces = g_ptr_array_new();

    g_ptr_array_add(workspaces, session_workspace(session));
    for (struct script *script = session_script(session); script != NULL; script = script->outer)
        if (script->has_own_workspace)
            g_ptr_array_insert(workspaces, 0, &script->set_aside);
    return workspaces;
}

/* The user's own objects are written first, so if two have the same name, it is the lesson's that is renamed.
 * `*current` becomes the name of the first current object. */
static bool put_workspace(struct writer *writer, const struct workspace *workspace, GHashTable *written,
                          const char **current)
{
    for (guint i = 0; i < workspace->objects->len; i++) {
        const struct object *object = workspace->objects->pdata[i];
        char *name = g_hash_table_contains(written, object_name(object))
                         ? free_name(writer, object_name(object))
                         : g_strdup(object_name(object));

        g_hash_table_add(written, name);
        g_hash_table_add(writer->names, name);
        writer->object = name;
        if (!put_object(writer, name, object_recipe(object)))
            return false;
        put_view(writer, workspace_pane(workspace, object));
        g_string_append_c(writer->text, '\n');
        writer->work->objects++;
        if (object == workspace->current && *current == NULL)
            *current = name;
    }
    return true;
}

static GHashTable *names_in(const GPtrArray *workspaces)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < workspaces->len; i++) {
        const GPtrArray *objects = ((const struct workspace *)workspaces->pdata[i])->objects;

        for (guint j = 0; j < objects->len; j++)
            g_hash_table_add(names, (void *)object_name(objects->pdata[j]));
    }
    return names;
}

static uint64_t most_draws(struct session *session)
{
    uint64_t draws = *session_random_sources(session);

    for (const struct script *script = session_script(session); script != NULL; script = script->outer)
        draws = MAX(draws, script->draws_set_aside);
    return draws;
}

static struct saved_work saved_work_new(void)
{
    return (struct saved_work){.incomplete = g_ptr_array_new_with_free_func(g_free),
                               .omissions = g_ptr_array_new_with_free_func(g_free)};
}

bool saving_compose_panes(const GPtrArray *panes, struct saved_file *file, struct saved_work *work,
                          struct error *error)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) text = g_string_new(NULL);
    struct writer writer = {text, file, work, names, .error = error};

    *work = saved_work_new();
    for (guint i = 0; i < panes->len; i++)
        g_hash_table_add(names, (void *)object_name(((const struct pane *)panes->pdata[i])->object));
    for (guint i = 0; i < panes->len; i++) {
        const struct pane *pane = panes->pdata[i];

        writer.object = object_name(pane->object);
        if (!put_object(&writer, writer.object, object_recipe(pane->object)))
            return false;
        put_view(&writer, pane);
    }
    work->text = g_string_free(g_steal_pointer(&text), FALSE);
    return true;
}

bool saving_compose(struct session *session, struct saved_file *file, struct saved_work *work,
                    struct error *error)
{
    g_autoptr(GPtrArray) workspaces = session_workspaces(session);
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          names = names_in(workspaces);
    g_autoptr(GString) text = g_string_new(NULL);
    struct writer writer = {text, file, work, names, .error = error};
    const char *current = NULL;

    *work = saved_work_new();
    g_string_printf(text, "# Saved by hashscope. `run` this file to bring the work back.\nversion %d\n\n",
                    SAVED_VERSION);
    for (guint i = 0; i < workspaces->len; i++)
        if (!put_workspace(&writer, workspaces->pdata[i], written, &current))
            return false;
    if (current != NULL) {
        put_word(&writer, "use ", current);
        g_string_append_c(text, '\n');
    }
    g_string_append_printf(text, "end draws=%" PRIu64 "\n", most_draws(session));
    if (text->len > LARGEST_SCRIPT)
        return FAIL(
            error, NOWHERE, ERROR_LIMIT,
            _("The typed keys would make a script of over %s, which `run` refuses.\nPut them in a file, and "
              "add that."),
            SHOW_BYTES(LARGEST_SCRIPT));
    if (!g_utf8_validate(text->str, -1, NULL))
        return FAIL(
            error, NOWHERE, ERROR_ENCODING,
            _("The path of an input is not UTF-8, so a script cannot name it.\nSave into the input's own "
              "folder."));
    work->text = g_string_free(g_steal_pointer(&text), FALSE);
    return true;
}

void saved_work_clear(struct saved_work *work)
{
    g_free(work->text);
    g_ptr_array_unref(work->incomplete);
    g_ptr_array_unref(work->omissions);
}
