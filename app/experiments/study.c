/* What a sweep measures at each point: a filter's false positives, a gauge, or two documents' similarity. */
#include "app/experiments/study.h"

#include "app/objects/corpus.h"
#include "app/similarity/tuning.h"
#include "core/lsh_theory.h"
#include "core/statistics.h"

#include <math.h>

enum { CANDIDATE_TRIALS = 200 };

static bool takes_no_gauge(struct call *call)
{
    return !params_has(call->params, "of") ||
           call_refuse(call, "has only one figure to sweep.\nLeave of= out.");
}

static bool prepare_filter(struct study *study)
{
    study->sweep.quantity = "false-positive rate";
    study->sweep.type = VALUE_RATE;
    study->sweep.has_best = g_str_equal(study->sweep.x.name, "k") || g_strcmp0(study->sweep.y.name, "k") == 0;
    return takes_no_gauge(study->call) && (study->probes = experiment_probes(study->call)) != NULL;
}

static bool sample_filter(struct study *study, struct object *subject, const struct exact_set *truth,
                          struct sample *sample)
{
    struct tally tally = {0};
    bool ok = rates_measure(subject, truth, study->probes, &study->call->session->machine, study->call->report,
                            &tally, study->call->error);

    *sample = (struct sample){tally_rate(tally), tally.false_positives, tally.strangers};
    return ok;
}

static void conclude_filter(const struct study *study, const Params *params, double n, double *values,
                            struct sample total, struct sweep_point *point)
{
    struct interval interval = wilson_interval(total.hits, total.tries);

    (void)values;
    point->low = interval.low;
    point->high = interval.high;
    point->theory = study->call->kind->filtering->theory(params, n);
}

static bool prepare_gauge(struct study *study)
{
    if ((study->gauge = experiment_gauge(study->call)) == NULL)
        return false;
    study->sweep.quantity = study->gauge->quantity;
    study->sweep.type = study->gauge->is_rate ? VALUE_RATE : VALUE_REAL;
    return true;
}

static bool sample_gauge(struct study *study, struct object *subject, const struct exact_set *truth,
                         struct sample *sample)
{
    sample->value = study->gauge->measure(subject->state, truth);
    return true;
}

static void conclude_gauge(const struct study *study, const Params *params, double n, double *values,
                           struct sample total, struct sweep_point *point)
{
    struct interval interval = mean_interval(values, study->sweep.trials);

    (void)total;
    if (study->gauge->is_spread) {
        for (unsigned i = 0; i < study->sweep.trials; i++)
            values[i] *= values[i];
        interval = mean_interval(values, study->sweep.trials);
        point->measured = sqrt(study->sweep.trials > 1 ? (interval.low + interval.high) / 2 : values[0]);
        interval = (struct interval){interval.low < 0 ? 0 : sqrt(interval.low), sqrt(interval.high)};
    }
    point->low = interval.low;
    point->high = interval.high;
    point->theory = study->gauge->theory(params, n);
}

static bool sweeps_bands(const struct call *call)
{
    for (guint i = 0; i < call->ranges->len; i++)
        if (g_strv_contains((const char *[]){"bands", "rows", NULL},
                            g_array_index(call->ranges, struct token, i).name))
            return true;
    return false;
}

static bool prepare_pair(struct study *study)
{
    struct call *call = study->call;
    struct comparison comparison = {0};

    if (!takes_no_gauge(call) || !call_pair(call, study->pair))
        return false;

    bool ok =
        corpus_compare(call->object->state, study->pair[0], study->pair[1], SIZE_MAX, &comparison, call->error);

    study->similarity = comparison_exact(&comparison);
    comparison_destroy(&comparison);
    study->sweep.quantity = sweeps_bands(call) ? "chance to be a candidate" : "estimate of J";
    study->sweep.type = sweeps_bands(call) ? VALUE_RATE : VALUE_SIMILARITY;
    if (sweeps_bands(call) && !params_has(call->params, "trials"))
        study->sweep.trials = CANDIDATE_TRIALS;
    study->sweep.setting = report_format(call->report, "%s and %s: J = %.3f", SHOW_TEXT(study->pair[0]->name),
                                         SHOW_TEXT(study->pair[1]->name), study->similarity);
    return ok && (isfinite(study->similarity) ||
                  FAIL(call->error, call->verb_place, "refused",
                       "Both documents are empty, so their similarity is undefined.\nName two others."));
}

static bool sample_pair(struct study *study, struct object *subject, const struct exact_set *truth,
                        struct sample *sample)
{
    struct corpus *corpus = subject->state;
    const struct document *a = corpus_add(corpus, "a", study->pair[0]->text, study->call->error);
    const struct document *b =
        a != NULL ? corpus_add(corpus, "b", study->pair[1]->text, study->call->error) : NULL;

    (void)truth;
    if (b == NULL)
        return false;

    struct banding banding = banding_of(subject->recipe.params);

    if (study->sweep.type == VALUE_RATE)
        *sample = (struct sample){
            .hits = lsh_first_shared_band(banding, a->signature, b->signature) < banding.bands, .tries = 1};
    else
        *sample = (struct sample){.hits = minhash_compare(&corpus->minhash, a->signature, b->signature),
                                  .tries = corpus->minhash.k};
    sample->value = (double)sample->hits / (double)sample->tries;
    return true;
}

static void conclude_pair(const struct study *study, const Params *params, double n, double *values,
                          struct sample total, struct sweep_point *point)
{
    unsigned trials = study->sweep.trials;
    struct interval likely = sampling_band(study->similarity, params_real(params, "k"));
    struct interval seen =
        trials > 1 ? (struct interval){quantile(values, trials, 0.025), quantile(values, trials, 0.975)}
                   : wilson_interval(total.hits, total.tries);

    (void)n;
    point->low = seen.low;
    point->high = seen.high;
    point->theory = study->similarity;
    point->theory_low = likely.low;
    point->theory_high = likely.high;
}

static void conclude_candidate(const struct study *study, const Params *params, double n, double *values,
                               struct sample total, struct sweep_point *point)
{
    struct interval interval = wilson_interval(total.hits, total.tries);

    (void)n, (void)values;
    *point = (struct sweep_point){point->measured,
                                  interval.low,
                                  interval.high,
                                  NAN,
                                  NAN,
                                  lsh_candidate_chance(banding_of(params), study->similarity),
                                  NAN,
                                  NAN};
}

const struct study_method *study_method_for(struct call *call)
{
    static const struct study_method FILTER = {prepare_filter, sample_filter, conclude_filter},
                                     GAUGE = {prepare_gauge, sample_gauge, conclude_gauge},
                                     PAIR = {prepare_pair, sample_pair, conclude_pair},
                                     CANDIDATE = {prepare_pair, sample_pair, conclude_candidate};

    if (call->kind->holds_documents)
        return sweeps_bands(call) ? &CANDIDATE : &PAIR;
    if (experiment_uses_gauges(call))
        return &GAUGE;
    return experiment_needs_filter(call) ? &FILTER : NULL;
}
