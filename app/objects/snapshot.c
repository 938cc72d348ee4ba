#include "app/objects/workspace.h"

struct portrait {
    char *name;
    struct recipe recipe;
    struct viewport viewport;
    const char *view;
    bool is_current;
};

struct snapshot {
    size_t count;
    struct portrait objects[];
};

struct snapshot *workspace_snapshot(const struct workspace *workspace)
{
    struct snapshot *snapshot = g_malloc(sizeof *snapshot + workspace->objects->len * sizeof(struct portrait));

    snapshot->count = workspace->objects->len;
    for (size_t i = 0; i < snapshot->count; i++) {
        const struct object *object = workspace->objects->pdata[i];

        snapshot->objects[i] = (struct portrait){g_strdup(object->name), recipe_copy(object->recipe),
                                                 object->viewport, object->view, object == workspace->current};
    }
    return snapshot;
}

void snapshot_free(struct snapshot *snapshot)
{
    for (size_t i = 0; snapshot != NULL && i < snapshot->count; i++) {
        g_free(snapshot->objects[i].name);
        recipe_clear(&snapshot->objects[i].recipe);
    }
    g_free(snapshot);
}

static bool is_in(const struct snapshot *snapshot, const struct object *object)
{
    for (const struct portrait *each = snapshot->objects; each < snapshot->objects + snapshot->count; each++)
        if (g_str_equal(each->name, object->name) && each->recipe.params == object->recipe.params &&
            each->recipe.last == object->recipe.last)
            return true;
    return false;
}

bool workspace_restore(struct workspace *workspace, const struct snapshot *snapshot, const char *label,
                       struct machine *machine, struct error *error)
{
    struct object *current = NULL;

    for (guint i = workspace->objects->len; i-- > 0;)
        if (!is_in(snapshot, workspace->objects->pdata[i]))
            workspace_drop(workspace, workspace->objects->pdata[i], label);
    for (const struct portrait *each = snapshot->objects; each < snapshot->objects + snapshot->count; each++) {
        struct object *object = workspace_lookup(workspace, each->name);

        if (object == NULL) {
            if ((object = object_build(each->recipe, BUILD_FULL, machine, error)) == NULL)
                return false;
            object->name = g_strdup(each->name);
            workspace_add(workspace, object, label);
        }
        object->viewport = each->viewport;
        object->view = each->view;
        current = each->is_current ? object : current;
    }
    workspace->current = current;
    return true;
}
