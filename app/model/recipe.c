#include "app/model/recipe.h"

#include <math.h>

struct operation *operation_new(struct operation *previous, enum verb verb, struct source *source)
{
    struct operation *operation = g_new(struct operation, 1);

    *operation = (struct operation){.previous = operation_ref(previous), verb, source, .count = UINT64_MAX};
    g_atomic_ref_count_init(&operation->references);
    if (previous != NULL) {
        operation->combinations = previous->combinations;
        operation->nesting = previous->nesting;
        operation->has_intersection = previous->has_intersection;
    }
    return operation;
}

struct operation *operation_combining(struct operation *previous, struct operation *operand,
                                      enum set_operation combination)
{
    struct operation *operation = operation_new(previous, VERB_COMBINE, NULL);

    operation->operand = operation_ref(operand);
    operation->combination = combination;
    operation->has_intersection |= combination == SET_AND || (operand != NULL && operand->has_intersection);
    operation->combinations += 1 + (operand != NULL ? operand->combinations : 0);
    operation->nesting = MAX(operation->nesting, 1 + (operand != NULL ? operand->nesting : 0));
    return operation;
}

struct operation *operation_ref(struct operation *operation)
{
    if (operation != NULL)
        g_atomic_ref_count_inc(&operation->references);
    return operation;
}

void operation_unref(struct operation *operation)
{
    while (operation != NULL && g_atomic_ref_count_dec(&operation->references)) {
        struct operation *previous = operation->previous;

        source_free(operation->source);
        operation_unref(operation->operand);
        g_clear_pointer(&operation->params, params_unref);
        g_free(operation->name);
        g_free(operation);
        operation = previous;
    }
}

static void gather_inputs(const struct operation *operation, GPtrArray *inputs)
{
    for (; operation != NULL; operation = operation->previous) {
        if (operation->source != NULL)
            g_ptr_array_extend(inputs, operation->source->inputs, NULL, NULL);
        gather_inputs(operation->operand, inputs);
    }
}

GPtrArray *recipe_inputs(struct recipe recipe)
{
    GPtrArray *inputs = g_ptr_array_new();

    gather_inputs(recipe.last, inputs);
    return inputs;
}

bool recipe_can_be_replayed(struct recipe recipe, struct task *task, struct error *error)
{
    g_autoptr(GPtrArray) inputs = recipe_inputs(recipe);

    for (guint i = 0; i < inputs->len; i++) {
        g_autoptr(ByteStream) bytes = input_read(inputs->pdata[i], task, error);

        if (bytes == NULL)
            return false;
    }
    return true;
}

double recipe_theory(struct recipe recipe, double n)
{
    if (recipe.last != NULL && recipe.last->has_intersection)
        return NAN;
    return recipe.kind->model.false_positives.theory(recipe.params, n);
}

struct recipe recipe_copy(struct recipe recipe)
{
    if (recipe.params != NULL)
        params_ref(recipe.params);
    operation_ref(recipe.last);
    return recipe;
}

void recipe_clear(struct recipe *recipe)
{
    if (recipe->params != NULL)
        params_unref(recipe->params);
    operation_unref(recipe->last);
    *recipe = (struct recipe){0};
}

GPtrArray *recipe_operations(struct recipe recipe)
{
    GPtrArray *operations = g_ptr_array_new();
    guint count = 0;

    for (const struct operation *operation = recipe.last; operation != NULL; operation = operation->previous)
        count++;
    g_ptr_array_set_size(operations, (gint)count);
    for (struct operation *operation = recipe.last; operation != NULL; operation = operation->previous)
        operations->pdata[--count] = operation;
    return operations;
}
