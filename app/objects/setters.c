#include "app/objects/setters.h"

enum { SIEVE = 4096 };

static void credit(GArray *all, uint64_t cell, struct key key, size_t ordinal)
{
    for (guint i = 0; i < all->len; i++) {
        struct setters *setters = &g_array_index(all, struct setters, i);
        size_t named = MIN(setters->count, NAMED_SETTERS);

        if (setters->cell != cell || (named > 0 && setters->ordinals[named - 1] == ordinal))
            continue;
        if (named < NAMED_SETTERS) {
            setters->keys[named] = key;
            setters->ordinals[named] = ordinal;
        }
        setters->count++;
    }
}

GArray *setters_find(const struct object *object, const struct step *steps, size_t count,
                     struct machine *machine, struct error *error)
{
    g_autoptr(GArray) all = g_array_sized_new(FALSE, TRUE, sizeof(struct setters), (guint)count);
    bool may_be_wanted[SIEVE] = {false};
    struct key keys[STREAM_BATCH];
    size_t numbers[STREAM_BATCH], next = 0;
    struct step probes[PROBES_MAX];

    g_array_set_size(all, (guint)count);
    for (size_t i = 0; i < count; i++) {
        g_array_index(all, struct setters, i).cell = steps[i].probe.cell;
        may_be_wanted[steps[i].probe.cell % SIEVE] = true;
    }
    for (size_t members = 0; (members = truth_members(&object->truth, &next, keys, numbers)) > 0;) {
        if (machine != NULL && !machine_continue(machine, "Hashing the members", (double)next,
                                                 (double)object->truth.keys.count, error))
            return NULL;
        for (size_t i = 0; i < members; i++) {
            struct trace trace = {probes, 0, PROBES_MAX};

            object->recipe.kind->locate(object->state, keys[i], &trace);
            for (size_t j = 0; j < trace.count; j++)
                if (may_be_wanted[probes[j].probe.cell % SIEVE])
                    credit(all, probes[j].probe.cell, keys[i], numbers[i] + 1);
        }
    }
    return g_steal_pointer(&all);
}
