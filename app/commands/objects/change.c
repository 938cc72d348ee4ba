/* add and remove. */
#include "app/commands/objects/change.h"
#include "app/language/readings.h"

#include "app/model/notes.h"
#include "app/model/setters.h"

#define LIMIT_PARAM                                                                                            \
    {                                                                                                          \
        "limit", PARAM_COUNT, NULL, N_("take only this many keys, or documents"), 1, INT64_MAX                 \
    }

static const struct param_spec ADD_PARAMS[] = {
    LIMIT_PARAM,
    {"cells", PARAM_PATH, NULL, N_("what `dump format=raw` wrote, from an object with the same parameters")},
    {NULL},
};

static const struct param_spec REMOVE_PARAMS[] = {
    LIMIT_PARAM,
    {"force", PARAM_FLAG, "no", N_("remove from a filter even though other keys may be lost")},
    {NULL},
};

static uint64_t cells_changed(const struct operation_trace *trace)
{
    uint64_t changed = 0;

    for (guint i = 0; i < trace->steps->len; i++) {
        const struct step *step = &g_array_index(trace->steps, struct step, i);

        changed += step->before != step->after;
    }
    return changed;
}

static const char *newest_document(const struct object *object)
{
    return corpus_at(object_corpus(object), corpus_count(object_corpus(object)) - 1)->name;
}

static void summarise_documents(struct call *call, const struct operation *operation)
{
    const struct object *object = call->object;
    struct shown what = value_show_quantity(operation->count, object_noun(object));

    if (operation->verb == VERB_ADD && operation->count == 1) {
        what = value_show(value_text(newest_document(object)));
        report_field(call->report, "document", value_text(newest_document(object)));
    }
    report_summary(call->report, ROLE_TEXT,
                   operation->verb == VERB_ADD ? _("Added %s; %s holds %s.") : _("Removed %s; %s holds %s."),
                   what.text, SHOW_TEXT(object_name(object)),
                   COUNTED_AS(object_n(object), object_noun(object)));
}

static void summarise_keys(struct call *call, const struct operation *operation, uint64_t n_before)
{
    const struct object *object = call->object;
    bool is_add = operation->verb == VERB_ADD;
    uint64_t n = object_n(object), duplicates = is_add ? operation->count - (n - n_before) : 0;
    struct shown keys = value_show_quantity(operation->count, object_noun(object));

    if (object_truth(object)->lacks_loaded_keys) {
        if (is_add)
            report_field(call->report, "duplicates", value_none());
        report_summary(call->report, ROLE_TEXT,
                       is_add ? _("Added %s; %s holds about %s.") : _("Removed %s; %s holds about %s."),
                       keys.text, SHOW_TEXT(object_name(object)), COUNTED_AS(n, object_noun(object)));
        return;
    }
    if (is_add)
        report_field(call->report, "duplicates", value_count(duplicates));
    if (!is_add && (object_is_exact(object) || object_kind(object)->model.query.is_certain) &&
        operation->count > n_before - n)
        keys = shown_format(_("%s of the %s"), SHOW_COUNT(n_before - n), keys.text);
    if (duplicates > 0)
        keys = shown_format(_("%s (%s)"), keys.text, COUNTED(duplicates, "%s duplicate", "%s duplicates"));
    if (object_can(object, CAN_BUILD))
        report_summary(call->report, ROLE_TEXT, _("Added %s. %s is static, so it was rebuilt from all %s."),
                       keys.text, SHOW_TEXT(object_name(object)), COUNTED_AS(n, object_noun(object)));
    else if (operation_trace_is_whole(object_trace(object)) && object_can(object, HAS_FALSE_POSITIVES) &&
             operation->count > 0)
        report_summary(call->report, ROLE_TEXT,
                       is_add ? _("Added %s, which changed %s; %s holds %s.")
                              : _("Removed %s, which changed %s; %s holds %s."),
                       keys.text, COUNTED(cells_changed(object_trace(object)), "%s cell", "%s cells"),
                       SHOW_TEXT(object_name(object)), COUNTED_AS(n, object_noun(object)));
    else
        report_summary(call->report, ROLE_TEXT,
                       is_add ? _("Added %s; %s holds %s.") : _("Removed %s; %s holds %s."), keys.text,
                       SHOW_TEXT(object_name(object)), COUNTED_AS(n, object_noun(object)));
}

static void summarise_cells(struct call *call, const struct operation *operation)
{
    const struct object *object = call->object;

    report_summary(call->report, ROLE_TEXT,
                   object_is_exact(object) ? _("Loaded the cells in %s; %s holds %s.")
                                           : _("Loaded the cells in %s; %s holds about %s."),
                   SHOW_TEXT(input_name(operation->source->inputs->pdata[0])), SHOW_TEXT(object_name(object)),
                   COUNTED_AS(object_n(object), object_noun(object)));
    if (!object_is_exact(object))
        report_note(call->report,
                    _("The file does not say how its keys were hashed. The answers are right only if "
                      "every parameter is the same as when it was dumped."));
}

/* A name that was chosen for a document is kept in the recipe, so that a replay gives the same name wherever
 * the file is then, and whichever other documents there are. */
static void keep_chosen_name(const struct object *object, struct operation *operation)
{
    bool made_one_document = operation->verb == VERB_ADD && operation->source->type <= SOURCE_GENERATED;

    if (made_one_document && operation->name == NULL)
        operation->name = g_strdup(newest_document(object));
}

bool call_change(struct call *call, struct operation *operation)
{
    struct object *object = call->object;
    uint64_t n_before = object_n(object);

    if (!workspace_change(call->workspace, object, operation, call->line, call->task,
                          call_is_restoring(call) ? NULL : call->report, call->error))
        return false;
    report_field(call->report, operation->verb == VERB_ADD ? "added" : "removed",
                 value_count(operation->count));
    report_field(call->report, "n", value_count(object_n(object)));
    if (object_can(object, HAS_SIMILARITY)) {
        keep_chosen_name(object, operation);
        summarise_documents(call, operation);
    } else if (operation->source->type == SOURCE_CELLS) {
        summarise_cells(call, operation);
    } else {
        summarise_keys(call, operation, n_before);
    }
    call->action = report_format(call->report, operation->verb == VERB_ADD ? _("Added %s") : _("Removed %s"),
                                 COUNTED_AS(operation->count, object_noun(object)));
    call->result = report_format(call->report, _("%s holds %s"), SHOW_TEXT(object_name(object)),
                                 COUNTED_AS(object_n(object), object_noun(object)));
    if (object_can(object, CAN_BUILD)) {
        enum { SMALL_BUILD = 100 };

        report_field(call->report, "rebuilt", value_flag(true));
        if (n_before > 0)
            report_note(call->report, _("Every add rebuilds it, so give it all its keys at once if you can."));
        if (object_trace(object)->steps->len == 0 && object_n(object) <= SMALL_BUILD)
            report_note(call->report, _("A build of this many keys has no steps to play; a dozen keys have."));
    }
    object_note_state(object, call->report);
    pane_follow_steps(call->pane);
    call_show(call, object);
    return true;
}

static bool change(struct call *call, struct operation *operation)
{
    operation->is_partial = params_has(call->params, "limit");
    if (operation->is_partial)
        operation->count = params_whole(call->params, "limit");
    return call_change(call, operation);
}

/* A file's name, or a list with commas, is a key like any other. It is seldom what the user meant. */
static void note_likely_slip(struct call *call)
{
    if (call->words->len != 1 || call_word(call, 0).quoted)
        return;

    const char *word = call_word(call, 0).text;

    if (object_domain(call->object).type != KEYS_TEXT)
        note_number_readings(&(struct param_spec){_("a key"), PARAM_COUNT}, word, call->report);
    else if (strchr(word, '.') != NULL && g_file_test(word, G_FILE_TEST_IS_REGULAR))
        report_note(call->report,
                    _("That added the name %s. For what the file holds, `undo`, and write file= before it."),
                    SHOW_TEXT(word));
    else if (!object_can(call->object, HAS_SIMILARITY) &&
             (strchr(word, ',') != NULL || strstr(word, "，") != NULL || strstr(word, "、") != NULL))
        report_note(call->report, _("%s is one key. To add several, put spaces between them."),
                    SHOW_TEXT(word));
}

static bool check_loading(struct call *call)
{
    struct place place = params_place(call->params, "cells");

    if (!object_can(call->object, CAN_LOAD))
        return FAIL(call->error, place, ERROR_UNSUPPORTED,
                    _("%s is more than its cells, so it cannot be loaded from them.\nUse `save` to keep it, "
                      "and `run` to open it again."),
                    A_KIND(call));
    if (!object_can(call->object, CAN_COMBINE) && object_n(call->object) > 0)
        return FAIL(call->error, place, ERROR_REFUSED,
                    _("%s takes cells only while it is empty.\nLoad them into a new one."), A_KIND(call));
    return params_exclude(call->params, "cells", "limit", _("A file of cells is loaded whole."), call->error);
}

static bool run_add(struct call *call)
{
    const char *name = params_text(call->params, "as");

    if (params_has(call->params, "cells") && !check_loading(call))
        return false;

    for (const struct param_spec *spec = DOCUMENT_SOURCE_PARAMS; spec->name != NULL; spec++)
        if (params_has(call->params, spec->name) && !object_can(call->object, HAS_SIMILARITY))
            return FAIL(call->error, params_place(call->params, spec->name), ERROR_UNSUPPORTED,
                        _("%s= is for documents, and %s holds keys.\nUse file= for keys, or `new minhash` for "
                          "documents."),
                        spec->name, _(object_kind(call->object)->help.title));
    if (name != NULL && name[0] == '\0')
        return FAIL(call->error, params_place(call->params, "as"), ERROR_MISSING,
                    _("as= has no value.\nGive the document a name: as=A."));

    struct source *source = call_source(call);

    if (source == NULL)
        return false;

    g_autoptr(Operation) operation = operation_new(object_recipe(call->object).last, VERB_ADD, source);

    operation->name = g_strdup(name);
    if (source->type == SOURCE_CELLS)
        operation->params = params_copy(object_params(call->object));
    if (!call_is_restoring(call))
        note_likely_slip(call);
    return change(call, operation);
}

/* Names a key that would be lost, if the first word has one. */
static bool refuse_to_clear_bits(struct call *call, const struct source *source)
{
    const struct object *object = call->object;
    g_autoptr(KeyStream) stream = call_open_keys(call, source, _("Reading"));
    struct keys keys = {0};
    struct step steps[PROBES_MAX];
    struct trace trace = {steps, 0, PROBES_MAX};

    if (stream == NULL || key_stream_next(stream, 1, &keys, call->error) == READ_FAILED)
        return false;
    if (keys.count > 0)
        object_locate(object, keys.texts[0], &trace);

    g_autoptr(GArray) all = setters_find(object, steps, trace.count, NULL, NULL, NULL);
    const char *hint =
        _("Add force=yes to clear the bits anyway and see who is lost; `new counting` can remove.");

    for (guint i = 0; i < all->len; i++) {
        const struct setters *setters = &g_array_index(all, struct setters, i);

        for (size_t j = 0; j < MIN(setters->count, NAMED_SETTERS); j++)
            if (!key_equals(setters->keys[j], keys.texts[0]))
                return REFUSE(call, _("%s cannot remove: bit %s also belongs to %s, which would be lost.\n%s"),
                              A_KIND(call), SHOW_INDEX(setters->cell), SHOW_KEY(setters->keys[j]), hint);
    }
    return REFUSE(call, _("%s cannot remove: it keeps no keys, so it cannot know who else needs a bit.\n%s"),
                  A_KIND(call), hint);
}

static void note_lost_keys(struct report *report, uint64_t total, const char *names, bool names_all)
{
    if (!names_all)
        report_note(report,
                    _("%s lost: %s and others. The filter now says \"no\" to them, wrongly. `undo` restores "
                      "the filter."),
                    COUNTED(total, "%s key", "%s keys"), names);
    else
        report_note(
            report,
            PLURAL("%s key lost: %s. The filter now says \"no\" to it, wrongly. `undo` restores the filter.",
                   "%s keys lost: %s. The filter now says \"no\" to them, wrongly. `undo` restores the filter.",
                   total),
            SHOW_COUNT(total), names);
}

/* Lists the members to which the filter now says no. */
static void name_lost_keys(struct call *call)
{
    enum { MOST_NAMED = 12 };
    const struct object *object = call->object;
    GArray *lost = report_array(call->report, sizeof(struct value));
    g_autoptr(GString) names = g_string_new(NULL);
    struct key keys[STREAM_BATCH];
    size_t numbers[STREAM_BATCH], next = 0;
    bool answers[STREAM_BATCH];
    uint64_t total = 0;

    for (size_t count = 0;
         !should_stop() && (count = truth_members(object_truth(object), &next, keys, numbers)) > 0;) {
        object_ask(object, (struct keys){keys, NULL, count}, answers, NULL);
        for (size_t i = 0; i < count; i++) {
            struct value key = value_key(keys[i]);

            if (!answers[i] && ++total <= REPORT_MAX_LIST)
                g_array_append_val(lost, key);
            if (!answers[i] && total <= MOST_NAMED)
                g_string_append_printf(names, "%s%s", total > 1 ? ", " : "", SHOW_KEY(keys[i]));
        }
    }
    report_field(call->report, "lost", value_list((struct value *)(void *)lost->data, lost->len));
    report_field(call->report, "truncated", value_flag(total > REPORT_MAX_LIST));
    if (total > 0)
        note_lost_keys(call->report, total, names->str, total <= MOST_NAMED);
    else if (truth_is_stored(object_truth(object)))
        report_note(call->report, _("No other key was lost, this time."));
    if (object_truth(object)->lacks_loaded_keys)
        report_note(call->report,
                    _("Keys behind the cells that came from a file may be lost without being listed."));
    else if (!truth_is_stored(object_truth(object)))
        report_note(call->report,
                    _("Only the first %s keys are stored, so other keys may be lost without being listed."),
                    SHOW_COUNT(TRUTH_KEYS));
}

static bool run_remove(struct call *call)
{
    const struct kind *kind = object_kind(call->object);
    bool force = params_whole(call->params, "force");

    if (!kind_can(kind, CAN_REMOVE) && !kind_can(kind, HAS_SIMILARITY))
        return FAIL(call->error, call->verb_place, ERROR_UNSUPPORTED, "%s", _(kind->help.why_no_removal));

    g_autoptr(Source) source = call_source(call);

    if (source == NULL)
        return false;
    if (kind_can(kind, HAS_SIMILARITY) && source->type != SOURCE_WORDS)
        return FAIL(call->error, source->place, ERROR_REFUSED, "%s", _(kind->help.why_no_removal));
    if (kind_can(kind, CAN_REMOVE) && kind->model.remove.rule == REMOVES_BY_FORCE && !force)
        return refuse_to_clear_bits(call, source);

    g_autoptr(Operation) operation =
        operation_new(object_recipe(call->object).last, VERB_REMOVE, g_steal_pointer(&source));

    operation->force = force;
    if (!change(call, operation))
        return false;
    if (force && object_can(call->object, HAS_FALSE_POSITIVES) && !call_is_restoring(call))
        name_lost_keys(call);
    return true;
}

const struct command ADD_COMMAND = {
    .name = "add",
    .motion = MOTION_OPERATION,
    .usage = N_("add KEYS"),
    .summary = N_("add keys, or a document, and show each step"),
    .details = N_("KEYS are typed words, file=, range= or random=: see `help keys`. In a minhash they make one "
                  "document; dir= and "
                  "lines= make many. `set 5` means `add 5`."),
    .example = "new bloom m=256\nadd apple pear 北京\nadd range=1..20 prefix=user",
    .target = ONE_OBJECT,
    .most_words = ANY_NUMBER,
    .words = WORDS_KEYS,
    .params = {ADD_PARAMS, DOCUMENT_SOURCE_PARAMS, KEY_SOURCE_PARAMS},
    .works_side_by_side = true,
    .run = run_add,
};

const struct command REMOVE_COMMAND = {
    .name = "remove",
    .motion = MOTION_OPERATION,
    .usage = N_("remove KEYS"),
    .summary = N_("take keys or documents out, where that can be done"),
    .details =
        N_("A Bloom filter refuses and says why. With force=yes it clears the bits and names the keys that "
           "were lost. "
           "`reset 5` means `remove 5`."),
    .example = "new bitmap m=32\nadd 3 5 8\nremove 5",
    .target = ONE_OBJECT,
    .most_words = ANY_NUMBER,
    .words = WORDS_KEYS,
    .params = {REMOVE_PARAMS, KEY_SOURCE_PARAMS},
    .names_documents = true,
    .works_side_by_side = true,
    .run = run_remove,
};
