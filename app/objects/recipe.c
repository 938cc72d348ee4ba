#include "app/objects/recipe.h"

struct operation *operation_new(struct operation *previous, enum verb verb, struct source *source)
{
    struct operation *operation = g_new(struct operation, 1);

    *operation = (struct operation){1, operation_ref(previous), verb, source, .count = UINT64_MAX};
    return operation;
}

struct operation *operation_ref(struct operation *operation)
{
    if (operation != NULL)
        operation->references++;
    return operation;
}

void operation_unref(struct operation *operation)
{
    while (operation != NULL && --operation->references == 0) {
        struct operation *previous = operation->previous;

        source_free(operation->source);
        operation_unref(operation->operand);
        g_free(operation->name);
        g_free(operation);
        operation = previous;
    }
}

struct recipe recipe_copy(struct recipe recipe)
{
    if (recipe.params != NULL)
        g_ptr_array_ref(recipe.params);
    operation_ref(recipe.last);
    return recipe;
}

void recipe_clear(struct recipe *recipe)
{
    if (recipe->params != NULL)
        g_ptr_array_unref(recipe->params);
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
