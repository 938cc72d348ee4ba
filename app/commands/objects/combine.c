/* combine: set algebra on whole objects. */
#include "app/commands/session/call.h"

#include "app/model/build.h"
#include "app/model/notes.h"
#include "views/features/combination.h"

#include <math.h>

/* A recipe holds its operands' whole recipes, so one that is combined with itself doubles each time. */
enum { MOST_COMBINATIONS = 4096, DEEPEST_NESTING = 64 };

static const struct param_spec PARAMS[] = {
    {"op", PARAM_CHOICE, "or", N_("and intersects, or unites; bitmaps also take xor and minus"),
     .choices = (const char *const[]){"and", "or", "xor", "minus", NULL}},
    {"as", PARAM_TEXT, NULL, N_("the name of the result")},
    {NULL},
};

static struct operand operand_of(const struct object *object)
{
    struct operand operand = {object_name(object), object_cells(object), object_n(object), NAN};

    if (object_can(object, CAN_ESTIMATE))
        operand.n_estimate = object_estimate(object);
    return operand;
}

/* The first object's recipe, followed by a combination with each of the others. The caller clears it. */
static struct recipe recipe_of_result(const struct call *call, enum set_operation combination)
{
    struct recipe recipe = recipe_copy(object_recipe(call->object));

    for (guint i = 1; i < call->objects->len; i++) {
        const struct object *other = call->objects->pdata[i];
        struct operation *operation = operation_combining(recipe.last, object_recipe(other).last, combination);

        operation->count = object_n(other);
        operation_unref(recipe.last);
        recipe.last = operation;
    }
    return recipe;
}

static struct object *build_result(struct call *call, enum set_operation combination)
{
    struct recipe recipe = recipe_of_result(call, combination);
    struct object *result = NULL;

    if (recipe.last->combinations > MOST_COMBINATIONS || recipe.last->nesting > DEEPEST_NESTING)
        error_set(
            call->error, call->verb_place, ERROR_LIMIT,
            _("The result would be made of over %s combinations, or of more than %d within one another.\nName "
              "the growing object first, as in `combine @total @next`, or `add` the keys to one object."),
            SHOW_COUNT(MOST_COMBINATIONS), DEEPEST_NESTING);
    else if (object_is_exact(call->object))
        result = object_build_from_exact(recipe, call->objects, combination, call->task, call->error);
    else
        result = object_build(recipe, BUILD_FULL, call->task, call->error);
    recipe_clear(&recipe);
    if (result != NULL && work_was_stopped()) {
        g_clear_pointer(&result, object_free);
        fail_as_interrupted(call->error);
    }
    return result;
}

static void present(struct call *call, const struct object *result)
{
    struct operand layers[MOST_OPERANDS + 1];
    guint count = call->objects->len;

    const struct object *objects[MOST_OPERANDS + 1];
    const struct kind_view *view = &object_kind(result)->view;

    for (guint i = 0; i <= count; i++) {
        objects[i] = i < count ? call->objects->pdata[i] : result;
        layers[i] = operand_of(objects[i]);
    }
    if (view->draw_combination != NULL)
        view->draw_combination(objects, count + 1, call->report);
    else
        view_combination(call->report, layers, count + 1, params_text(call->params, "op"));
    report_field(call->report, "name", value_text(object_name(result)));
    report_field(call->report, "n", value_count(object_n(result)));
    report_field(call->report, "n_estimate", value_real(layers[count].n_estimate));
    report_summary(call->report, ROLE_TEXT, _("Made %s, which holds %s."), SHOW_TEXT(object_name(result)),
                   COUNTED(object_n(result), "%s key", "%s keys"));
    if (object_can(result, HAS_FALSE_POSITIVES) && params_whole(call->params, "op") == SET_AND)
        report_note(
            call->report,
            _("Every shared key is found, but it is wrong more often than a filter of the shared keys alone."));
    object_note_state(result, call->report);
}

static bool check_operands(struct call *call, enum set_operation combination)
{
    const struct combining *combining = &object_kind(call->object)->model.combine;

    if (call->objects->len < 2 || call->objects->len > MOST_OPERANDS || call->words->len > 0)
        return FAIL(call->error, call->words->len > 0 ? call_word(call, 0).place : call->verb_place,
                    ERROR_USAGE, _("combine takes two to %d objects, each with an @.\nUsage: %s"),
                    MOST_OPERANDS, _(call->command->usage));
    if (!object_can(call->object, CAN_COMBINE))
        return REFUSE(call,
                      _("%s cannot be combined with another.\nAdd the keys of both to one object instead."),
                      A_KIND(call));
    if ((combining->operations & 1U << combination) == 0)
        return FAIL(call->error, params_place(call->params, "op"), ERROR_UNSUPPORTED, "%s",
                    _(object_kind(call->object)->help.why_no_other_operation));
    for (guint i = 1; i < call->objects->len; i++)
        if (!call_check_alike(call, call->objects->pdata[i], _("Only objects of one kind combine.")))
            return false;
    return true;
}

static bool unite_documents(struct call *call)
{
    struct object *object = call->object;

    if (params_whole(call->params, "op") != SET_OR || object_kind(object)->model.similarity.unite == NULL)
        return FAIL(call->error, params_place(call->params, "op"), ERROR_UNSUPPORTED, "%s",
                    _(object_kind(object)->help.why_no_other_operation));
    if (call->words->len != 2 || call->objects->len > 1 || g_strcmp0(params_text(call->params, "as"), "") == 0)
        return FAIL(call->error, call->verb_place, ERROR_USAGE,
                    _("In %s, combine unites two of its documents.\nName both, and the result: `combine A B "
                      "op=or as=C`."),
                    _(object_kind(object)->help.title));

    struct source *source = call_source(call);

    if (source == NULL)
        return false;

    g_autoptr(Operation) operation = operation_new(object_recipe(object).last, VERB_COMBINE, source);

    operation->name = g_strdup(params_text(call->params, "as"));
    if (!workspace_change(call->workspace, object, operation, call->line, call->task, call->report,
                          call->error))
        return false;

    const struct corpus *corpus = object_corpus(object);
    const struct document *united = corpus_at(corpus, corpus_count(corpus) - 1);

    pane_choose_pair(
        call->pane,
        (struct document_pair){corpus_find(corpus, call_word(call, 0).text, NOWHERE, call->error), united});
    report_field(call->report, "name", value_text(united->name));
    report_summary(call->report, ROLE_TEXT, _("Made %s: each slot is the lesser of %s's and %s's."),
                   SHOW_TEXT(united->name), SHOW_TEXT(call_word(call, 0).text),
                   SHOW_TEXT(call_word(call, 1).text));
    call_show(call, object);
    return true;
}

static bool run_combine(struct call *call)
{
    enum set_operation combination = (enum set_operation)params_whole(call->params, "op");

    if (object_can(call->object, HAS_SIMILARITY))
        return unite_documents(call);
    if (!check_operands(call, combination))
        return false;

    const char *stem = report_format(call->report, "%s_%s_%s", object_name(call->object),
                                     params_text(call->params, "op"), object_name(call->objects->pdata[1]));
    g_autofree char *name =
        call_name_new_object(call, params_text(call->params, "as"), stem, params_place(call->params, "as"));
    struct object *result = name != NULL ? build_result(call, combination) : NULL;

    if (result == NULL)
        return false;
    object_rename(result, name);
    present(call, result);
    call_add_object(call, result);
    return true;
}

const struct command COMBINE_COMMAND = {
    .name = "combine",
    .usage = N_("combine @a @b op=and|or|xor|minus as=NAME"),
    .summary = N_("unite, intersect or subtract whole objects"),
    .details =
        N_("The operands must be alike in size, seed and hash. The result is a new object that keeps them "
           "as they were. In a minhash, `combine A B as=C` gives the signature of two documents' union."),
    .example = "new bitmap a m=32\nadd 1 2 3 5 8 13\nnew bitmap b m=32\nadd 2 3 5 7 11 13\ncombine @a @b "
               "op=and as=both",
    .target = SOME_OBJECTS,
    .most_words = MOST_OPERANDS,
    .words = WORDS_FREE,
    .params = {PARAMS},
    .names_documents = true,
    .run = run_combine,
};
