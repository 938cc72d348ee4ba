/* sweep: one or two parameters over a range, measured at each point beside the theory. */
#include "app/commands/experiments/population.h"
#include "app/commands/experiments/sweep_axes.h"

#include <math.h>

static const struct param_spec PARAMS[] = {
    {"step", PARAM_TEXT, NULL,
     N_("32 adds 32 each time and x2 doubles; with two ranges, one for each: step=x2,1")},
    {"by", PARAM_TEXT, NULL,
     N_("the parameter whose choices are compared; hash=a,b needs by=hash when there is also a range")},
    {NULL},
};

/* Without n=, a structure of keys is built from the object's own operations. */
static struct recipe recipe_at(const struct call *call, const struct sweep_setup *setup, Params *params)
{
    bool replays = setup->n.count == 0 && !kind_can(call->subject.kind, HAS_SIMILARITY);

    return (struct recipe){call->subject.kind, params, replays ? object_recipe(call->object).last : NULL};
}

/* The points that differ only in n. In each trial, one structure is sampled at each n as it fills. */
struct line {
    size_t first_point;
    Params *params;
    struct sample *samples; /* all the trials at the first n, then those at the next */
};

struct lines {
    const struct study *study;
    const struct sweep_setup *setup;
    GArray *all; /* of struct line */
};

static bool run_trial(void *context, size_t item, struct worker worker)
{
    const struct lines *lines = context;
    const struct study *study = lines->study;
    const struct sweep_setup *setup = lines->setup;
    const struct call *call = study->call;
    struct line line = g_array_index(lines->all, struct line, item / study->sweep.trials);
    unsigned trial = (unsigned)(item % study->sweep.trials);
    g_autoptr(Object) subject = experiment_variant(recipe_at(call, setup, line.params), trial, worker);
    struct specimen specimen = {subject, object_truth(call->object), item == 0 ? call->report : NULL, worker};
    bool ok = true;
    struct population population;

    if (subject == NULL || !experiment_check_trials(call, subject, worker.error))
        return false;
    if (setup->n.count == 0)
        return study->method->sample(study, specimen, &line.samples[trial]);
    if (object_n(call->object) > 0 && object_domain(subject).type != object_domain(call->object).type)
        return FAIL(worker.error, call->verb_place, ERROR_CONFLICT,
                    _("That changes what kind of keys it takes.\nUse `set` for it first."));
    population_init(&population, subject, object_truth(call->object));
    specimen.truth = &population.truth;
    for (size_t i = 0; i < setup->n.count && ok; i++, specimen.report = NULL)
        ok = population_grow(&population, (uint64_t)setup->n.values[i], worker.task, worker.error) &&
             study->method->sample(study, specimen, &line.samples[i * study->sweep.trials + trial]);
    population_destroy(&population);
    return ok;
}

static struct sweep_point conclude(const struct study *study, struct recipe recipe, double n,
                                   const struct sample *samples)
{
    struct sweep_point point = {.theory_low = NAN, .theory_high = NAN, .least = NAN, .most = NAN};
    double values[MOST_TRIALS] = {0};
    struct trials trials = {METRIC_SHARE, values, study->sweep.trials};

    if (study->metric != NULL)
        trials = metric_trials(study->metric, values, study->sweep.trials, n);
    for (size_t i = 0; i < trials.count; i++) {
        values[i] = samples[i].value;
        trials.tries += samples[i].tries;
        point.least = fmin(point.least, values[i]);
        point.most = fmax(point.most, values[i]);
    }

    struct estimate estimate = estimate_mean(trials);

    point.measured = estimate.mean;
    point.low = estimate.interval.low;
    point.high = estimate.interval.high;
    experiment_note_caveat(study->call->report, estimate.caveat);
    study->method->predict(study, recipe, n, &point);
    return point;
}

static void line_clear(void *element)
{
    struct line *line = element;

    params_unref(line->params);
    g_free(line->samples);
}

static double load_at(const struct call *call, const struct sweep_setup *setup, size_t index)
{
    return setup->n.count > 0 ? setup->n.values[index] : (double)object_n(call->object);
}

/* The most memory that shingling the pair takes, or 0 for a sweep of keys. */
static double bytes_for_pair(const struct study *study)
{
    if (study->pair.first == NULL)
        return 0;
    return SHINGLING_BYTES_PER_BYTE *
           ((double)study->pair.first->text.length + (double)study->pair.second->text.length);
}

static bool measure_points(struct study *study, const struct sweep_setup *setup)
{
    struct call *call = study->call;
    struct sweep *sweep = &study->sweep;
    size_t loads = MAX(setup->n.count, 1);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(struct line));
    double bytes = 0;

    g_array_set_clear_func(all, line_clear);
    for (size_t point = 0; point < sweep->x.count * sweep->y.count; point++) {
        if (setup->n_stride > 0 && point / setup->n_stride % setup->n.count > 0)
            continue;

        Params *params = sweep_params_at(study, setup, point);

        if (params == NULL)
            return false;
        g_array_append_vals(all, &(struct line){point, params, g_new0(struct sample, loads * sweep->trials)},
                            1);
        bytes = MAX(bytes, experiment_trial_bytes(call->object, params, load_at(call, setup, loads - 1)));
    }
    if (!workers_run((struct shared_work){run_trial, &(struct lines){study, setup, all},
                                          (size_t)all->len * sweep->trials, _("Sweeping"), 0, 1,
                                          bytes + bytes_for_pair(study)},
                     call->task, call->error))
        return false;
    for (guint index = 0; index < all->len; index++) {
        struct line line = g_array_index(all, struct line, index);

        if (!task_continue(call->task, _("Working out the theory"), index, all->len, call->error))
            return false;
        for (size_t i = 0; i < loads; i++)
            sweep->points[line.first_point + i * setup->n_stride] =
                conclude(study, recipe_at(call, setup, line.params), load_at(call, setup, i),
                         line.samples + i * sweep->trials);
    }
    return true;
}

/* Lists the knobs that do not change during the sweep, and n. */
static const char *describe_setting(const struct study *study, const struct sweep_setup *setup)
{
    struct call *call = study->call;
    g_autoptr(Params) first = sweep_params_at(study, setup, 0),
                      last = sweep_params_at(study, setup, study->sweep.x.count * study->sweep.y.count - 1);
    g_autoptr(GString) text = g_string_new(NULL);

    for (const char *const *knob = call->subject.kind->view.knobs;
         *knob != NULL && first != NULL && last != NULL; knob++)
        if (!g_str_equal(*knob, "seed") && params_find(first, *knob) != NULL &&
            params_whole(first, *knob) == params_whole(last, *knob))
            g_string_append_printf(text, "%s%s = %s", text->len > 0 ? ", " : "", *knob,
                                   SHOW_COUNT(params_whole(first, *knob)));
    if (setup->n_stride == 0)
        g_string_append_printf(
            text, "%sn = %s", text->len > 0 ? ", " : "",
            COUNTED(setup->n.count > 0 ? (uint64_t)setup->n.values[0] : object_n(call->object), "%s key",
                    "%s keys"));
    return report_format(call->report, "%s", text->str);
}

/* Gives what each choice measured, at the end of the range if there is one. */
static void summarise_choices(struct report *report, const struct sweep *sweep)
{
    bool has_range = sweep->y.choices != NULL;
    struct sweep_axis named = has_range ? sweep->y : sweep->x;
    size_t stride = has_range ? sweep->x.count : 1;
    const char **items = report_allocate(report, named.count, sizeof *items);

    for (size_t i = 0; i < named.count; i++)
        items[i] =
            report_format(report, _("%s with %s"),
                          SHOW_AS(sweep->type, sweep->points[(i + 1) * stride - 1].measured), named.choices[i]);
    if (has_range)
        report_summary(report, ROLE_TEXT, _("Measured %s at %s = %s: %s."), sweep->quantity, sweep->x.name,
                       SHOW_AS(sweep->x.type, sweep->x.values[stride - 1]),
                       report_list(report, items, named.count));
    else
        report_summary(report, ROLE_TEXT, _("Measured %s: %s."), sweep->quantity,
                       report_list(report, items, named.count));
}

static void summarise(const struct study *study, const struct sweep_setup *setup)
{
    const struct sweep *sweep = &study->sweep;
    struct report *report = study->call->report;
    size_t count = sweep->x.count * sweep->y.count, best = 0;
    uint64_t own = object_n(study->call->object);

    for (size_t i = 0; i < count; i++)
        best = sweep->points[i].theory < sweep->points[best].theory ? i : best;
    if (sweep->x.choices != NULL || sweep->y.choices != NULL)
        summarise_choices(report, sweep);
    else if (sweep->has_best && sweep->y.name == NULL)
        report_summary(report, ROLE_TEXT, _("Of these, k = %s is best: %s in theory, %s measured."),
                       SHOW_REAL(sweep->x.values[best]), SHOW_RATE(sweep->points[best].theory),
                       SHOW_RATE(sweep->points[best].measured));
    else
        report_summary(report, ROLE_TEXT, _("Measured %s: from %s at the first to %s at the last."),
                       COUNTED(count, "%s point", "%s points"), SHOW_AS(sweep->type, sweep->points[0].measured),
                       SHOW_AS(sweep->type, sweep->points[count - 1].measured));
    if (setup->n.count > 0 && study->probes != NULL && isnan(object_theory(study->call->object)))
        report_note(report,
                    _("With n=, each point is a fresh filter of that many keys, and not this intersection."));
    if (setup->n.count > 0 && object_is_exact(study->call->object))
        report_note(report, _("With n=, the keys are random, and not its own."));
    else if (setup->n.count > 0 && setup->n.values[setup->n.count - 1] > (double)own)
        report_note(report,
                    own > 0 ? _("Beyond the %s that it holds, the keys are random.")
                            : _("It holds %s, so the keys are random."),
                    COUNTED(own, "%s key", "%s keys"));
}

static bool run_study(struct study *study, struct sweep_setup *setup)
{
    struct call *call = study->call;
    struct sweep *sweep = &study->sweep;

    if (!sweep_read_axes(call, sweep, setup) || !study->method->prepare(study))
        return false;

    sweep->points = report_allocate(call->report, sweep->x.count * sweep->y.count, sizeof *sweep->points);
    if (!measure_points(study, setup))
        return false;
    if (sweep->setting == NULL)
        sweep->setting = describe_setting(study, setup);
    sweep->has_best &= !isnan(sweep->points[0].theory);
    view_sweep(call->report, sweep);
    summarise(study, setup);
    return true;
}

static bool run_sweep(struct call *call)
{
    double unnamed = NAN;
    struct study study = {
        call,
        {.y = {.values = &unnamed, .count = 1}, .trials = (unsigned)params_whole(call->params, "trials")},
        study_method_for(call)};
    g_autoptr(GArray) overrides = g_array_new(FALSE, FALSE, sizeof(struct token));
    struct sweep_setup setup = {object_params(call->object), overrides};
    bool ok = study.method != NULL && run_study(&study, &setup);

    source_free(study.probes);
    return ok;
}

const struct command SWEEP_COMMAND = {
    .name = "sweep",
    .usage = N_("sweep name=A..B [name=A..B] step=N trials=N"),
    .summary = N_("measure over the range or the choices of a parameter, or over n, beside the theory"),
    .details =
        N_("A list such as k=2,4,8 works too, and a single value holds for the whole sweep. n= is the "
           "number of keys: the object's own first, then random ones. Two ranges make a heat map. Choices, "
           "such as scheme=linear,double, make bars, or with one range a curve for each. The object is not "
           "changed."),
    .example = "new bloom m=1000\nadd random=100\nsweep k=1..12 probes=20000\nsweep n=50..400 k=2..6 step=50 "
               "probes=5000",
    .target = ONE_OBJECT,
    .kind_params = KIND_RANGES,
    .most_words = ANY_NUMBER,
    .words = WORDS_KEYS,
    .params = {PARAMS, PROBE_PARAMS, KEY_SOURCE_PARAMS},
    .run = run_sweep,
};
