#include "app/model/apply.h"

#include "app/model/false_positives.h"
#include "app/model/object_private.h"
#include "app/model/recording.h"

/* One operation on its way through an object. */
struct pass {
    struct object *object;
    const struct kind_model *model;
    const struct operation *operation;
    struct run *run;
    bool traces_every_key;
};

bool keeps_truth(const struct object *object)
{
    if (object_is_exact(object))
        return false;
    return object->detail == BUILD_FULL || object_kind(object)->model.insert.skips_repeats;
}

static bool apply_traced(struct pass pass, struct keys key, enum truth truth, struct error *error)
{
    struct operation_trace *trace = &pass.object->trace;

    if (!pass.traces_every_key || pass.run->done == 0 || trace->verb != pass.operation->verb)
        operation_trace_begin(trace, pass.operation->verb);

    bool ok = record_key(pass.object, key, truth, error);

    if (ok)
        trace->key_count = pass.run->done + 1;
    return ok;
}

static bool add_untraced(struct pass pass, struct keys keys, const bool *is_new, struct error *error)
{
    struct key new_keys[STREAM_BATCH];

    if (pass.model->insert.skips_repeats) {
        size_t count = 0;

        for (size_t i = 0; i < keys.count; i++)
            if (is_new[i])
                new_keys[count++] = keys.texts[i];
        keys = (struct keys){new_keys, NULL, count};
    }
    if (keys.count == 0)
        return true;
    return pass.model->insert.add(pass.object->state, keys, NULL, error);
}

/* The last of these keys is traced, because it may turn out to be the operation's last. */
static bool add_keys(struct pass pass, struct keys keys, struct error *error)
{
    struct object *object = pass.object;
    struct run *run = pass.run;
    bool is_new[STREAM_BATCH];
    size_t last = keys.count - 1, untraced = keys.count - run->records_trace;

    is_new[last] = true;
    run->has_begun = true;
    if (keeps_truth(object) &&
        truth_add(&object->truth, keys, pass.operation->source, run->done, is_new) != STATUS_OK)
        return fail_for_memory(error);
    if (!add_untraced(pass, keys_slice(keys, 0, untraced), is_new, error))
        return false;
    run->done += untraced;
    if (run->records_trace && (is_new[last] || !pass.model->insert.skips_repeats)) {
        if (!apply_traced(pass, keys_slice(keys, last, 1), is_new[last] ? TRUTH_ABSENT : TRUTH_MEMBER, error))
            return false;
    } else if (run->records_trace && run->done == 0) {
        operation_trace_begin(&object->trace, VERB_ADD);
    }
    run->done += keys.count - untraced;
    rates_note(object, run->expected_n);
    return true;
}

static bool check_removal(struct pass pass, struct key key, bool answer, enum truth truth, struct error *error)
{
    if (!answer && truth != TRUTH_MEMBER)
        return FAIL(error, NOWHERE, ERROR_REFUSED,
                    _("%s is not in %s: the filter itself says no.\nThere is nothing to remove."),
                    SHOW_KEY(key), SHOW_TEXT(pass.object->name));
    if (truth == TRUTH_UNKNOWN && pass.object->truth.lacks_loaded_keys && !pass.operation->force)
        return FAIL(
            error, NOWHERE, ERROR_REFUSED,
            _("The cells came from a file, so %s could be a false positive, and removing that could lose other "
              "keys.\nIf you know that it is a member, add force=yes."),
            SHOW_KEY(key));
    if (truth == TRUTH_ABSENT && !pass.operation->force)
        return FAIL(error, NOWHERE, ERROR_REFUSED,
                    _("%s is a false positive: it is not a member, so what it would take out belongs to other "
                      "keys, which could be lost.\nAdd force=yes to see that happen."),
                    SHOW_KEY(key));
    return true;
}

static bool remove_key(struct pass pass, struct keys key, struct error *error)
{
    struct object *object = pass.object;
    bool counts_copies = pass.model->remove.rule == REMOVES_MEMBERS, answer = false;
    enum truth truth = TRUTH_UNKNOWN;

    object_test(object, key, &answer, &truth);
    if (pass.run->report != NULL && counts_copies && !check_removal(pass, key.texts[0], answer, truth, error))
        return false;
    if (pass.model->insert.skips_repeats && truth == TRUTH_ABSENT) { /* The structure never counted it. */
        operation_trace_begin(&object->trace, VERB_NONE);
        pass.run->done++;
        return true;
    }
    if (keeps_truth(object))
        truth_remove(&object->truth, key.texts[0], !counts_copies);
    if (pass.run->records_trace)
        apply_traced(pass, key, truth, error);
    else
        pass.model->remove.remove(object->state, key, NULL);
    pass.run->done++;
    return true;
}

static bool add_batch(struct pass pass, struct keys keys, struct error *error)
{
    for (size_t first = 0, count = 0; first < keys.count; first += count) {
        count = pass.traces_every_key ? 1 : (size_t)MIN(keys.count - first, rates_keys_until_next(pass.object));
        if (!add_keys(pass, keys_slice(keys, first, count), error)) {
            pass.run->is_spoiled = true;
            return false;
        }
    }
    return true;
}

/* An exact structure needs no checks, so it removes all but the last key in one call. */
static bool remove_batch(struct pass pass, struct keys keys, const struct key_stream *stream,
                         struct error *error)
{
    size_t first = 0;

    if (object_is_exact(pass.object) && !pass.traces_every_key && keys.count > 1) {
        first = keys.count - 1;
        pass.model->remove.remove(pass.object->state, keys_slice(keys, 0, first), NULL);
        pass.run->done += first;
    }
    for (size_t i = first; i < keys.count; i++)
        if (!remove_key(pass, keys_slice(keys, i, 1), error))
            return key_stream_blame(stream, i, error);
    return true;
}

/* The parameters decide whether a file is read as lines or as integers, and a line may hold several integers.
 */
static bool fail_on_other_keys(struct pass pass, struct error *error)
{
    error_set(
        error, NOWHERE, ERROR_MISMATCH,
        object_domain(pass.object).type == KEYS_TEXT
            ? _("read as lines of text, it gives %s, and it gave %s before.\nMake a new object with these "
                "parameters, and add the file to that.")
            : _("read as integers, it gives %s, and it gave %s before.\nMake a new object with these "
                "parameters, and add the file to that."),
        COUNTED(pass.run->done, "%s key", "%s keys"), SHOW_COUNT(pass.operation->count));
    return error_in_file(error, input_name(pass.operation->source->inputs->pdata[0]), 0);
}

static const char *activity_of(struct pass pass)
{
    if (pass.run->report == NULL)
        return _("Rebuilding");
    return pass.operation->verb == VERB_ADD ? _("Adding") : _("Removing");
}

static bool apply_stream(struct pass pass, struct key_stream *stream, struct error *error)
{
    const struct operation *operation = pass.operation;

    if (operation->is_partial)
        key_stream_expect(stream, operation->count);
    for (;;) {
        uint64_t wanted = operation->is_partial ? operation->count - pass.run->done : STREAM_BATCH;
        struct keys keys;
        enum read_result result = key_stream_next(stream, wanted, &keys, error);

        if (result != READ_OK)
            return result == READ_END;
        if (operation->verb == VERB_ADD && !add_batch(pass, keys, error))
            return false;
        if (operation->verb == VERB_REMOVE && !remove_batch(pass, keys, stream, error))
            return false;
    }
}

bool apply_keys(struct object *object, const struct operation *operation, struct run *run, struct error *error)
{
    const struct source *source = operation->source;
    bool is_short = source->type != SOURCE_FILE && source_expected_keys(source) <= MOST_TRACED_KEYS;
    struct pass pass = {object, &object_kind(object)->model, operation, run, run->records_trace && is_short};
    g_autoptr(KeyStream) stream =
        key_stream_open(source, object_domain(object), activity_of(pass), run->task, error);

    if (stream == NULL || !apply_stream(pass, stream, error))
        return false;
    if (!operation->is_partial && operation->count != UINT64_MAX && run->done != operation->count)
        return fail_on_other_keys(pass, error);
    if (run->done == 0)
        operation_trace_begin(&object->trace, VERB_NONE);
    if (operation->verb == VERB_REMOVE)
        rates_forget_beyond(object);
    key_stream_note(stream, run->report);
    return true;
}
