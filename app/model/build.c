#include "app/model/build.h"

#include "app/model/apply.h"
#include "app/model/documents.h"
#include "app/model/false_positives.h"
#include "app/model/loading.h"
#include "app/model/object_private.h"
#include "app/model/recording.h"
#include "app/model/undone_add.h"

static bool apply_combination(struct object *object, const struct operation *operation, struct run *run,
                              struct error *error)
{
    struct recipe recipe = {object->recipe.kind, object->recipe.params, operation->operand};
    g_autoptr(Object) operand = object_build(recipe, object->detail, run->task, error);

    if (operand == NULL)
        return false;
    recipe.kind->model.combine.apply(object->state, operand->state, operation->combination);
    if (work_was_stopped())
        return fail_as_interrupted(error);
    operation_trace_begin(&object->trace, VERB_NONE);
    if (keeps_truth(object) &&
        truth_combine(&object->truth, &operand->truth, operation->combination) != STATUS_OK)
        return fail_for_memory(error);
    rates_forget_beyond(object);
    return true;
}

/* Until it is built, the keys that it has gathered do not match the structure, so any failure spoils it. */
static bool apply_to_static(struct object *object, const struct operation *operation, struct run *run,
                            struct error *error)
{
    run->records_trace = false;

    bool ok = apply_keys(object, operation, run, error) && (run->has_more || record_build(object, error));

    run->is_spoiled = !ok;
    return ok;
}

static bool apply_change(struct object *object, const struct operation *operation, struct run *run,
                         struct error *error)
{
    if (operation->verb == VERB_COMBINE)
        return apply_combination(object, operation, run, error);
    if (operation->source->type == SOURCE_CELLS)
        return apply_cells(object, operation, run, error);
    return apply_keys(object, operation, run, error);
}

static bool lacked_memory(const struct object *object)
{
    const struct kind_model *model = &object_kind(object)->model;

    return model->lacked_memory != NULL && model->lacked_memory(object->state);
}

static bool apply(struct object *object, const struct operation *operation, struct run *run,
                  struct error *error)
{
    run->done = 0;
    if (object_can(object, HAS_SIMILARITY)) {
        operation_trace_begin(&object->trace, VERB_NONE);
        return apply_documents(object->corpus, operation, run, error);
    }
    if (object_can(object, CAN_BUILD))
        return apply_to_static(object, operation, run, error);

    bool ok = apply_change(object, operation, run, error);

    estimate_loaded_keys(object);
    if (!lacked_memory(object))
        return ok;
    run->has_begun = run->is_spoiled = true;
    return ok ? fail_for_memory(error) : false;
}

/* Builds the cache from the recipe. The cache must be released even if this fails. */
static bool replay(struct object *object, struct task *task, struct error *error)
{
    g_autoptr(GPtrArray) operations = recipe_operations(object->recipe);
    struct run run = {.task = task};

    if (!object_init_cache(object, &task->kernels, error))
        return false;
    for (guint i = 0; i < operations->len; i++)
        run.expected_n += ((const struct operation *)operations->pdata[i])->count;
    for (guint i = 0; i < operations->len; i++) {
        run.has_more = i + 1 < operations->len;
        run.records_trace = object->detail == BUILD_FULL && !run.has_more;
        if (!task_continue(task, _("Rebuilding"), i, operations->len, error) ||
            !apply(object, operations->pdata[i], &run, error)) {
            error->place = NOWHERE; /* The place was in the line of some earlier command. */
            return false;
        }
    }
    return true;
}

struct object *object_build(struct recipe recipe, enum detail detail, struct task *task, struct error *error)
{
    const struct kind_model *model = &recipe.kind->model;

    if (!memory_check(model->bytes(recipe.params), params_place(recipe.params, model->params[0].name), error))
        return NULL;

    g_autoptr(Object) object = g_new0(struct object, 1);

    object->recipe = recipe_copy(recipe);
    object->detail = detail;
    if (!replay(object, task, error))
        return NULL;
    return g_steal_pointer(&object);
}

struct object *object_build_empty(struct recipe recipe, enum detail detail, struct task *task,
                                  struct error *error)
{
    recipe.last = NULL;
    return object_build(recipe, detail, task, error);
}

struct object *object_build_from_exact(struct recipe recipe, const GPtrArray *operands,
                                       enum set_operation combination, struct task *task, struct error *error)
{
    struct object *result = object_build_empty(recipe, BUILD_FULL, task, error);

    if (result == NULL)
        return NULL;
    for (guint i = 0; i < operands->len; i++)
        recipe.kind->model.combine.apply(result->state, object_state(operands->pdata[i]),
                                         i == 0 ? SET_OR : combination);
    result->recipe.last = operation_ref(recipe.last);
    if (lacked_memory(result)) {
        g_clear_pointer(&result, object_free);
        fail_for_memory(error);
    }
    return result;
}

void object_adopt(struct object *object, struct object *rebuilt)
{
    struct object earlier = *object;
    char *name_of_rebuilt = rebuilt->name;

    *object = *rebuilt;
    *rebuilt = earlier;
    object->name = earlier.name;
    rebuilt->name = name_of_rebuilt;
    if (object_kind(object)->model.after_rebuild != NULL)
        object_kind(object)->model.after_rebuild(object, rebuilt);
}

static void append_to_recipe(struct object *object, struct operation *operation, uint64_t count)
{
    operation->count = count;
    operation_ref(operation);
    operation_unref(object->recipe.last);
    object->recipe.last = operation;
}

/* Rebuilds the structure from its recipe after a failed change. Building a second object is safe at every
 * point. If there is no memory for two, the half-changed one is freed first, and then the replay must not stop.
 */
static bool roll_back(struct object *object, struct task *task, struct error *error)
{
    g_autoptr(Object) rebuilt = object_build(object->recipe, BUILD_FULL, task, error);

    if (rebuilt != NULL) {
        object_adopt(object, rebuilt);
        return true;
    }
    if (error->code != ERROR_MEMORY)
        return false;
    task_insist(true);

    bool can_replay = recipe_can_be_replayed(object->recipe, task, error);

    if (can_replay) {
        object_release_cache(object);
        if (!replay(object, task, error))
            g_error("%s", error->message); /* All of it fitted, and could be read, a moment ago. */
    }
    task_insist(false);
    return can_replay;
}

/* The recipe must still describe the structure, so it gets the part of the operation that took effect. */
static void keep_part(struct object *object, struct operation *operation, uint64_t done, const char *reason,
                      struct error *error)
{
    g_autofree char *kept =
        g_strdup_printf(PLURAL("The first %s went through, and `undo` takes it back.",
                               "The first %s went through, and `undo` takes them back.", done),
                        COUNTED_AS(done, object_noun(object)));
    g_autofree char *hint = reason != NULL ? g_strjoin(" ", reason, kept, NULL) : g_strdup(kept);

    operation->is_partial = true;
    append_to_recipe(object, operation, done);
    error_replace_hint(error, hint);
}

bool object_change(struct object *object, struct operation *operation, struct task *task, struct report *report,
                   struct error *error)
{
    struct run run = {.task = task, .report = report, .records_trace = true, .expected_n = object_n(object)};

    if (operation->verb != VERB_COMBINE)
        run.expected_n += MIN(operation->count, source_expected_keys(operation->source));
    if (apply(object, operation, &run, error)) {
        append_to_recipe(object, operation, run.done);
        return true;
    }
    if (run.done == 0 && !run.has_begun)
        return false;
    if (error->code == ERROR_INTERRUPTED && !run.is_spoiled) {
        keep_part(object, operation, run.done, NULL, error);
        return false;
    }

    struct error second = {0};

    if (report != NULL)
        draw_undone_add(object, report);

    cancel_hold(run.is_spoiled); /* A spoiled object must be rebuilt, even after Ctrl-C. */
    if (!roll_back(object, task, &second))
        keep_part(object, operation, run.done, second.message, error);
    cancel_hold(false);
    error_clear(&second);
    return false;
}

void object_replay_steps(struct object *object, struct recipe recipe, const GArray *steps, bool backwards)
{
    for (guint i = 0; i < steps->len; i++) {
        struct step step = g_array_index(steps, struct step, backwards ? steps->len - 1 - i : i);

        object_kind(object)->model.enumerate.restore(object->state, step.probe.cell,
                                                     backwards ? step.before : step.after);
    }
    recipe_clear(&object->recipe);
    object->recipe = recipe_copy(recipe);
    operation_trace_begin(&object->trace, VERB_NONE);
}
