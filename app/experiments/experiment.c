#include "app/experiments/experiment.h"

const struct param_spec PROBE_PARAMS[] = {
    {"probes", PARAM_COUNT, "100000", "the number of random strangers to ask about", 1, INT64_MAX},
    {"trials", PARAM_COUNT, "1", "the number of seeds to build the filter with", 1, MOST_TRIALS},
    {NULL},
};

struct source *experiment_probes(struct call *call)
{
    if (!source_is_named(call->words, call->params))
        return strangers_source(call->object, params_whole(call->params, "probes"), 0);
    if (!params_has(call->params, "probes"))
        return call_source(call);
    error_set(
        call->error, params_place(call->params, "probes"), "conflict",
        "probes= asks for random strangers, and this command names its own keys.\nLeave out one or the other.");
    return NULL;
}

bool experiment_needs_filter(struct call *call)
{
    if (call->object->recipe.kind->filtering != NULL)
        return true;
    if (object_is_exact(call->object))
        return call_refuse(
            call, "is exact: it is never wrong, so there is no error to find.\nTry this on `new bloom`.");
    return call_refuse(call, "has no false positives to find.\nTry this on `new bloom`.");
}

bool experiment_check_trials(struct call *call)
{
    const struct object *object = call->object;
    const struct hashing *hashing = object_domain(object).hashing;
    bool has_seed =
        params_find(object->recipe.params, "seed") != NULL && object_domain(object).type != KEYS_INTEGERS;

    if (hashing != NULL && hashing->scheme == PROBES_LISTED) {
        has_seed = false;
        for (unsigned i = 0; i < hashing->k; i++)
            has_seed |= hash_takes_seed(hashing->hashers[i].function);
    }
    return has_seed || params_whole(call->params, "trials") == 1 ||
           FAIL(call->error, params_place(call->params, "trials"), "conflict",
                "These hash functions take no seed, so every trial would be the same.\nLeave trials= out, or "
                "use a filter with hash=xxh3.");
}

bool experiment_trial(struct call *call, struct recipe recipe, const struct exact_set *truth, unsigned trial,
                      const struct source *probes, struct tally *tally)
{
    g_autoptr(GPtrArray) params = params_copy(recipe.params);
    struct machine *machine = &call->session->machine;

    if (trial > 0)
        params_derive(params, spec_find(recipe.kind->params, "seed"), params_whole(params, "seed") + trial);
    recipe.params = params;

    g_autoptr(Object) variant = object_build(recipe, BUILD_BARE, machine, call->error);

    return variant != NULL && rates_measure(variant, truth, probes, machine, NULL, tally, call->error);
}
