#include "app/commands/experiments/experiment.h"
#include "app/language/param_values.h"
#include "app/model/build.h"

const struct param_spec PROBE_PARAMS[] = {
    {"probes", PARAM_COUNT, "100000", N_("the number of random non-members to ask about"), 1, INT64_MAX},
    {"of", PARAM_TEXT, NULL, N_("the figure to measure, where there are several; `help KIND` names them")},
    {"trials", PARAM_COUNT, "1", N_("the number of seeds to build the filter with"), 1, MOST_TRIALS},
    {NULL},
};

struct source *experiment_probes(struct call *call)
{
    if (!source_is_named(call->words, call->params))
        return non_members_source(call->object, params_whole(call->params, "probes"), 0);
    if (!params_has(call->params, "probes"))
        return call_source(call);
    error_set(
        call->error, params_place(call->params, "probes"), ERROR_CONFLICT,
        _("probes= asks for random non-members, and this command names its own keys.\nLeave out one or the "
          "other."));
    return NULL;
}

bool experiment_needs_filter(struct call *call)
{
    if (object_can(call->object, HAS_FALSE_POSITIVES))
        return true;
    if (object_is_exact(call->object))
        return REFUSE(
            call, _("%s is exact: it is never wrong, so there is no error to find.\nTry this on `new bloom`."),
            A_KIND(call));
    return REFUSE(call, _("%s has no false positives to find.\nTry this on `new bloom`."), A_KIND(call));
}

bool experiment_check_trials(const struct call *call, const struct object *subject, struct error *error)
{
    if (!object_takes_seed(subject) && params_whole(call->params, "trials") > 1)
        return FAIL(
            error, params_place(call->params, "trials"), ERROR_CONFLICT,
            _("These hash functions take no seed, so every trial would be the same.\nLeave trials= out, or "
              "use the default hashing."));
    return true;
}

struct object *experiment_variant(struct recipe recipe, unsigned trial, struct worker worker)
{
    g_autoptr(Params) params = params_copy(recipe.params);

    if (trial > 0)
        params_derive(params, spec_find(recipe.kind->model.params, "seed"),
                      params_whole(params, "seed") ^ (uint32_t)mix64(trial));
    recipe.params = params;
    return object_build(recipe, BUILD_BARE, worker.task, worker.error);
}

double experiment_trial_bytes(const struct object *object, const Params *params, double n)
{
    enum { BYTES_PER_KEY = 128 }; /* of the exact set, or of a structure that grows with its keys */
    const struct kind_model *model = &object_kind(object)->model;
    bool grows = model->bytes_now != NULL || object_can(object, CAN_BUILD);

    return model->bytes(params) + BYTES_PER_KEY * (MIN(n, TRUTH_KEYS) + (grows ? n : 0)) +
           4.0 * (double)object_truth(object)->keys.used_bytes;
}

struct trials metric_trials(const struct metric *metric, const double *values, size_t count, double n)
{
    return (struct trials){metric->type, values, count, .step = metric->is_rate ? 1 / MAX(n, 1) : 1};
}

void experiment_note_caveat(struct report *report, enum caveat caveat)
{
    if (caveat == CAVEAT_FEW_HITS)
        report_note(report,
                    _("A rate here rests on fewer than 10 hits, or misses, so its interval is rough. More "
                      "probes or trials would sharpen it."));
    else if (caveat == CAVEAT_ALL_AGREE)
        report_note(report,
                    _("Where all trials agree, they cannot show how much seeds differ, so the interval is "
                      "rough or left out. Try more trials."));
}

void experiment_note_repeats(struct report *report, struct tally tally)
{
    if (tally.distinct < tally.non_members)
        report_note(
            report,
            _("The probes repeat: they hold %s. A repeat gets the same answer, so the interval is as wide "
              "as for %s."),
            COUNTED(tally.distinct, "%s different key", "%s different keys"),
            COUNTED((uint64_t)(tally.independent + 0.5), "%s independent probe", "%s independent probes"));
}

bool experiment_uses_metrics(const struct call *call)
{
    const struct kind *kind = object_kind(call->object);

    return kind_can(kind, HAS_METRICS) &&
           (!kind_can(kind, HAS_FALSE_POSITIVES) || params_has(call->params, "of"));
}

const struct metric *experiment_metric(struct call *call)
{
    const struct metric *metrics = object_kind(call->object)->model.metrics;
    const char *names[MOST_METRICS + 1] = {NULL}, *wanted = params_text(call->params, "of");
    uint64_t index = 0;

    for (size_t i = 0; metrics[i].name != NULL; i++) {
        names[i] = metrics[i].name;
        if (metrics[i].leads && metrics[i].matters(object_params(call->object)))
            index = i;
    }
    if (object_truth(call->object)->lacks_loaded_keys) {
        error_set(
            call->error, call->verb_place, ERROR_REFUSED,
            _("The cells of %s came from a file, so there is no truth to measure them against.\nMake a new "
              "object, and add the keys themselves."),
            SHOW_TEXT(object_name(call->object)));
        return NULL;
    }
    if (source_is_named(call->words, call->params) || params_has(call->params, "probes")) {
        error_set(call->error, call->verb_place, ERROR_UNSUPPORTED,
                  _("%s is measured on the keys that it holds, and takes no probes.\nLeave the keys and "
                    "probes= out."),
                  A_KIND(call));
        return NULL;
    }
    if (wanted != NULL &&
        !choose(wanted, names, _("figure"), params_place(call->params, "of"), &index, call->error))
        return NULL;
    return &metrics[index];
}
