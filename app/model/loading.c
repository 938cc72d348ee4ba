#include "app/model/loading.h"

#include "app/model/false_positives.h"
#include "app/model/object_private.h"

#include <errno.h>
#include <math.h>

static const struct input *input_of(const struct operation *operation)
{
    return operation->source->inputs->pdata[0];
}

static bool check_params(const struct object *object, const struct operation *operation, struct error *error)
{
    for (const struct param_spec *spec = object_kind(object)->model.params; spec->name != NULL; spec++)
        if (!spec->is_advisory && params_differ(spec, operation->params, object_params(object)))
            return FAIL(error, NOWHERE, ERROR_MISMATCH,
                        _("The cells from %s were made for the parameters that it has now, so %s= cannot "
                          "change.\nMake a new object, and add the keys themselves."),
                        SHOW_TEXT(input_name(input_of(operation))), spec->name);
    return true;
}

static bool check_size(const struct object *object, const struct input *input, struct error *error)
{
    struct cells cells = object_cells(object);
    uint64_t bytes = (uint64_t)cells.arrays[0].length + cells.arrays[1].length;

    if (object_kind(object)->model.serialise != NULL || input_size(input) == bytes)
        return true;
    error_set(error, NOWHERE, ERROR_MISMATCH,
              _("it has %s, and the cells of this object take %s.\nMake the object with the parameters of the "
                "one that was dumped, and give the file as `dump format=raw` wrote it, not compressed."),
              COUNTED(input_size(input), "%s byte", "%s bytes"), SHOW_COUNT(bytes));
    return error_in_file(error, input_name(input), 0);
}

static bool read_all(const struct input *input, char *bytes, struct task *task, struct error *error)
{
    enum { CHUNK = 1 << 22 };
    g_autoptr(ByteStream) stream = input_read(input, task, error);
    size_t size = (size_t)input_size(input);

    for (size_t done = 0; stream != NULL && done < size;) {
        if (!task_continue(task, _("Reading"), (double)done, (double)size, error))
            return false;

        gssize length = byte_stream_read(stream, bytes + done, MIN(size - done, CHUNK));

        if (length == 0 || (length < 0 && errno != EINTR))
            return FAIL(error, NOWHERE, ERROR_FILE, _("%s cannot be read.\nCheck its disk."),
                        SHOW_TEXT(input_name(input)));
        done += (size_t)MAX(length, 0);
    }
    return stream != NULL;
}

static bool fill(const struct object *object, void *state, const struct input *input, struct task *task,
                 struct error *error)
{
    const struct kind_model *model = &object_kind(object)->model;
    g_autofree char *bytes = g_try_malloc((size_t)input_size(input) + 1);

    if (bytes == NULL || model->init(state, object_params(object), &task->kernels) != STATUS_OK)
        return fail_for_memory(error);
    if (!read_all(input, bytes, task, error))
        return false;

    enum status status = model->load.fill(state, (struct key){bytes, (size_t)input_size(input)});

    if (status == STATUS_FULL) {
        error_set(error, NOWHERE, ERROR_RANGE,
                  _("it holds values that are too large for this object.\nMake one with a larger m=."));
        return error_in_file(error, input_name(input), 0);
    }
    if (status != STATUS_MALFORMED)
        return status == STATUS_OK ? true : fail_for_memory(error);
    error_set(
        error, NOWHERE, ERROR_FORMAT,
        _("these are not the cells of %s with these parameters.\nGive a whole file that `dump format=raw` "
          "wrote, from an object like this one."),
        _(object_kind(object)->help.title));
    return error_in_file(error, input_name(input), 0);
}

void estimate_loaded_keys(struct object *object)
{
    if (!object->truth.lacks_loaded_keys)
        return;

    double guess = round(object_kind(object)->model.load.guess_keys(object->state));

    /* A filter whose cells are all set could hold any number. */
    object->truth.n = isfinite(guess) ? (uint64_t)MIN(guess, (double)MOST_CELLS) : object_cells(object).count;
    rates_forget_beyond(object);
}

bool apply_cells(struct object *object, const struct operation *operation, struct run *run, struct error *error)
{
    const struct kind_model *model = &object_kind(object)->model;
    const struct input *input = input_of(operation);
    uint64_t n_before = object_n(object);

    if (!check_params(object, operation, error) || !check_size(object, input, error) ||
        !memory_check(2.0 * (double)input_size(input), NOWHERE, error))
        return false;

    void *loaded = g_malloc0(model->state_size);
    bool ok = fill(object, loaded, input, run->task, error);

    if (ok && n_before == 0 && (operation->previous == NULL || !object_can(object, CAN_COMBINE))) {
        void *empty = object->state;

        object->state = loaded;
        loaded = empty;
    } else if (ok) {
        model->combine.apply(object->state, loaded, SET_OR);
        run->has_begun = run->is_spoiled = work_was_stopped();
        ok = run->is_spoiled ? fail_as_interrupted(error) : true;
    }
    model->destroy(loaded);
    g_free(loaded);
    if (!ok)
        return false;
    if (!object_is_exact(object))
        truth_add_unknown(&object->truth);
    estimate_loaded_keys(object);
    operation_trace_begin(&object->trace, VERB_NONE);
    run->done = MAX(object_n(object), n_before) - n_before;
    return true;
}
