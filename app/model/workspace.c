#include "app/model/workspace.h"

#include "app/language/spelling.h"
#include "app/model/build.h"

/* One object's recipe before and after a command. A recipe with no kind stands for no object. */
struct change {
    char *name, *label;
    struct recipe before, after;
    GArray *steps;  /* every cell that the command wrote, if the kind can put them back; else NULL */
    bool is_joined; /* it is in one transaction with the change before it */
};

static void change_free(void *element)
{
    struct change *change = element;

    g_free(change->name);
    g_free(change->label);
    recipe_clear(&change->before);
    recipe_clear(&change->after);
    if (change->steps != NULL)
        g_array_unref(change->steps);
    g_free(change);
}

void workspace_init(struct workspace *workspace)
{
    *workspace = (struct workspace){
        .objects = g_ptr_array_new_with_free_func((GDestroyNotify)object_free),
        .panes = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)pane_free),
        .changes = g_ptr_array_new_with_free_func(change_free),
    };
}

void workspace_destroy(struct workspace *workspace)
{
    g_hash_table_unref(workspace->panes);
    g_ptr_array_unref(workspace->objects);
    g_ptr_array_unref(workspace->changes);
}

struct pane *workspace_pane(const struct workspace *workspace, const struct object *object)
{
    return g_hash_table_lookup(workspace->panes, object);
}

struct object *workspace_lookup(const struct workspace *workspace, const char *name)
{
    for (guint i = 0; i < workspace->objects->len; i++)
        if (g_str_equal(object_name(workspace->objects->pdata[i]), name))
            return workspace->objects->pdata[i];
    return NULL;
}

struct object *workspace_find(const struct workspace *workspace, const char *name, struct place place,
                              struct error *error)
{
    struct object *object = workspace_lookup(workspace, name);
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    if (object != NULL)
        return object;
    for (guint i = 0; i < workspace->objects->len; i++)
        g_ptr_array_add(names, (void *)object_name(workspace->objects->pdata[i]));
    g_ptr_array_add(names, NULL);

    const char *nearest = nearest_name(name, (const char *const *)names->pdata);

    if (nearest != NULL)
        error_set(error, place, ERROR_UNKNOWN, _("There is no object \"%s\".\nDid you mean `%s`?"),
                  SHOW_TEXT(name), SHOW_TEXT(nearest));
    else
        error_set(error, place, ERROR_UNKNOWN,
                  _("There is no object \"%s\".\n`list` shows the objects. Quote a key that starts with @."),
                  SHOW_TEXT(name));
    return NULL;
}

static char *numbered_name(const struct workspace *workspace, const char *stem)
{
    char *name = g_strdup(stem);

    for (unsigned number = 2; workspace_lookup(workspace, name) != NULL; number++) {
        g_free(name);
        name = g_strdup_printf("%s%u", stem, number);
    }
    return name;
}

char *workspace_free_name(const struct workspace *workspace, const char *wanted, const char *stem,
                          struct place place, struct error *error)
{
    if (wanted == NULL)
        return numbered_name(workspace, stem);
    if (wanted[0] == '\0') {
        error_set(error, place, ERROR_MISSING,
                  _("An object's name cannot be empty.\nType one, or leave it out."));
        return NULL;
    }
    if (workspace_lookup(workspace, wanted) != NULL) {
        error_set(error, place, ERROR_CONFLICT,
                  _("There is an object called %s already.\nChoose another name, or `drop %s` first."),
                  SHOW_TEXT(wanted), SHOW_TEXT(wanted));
        return NULL;
    }
    return g_strdup(wanted);
}

static struct change *record(struct workspace *workspace, const char *name, const char *label,
                             struct recipe before, struct recipe after)
{
    struct change *change = g_new(struct change, 1);

    *change = (struct change){g_strdup(name), g_strdup(label), recipe_copy(before), recipe_copy(after)};
    g_ptr_array_set_size(workspace->changes, (gint)workspace->applied++);
    g_ptr_array_add(workspace->changes, change);
    workspace->revision++;
    return change;
}

static void insert(struct workspace *workspace, struct object *object)
{
    g_ptr_array_add(workspace->objects, object);
    g_hash_table_insert(workspace->panes, object, pane_new(object));
    workspace->current = object;
}

static void discard(struct workspace *workspace, struct object *object)
{
    bool was_current = workspace->current == object;

    if (group_place(&workspace->group, object) > 0)
        workspace->group.count = 0;
    g_hash_table_remove(workspace->panes, object);
    g_ptr_array_remove(workspace->objects, object);
    if (was_current)
        workspace->current =
            workspace->objects->len > 0 ? workspace->objects->pdata[workspace->objects->len - 1] : NULL;
}

void workspace_add(struct workspace *workspace, struct object *object, const char *label)
{
    record(workspace, object_name(object), label, (struct recipe){0}, object_recipe(object));
    insert(workspace, object);
}

void workspace_drop(struct workspace *workspace, struct object *object, const char *label)
{
    record(workspace, object_name(object), label, object_recipe(object), (struct recipe){0});
    discard(workspace, object);
}

void workspace_take(struct workspace *workspace, struct workspace *from, struct object *object,
                    const char *label)
{
    struct pane *pane = workspace_pane(from, object);
    guint index = 0;

    g_ptr_array_find(from->objects, object, &index);
    g_ptr_array_steal_index(from->objects, index);
    g_hash_table_steal(from->panes, object);
    workspace_add(workspace, object, label);
    g_hash_table_insert(workspace->panes, object, pane);
}

static void adopt(struct workspace *workspace, struct object *object, struct object *rebuilt)
{
    object_adopt(object, rebuilt);
    pane_follow_rebuild(workspace_pane(workspace, object), rebuilt);
    object_free(rebuilt);
}

void workspace_replace(struct workspace *workspace, struct object *object, struct object *rebuilt,
                       const char *label)
{
    record(workspace, object_name(object), label, object_recipe(object), object_recipe(rebuilt));
    adopt(workspace, object, rebuilt);
}

bool workspace_change(struct workspace *workspace, struct object *object, struct operation *operation,
                      const char *label, struct task *task, struct report *report, struct error *error)
{
    bool ok = object_change(object, operation, task, report, error);
    struct recipe after = object_recipe(object), before = {after.kind, after.params, operation->previous};

    if (after.last != operation) /* A failed operation may still have taken effect in part. */
        return ok;

    struct change *change = record(workspace, object_name(object), label, before, after);
    bool is_traced = operation_trace_is_whole(object_trace(object)) &&
                     (operation->source == NULL || operation->source->type != SOURCE_CELLS);

    if (object_kind(object)->model.enumerate.restore != NULL && is_traced)
        change->steps = g_array_copy(object_trace(object)->steps);
    pane_follow_change(workspace_pane(workspace, object), operation);
    return ok;
}

/* Makes the change's object what it was before or after the change, whether or not it is there now. This takes
 * over `built`, which is NULL if the change needs no rebuilding. */
static void cross(struct workspace *workspace, const struct change *change, bool backwards,
                  struct object *built)
{
    struct object *object = workspace_lookup(workspace, change->name);

    if (change->steps != NULL) {
        object_replay_steps(object, backwards ? change->before : change->after, change->steps, backwards);
        workspace->current = object;
    } else if (built == NULL) {
        discard(workspace, object);
    } else if (object == NULL) {
        object_rename(built, change->name);
        insert(workspace, built);
    } else {
        adopt(workspace, object, built);
        workspace->current = object;
    }
}

static const struct change *change_at(const struct workspace *workspace, guint index)
{
    return workspace->changes->pdata[index];
}

/* Undoes or redoes `count` changes, each of another object. Everything is built first, so that a failure
 * changes nothing. */
static bool cross_all(struct workspace *workspace, guint count, bool backwards, struct task *task,
                      struct error *error)
{
    g_autoptr(GPtrArray) built = g_ptr_array_new_with_free_func((GDestroyNotify)object_free);
    guint first = backwards ? workspace->applied - count : workspace->applied;

    g_ptr_array_set_size(built, (gint)count);
    for (guint i = 0; i < count; i++) {
        const struct change *change = change_at(workspace, first + i);
        struct recipe recipe = backwards ? change->before : change->after;

        if (change->steps != NULL || recipe.kind == NULL)
            continue;
        built->pdata[i] = object_build(recipe, BUILD_FULL, task, error);
        if (built->pdata[i] == NULL)
            return false;
    }
    for (guint i = 0; i < count; i++)
        cross(workspace, change_at(workspace, first + i), backwards, g_steal_pointer(&built->pdata[i]));
    workspace->applied = backwards ? first : first + count;
    workspace->revision++;
    return true;
}

struct transaction workspace_begin(struct workspace *workspace)
{
    struct transaction transaction = {workspace->applied, workspace->revision,
                                      g_ptr_array_new_with_free_func(change_free)};

    while (workspace->changes->len > workspace->applied)
        g_ptr_array_add(transaction.undone, g_ptr_array_steal_index(workspace->changes, workspace->applied));
    return transaction;
}

void workspace_commit(struct workspace *workspace, struct transaction transaction)
{
    for (guint i = transaction.start + 1; i < workspace->applied; i++)
        ((struct change *)workspace->changes->pdata[i])->is_joined = true;
    while (workspace->applied == transaction.start && transaction.undone->len > 0)
        g_ptr_array_add(workspace->changes, g_ptr_array_steal_index(transaction.undone, 0));
    g_ptr_array_unref(transaction.undone);
}

bool workspace_roll_back(struct workspace *workspace, struct transaction transaction, struct task *task)
{
    struct object *current = workspace->current;
    struct error ignored = {0};
    bool ok = cross_all(workspace, workspace->applied - transaction.start, true, task, &ignored);

    if (ok) {
        g_ptr_array_set_size(workspace->changes, (gint)transaction.start);
        workspace->revision = transaction.revision;
        workspace->current = current;
    }
    error_clear(&ignored);
    workspace_commit(workspace, transaction);
    return ok;
}

/* Moves over the transaction, or the single change, that starts at `first`. */
static const char *travel(struct workspace *workspace, guint first, bool backwards, struct task *task,
                          struct error *error)
{
    struct object *current = workspace->current;
    guint count = 1;

    while (first + count < workspace->changes->len && change_at(workspace, first + count)->is_joined)
        count++;
    if (!cross_all(workspace, count, backwards, task, error))
        return NULL;
    workspace->group.count = 0;
    if (count > 1) {
        workspace->current = current;
        workspace->group.count = count;
        for (guint i = 0; i < count; i++)
            workspace->group.panes[i] =
                workspace_pane(workspace, workspace_lookup(workspace, change_at(workspace, first + i)->name));
    }
    return change_at(workspace, first)->label;
}

const char *workspace_undo(struct workspace *workspace, struct task *task, struct error *error)
{
    if (workspace->applied == 0) {
        error_set(error, NOWHERE, ERROR_REFUSED,
                  _("There is nothing to undo.\nOnly changes count: new, add, remove, set, combine, drop."));
        return NULL;
    }

    guint first = workspace->applied - 1;

    while (change_at(workspace, first)->is_joined)
        first--;
    return travel(workspace, first, true, task, error);
}

const char *workspace_redo(struct workspace *workspace, struct task *task, struct error *error)
{
    if (workspace->applied == workspace->changes->len) {
        error_set(error, NOWHERE, ERROR_REFUSED,
                  _("There is nothing to redo.\n`redo` follows `undo`, until the next change."));
        return NULL;
    }
    return travel(workspace, workspace->applied, false, task, error);
}

void workspace_forget_history(struct workspace *workspace)
{
    g_ptr_array_set_size(workspace->changes, 0);
    workspace->applied = 0;
}
