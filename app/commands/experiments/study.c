/* What a sweep measures at each point: a filter's false positives, a metric, or two documents' similarity. */
#include "app/commands/experiments/study.h"
#include "app/model/notes.h"

#include <math.h>

enum { CANDIDATE_TRIALS = 200 };

static bool takes_no_metric(struct call *call)
{
    if (params_has(call->params, "of"))
        return REFUSE(call, _("%s has only one figure to sweep.\nLeave of= out."), A_KIND(call));
    return true;
}

static void name_quantity(struct sweep *sweep, const char *english)
{
    sweep->quantity_id = english;
    sweep->quantity = _(english);
}

static bool prepare_filter(struct study *study)
{
    name_quantity(&study->sweep, N_("false-positive rate"));
    study->sweep.type = VALUE_RATE;
    study->sweep.has_best = study->sweep.y.choices == NULL &&
                            (g_str_equal(study->sweep.x.name, "k") || g_strcmp0(study->sweep.y.name, "k") == 0);
    if (!takes_no_metric(study->call))
        return false;
    study->probes = experiment_probes(study->call);
    return study->probes != NULL;
}

static bool sample_filter(const struct study *study, struct specimen specimen, struct sample *sample)
{
    struct tally tally = {0};
    bool ok = rates_measure(specimen.subject, specimen.truth, study->probes, specimen.worker.task,
                            specimen.report, &tally, specimen.worker.error);

    *sample = (struct sample){tally_rate(tally), tally.independent};
    if (ok && specimen.report != NULL)
        experiment_note_repeats(specimen.report, tally);
    return ok;
}

static void predict_filter(const struct study *study, struct recipe recipe, double n, struct sweep_point *point)
{
    point->theory = recipe_theory(recipe, n);
    if (isnan(point->theory))
        note_no_theory(study->call->report);
}

static bool prepare_metric(struct study *study)
{
    study->metric = experiment_metric(study->call);
    if (study->metric == NULL)
        return false;
    name_quantity(&study->sweep, study->metric->quantity);
    study->sweep.type = study->metric->is_rate ? VALUE_RATE : VALUE_REAL;
    return true;
}

static bool sample_metric(const struct study *study, struct specimen specimen, struct sample *sample)
{
    sample->value = object_measure(specimen.subject, study->metric, specimen.truth);
    if (work_was_stopped())
        return fail_as_interrupted(specimen.worker.error);
    return true;
}

static void predict_metric(const struct study *study, struct recipe recipe, double n, struct sweep_point *point)
{
    point->theory = study->metric->theory(recipe.params, n);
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
    if (!takes_no_metric(call) || !call_pair(call, &study->pair))
        return false;
    if (!corpus_exact(object_corpus(call->object), study->pair, &study->similarity, call->error))
        return false;
    if (isnan(study->similarity))
        return FAIL(call->error, call->verb_place, ERROR_REFUSED,
                    _("Both documents are empty, so their similarity is undefined.\nName two others."));
    note_short_texts(call->object, study->pair, call->report);

    const char *symbol = call->subject.kind->model.similarity.theory.symbol;

    if (sweeps_bands(call)) {
        name_quantity(&study->sweep, N_("chance to be a candidate"));
    } else {
        study->sweep.quantity_id = report_format(call->report, "estimate of %s", symbol);
        study->sweep.quantity = report_format(call->report, _("estimate of %s"), symbol);
    }
    study->sweep.type = sweeps_bands(call) ? VALUE_RATE : VALUE_SIMILARITY;
    if (sweeps_bands(call) && !params_has(call->params, "trials"))
        study->sweep.trials = CANDIDATE_TRIALS;
    study->sweep.setting =
        report_format(call->report, _("%s and %s: %s = %.3f"), SHOW_TEXT(study->pair.first->name),
                      SHOW_TEXT(study->pair.second->name), symbol, study->similarity);
    return true;
}

/* A cosine is not a share of anything, so its interval comes only from the spread of the trials. */
static bool prepare_angle(struct study *study)
{
    static const struct metric COSINE = {"cosine"};

    study->metric = &COSINE;
    return prepare_pair(study);
}

static const struct document *sign_again(const struct study *study, const struct document *original,
                                         const char *name, struct specimen specimen)
{
    g_autoptr(GString) buffer = g_string_new(NULL);
    struct key text;

    if (!corpus_text(object_corpus(study->call->object), original, SIZE_MAX, buffer, &text,
                     specimen.worker.error))
        return NULL;
    return corpus_add(object_corpus_to_change(specimen.subject), name, text, specimen.worker.task,
                      specimen.worker.error);
}

/* Signs the study's two documents again, in the subject. */
static bool sign_pair(const struct study *study, struct specimen specimen, struct document_pair *pair)
{
    pair->first = sign_again(study, study->pair.first, "a", specimen);
    pair->second = pair->first != NULL ? sign_again(study, study->pair.second, "b", specimen) : NULL;
    return pair->second != NULL;
}

static bool sample_pair(const struct study *study, struct specimen specimen, struct sample *sample)
{
    const struct corpus *corpus = object_corpus(specimen.subject);
    struct document_pair pair;

    if (!sign_pair(study, specimen, &pair))
        return false;
    *sample = (struct sample){corpus_estimate(corpus, pair), (double)corpus_trials(corpus)};
    return true;
}

static bool sample_candidate(const struct study *study, struct specimen specimen, struct sample *sample)
{
    struct banding banding = object_banding(specimen.subject);
    struct document_pair pair;

    if (!sign_pair(study, specimen, &pair))
        return false;
    *sample = (struct sample){
        lsh_first_shared_band(banding, pair.first->signature, pair.second->signature) < banding.bands, 1};
    return true;
}

static void predict_pair(const struct study *study, struct recipe recipe, G_GNUC_UNUSED double n,
                         struct sweep_point *point)
{
    struct interval likely =
        recipe.kind->model.similarity.theory.likely_range(recipe.params, study->similarity);

    point->theory = study->similarity;
    point->theory_low = likely.low;
    point->theory_high = likely.high;
}

/* Each trial gives 0 or 1, so the least and the most say nothing. */
static void predict_candidate(const struct study *study, struct recipe recipe, G_GNUC_UNUSED double n,
                              struct sweep_point *point)
{
    const struct similarity *similarity = &recipe.kind->model.similarity;

    point->theory = similarity->theory.candidate_chance(similarity->band(recipe.params), study->similarity);
    point->least = point->most = NAN;
}

const struct study_method *study_method_for(struct call *call)
{
    static const struct study_method FILTER = {prepare_filter, sample_filter, predict_filter},
                                     METRIC = {prepare_metric, sample_metric, predict_metric},
                                     PAIR = {prepare_pair, sample_pair, predict_pair},
                                     ANGLE = {prepare_angle, sample_pair, predict_pair},
                                     CANDIDATE = {prepare_pair, sample_candidate, predict_candidate};

    if (kind_can(call->subject.kind, HAS_DISTANCE))
        return &ANGLE;
    if (kind_can(call->subject.kind, HAS_SIMILARITY))
        return sweeps_bands(call) ? &CANDIDATE : &PAIR;
    if (experiment_uses_metrics(call))
        return &METRIC;
    return experiment_needs_filter(call) ? &FILTER : NULL;
}
