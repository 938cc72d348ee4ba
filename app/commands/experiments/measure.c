/* measure: false positives, a metric, or estimates of similarity, against the truth and the theory. */
#include "app/commands/experiments/experiment.h"

#include "app/model/corpus.h"
#include "app/model/notes.h"
#include "core/base/random.h"
#include "core/base/shuffle.h"
#include "core/statistics/interval.h"
#include "core/statistics/statistics.h"
#include "views/report/bars.h"

#include <math.h>

enum { MOST_PAIRS = 300, BAND_POINTS = 64 };

static const char *describe_interval(struct report *report, enum value_type type, struct interval interval)
{
    if (isnan(interval.low))
        return NULL;
    return report_format(report, _("95%%: %s to %s"), SHOW_AS(type, interval.low),
                         SHOW_AS(type, interval.high));
}

static struct estimate estimate_rate(const struct tally *trials, unsigned count)
{
    double rates[MOST_TRIALS], tries = 0;

    for (unsigned i = 0; i < count; i++) {
        rates[i] = tally_rate(trials[i]);
        tries += trials[i].independent;
    }
    return estimate_mean((struct trials){METRIC_SHARE, rates, count, .tries = tries});
}

static void bars_panel(struct report *report, struct estimate rate, unsigned trials, double theory)
{
    struct panel *panel = report_panel(report, "rate", BELOW, 1, _("False-positive rate"));

    panel_bars(panel, LIST_OF(struct bar,
                              {_("measured"), value_rate(rate.mean), ROLE_SET,
                               describe_interval(report, VALUE_RATE, rate.interval)},
                              {_("theory"), value_rate(theory), ROLE_QUIET}));
    if (trials > 1)
        panel_corner(panel, _("the mean over %u seeds"), trials);
    if (!(theory < rate.interval.low || theory > rate.interval.high))
        return;
    if (trials == 1)
        panel_remark(
            panel,
            _("The theory lies outside the interval. It is about the average filter with ideal hashes, and the "
              "interval is about this one; trials=20 gives an interval for the average."));
    else
        panel_remark(panel, _("The theory lies outside the interval. That happens by chance in one run of 20; "
                              "and the formula is approximate, most of all for small filters."));
}

static void trials_panel(struct report *report, const struct tally *trials, unsigned count, double theory)
{
    struct panel *panel = report_panel(report, "trials", BELOW, 2, _("The same keys under %u seeds"), count);
    struct table *table = TABLE(report, "trials", {"rate"}, {"false_positives"}, {"probes"});
    double *rates = report_allocate(report, count, sizeof *rates), top = theory;

    for (unsigned i = 0; i < count; i++) {
        rates[i] = tally_rate(trials[i]);
        top = fmax(top, estimate_rate(&trials[i], 1).interval.high);
        TABLE_ROW(table, value_rate(rates[i]), value_count(trials[i].false_positives),
                  value_count(trials[i].non_members));
    }

    struct plot *plot =
        panel_plot(panel, (struct axis){_("trial"), VALUE_COUNT, 0, count + 1, false},
                   (struct axis){_("false-positive rate"), VALUE_RATE, 0, fmin(1.1 * top, 1), false});

    if (!isnan(theory))
        series_add(plot_series(plot, SHAPE_RULE, ROLE_TEXT, _("theory")), 0, theory);

    struct series *points = plot_series(plot, SHAPE_POINTS, ROLE_SET, _("one filter, with its 95% interval"));

    for (unsigned i = 0; i < count; i++) {
        struct interval interval = estimate_rate(&trials[i], 1).interval;

        series_add_range(points, i + 1, rates[i], interval.low, interval.high);
    }
    report_field(report, "rate_min", value_rate(quantile(rates, count, 0)));
    report_field(report, "rate_max", value_rate(quantile(rates, count, 1)));
    panel_corner(panel, _("from %s to %s"), SHOW_RATE(rates[0]), SHOW_RATE(rates[count - 1]));
}

static void present_rate(struct call *call, struct tally total, struct estimate rate)
{
    struct report *report = call->report;
    struct table *facts = panel_facts(report_panel(report, "figures", BELOW, 3, _("Figures")));
    struct interval interval = rate.interval;
    double theory = object_theory(call->object);

    table_fact(facts, "probes", _("non-members asked about"), value_count(total.non_members),
               _("members do not count"));
    table_fact(facts, "distinct", _("different keys among them"), value_count(total.distinct), NULL);
    table_fact(facts, "false_positives", _("got \"maybe\""), value_count(total.false_positives), NULL);
    rates_theory_facts(call->object, facts, "theory");
    report_field(report, "rate", value_rate(tally_rate(total)));
    report_field(report, "low", value_rate(interval.low));
    report_field(report, "high", value_rate(interval.high));
    report_field(report, "members", value_count(total.members));
    report_field(report, "false_negatives", value_count(total.false_negatives));
    if (total.non_members == 0)
        report_summary(report, ROLE_TEXT, _("No probe was a known non-member, so the rate is undefined."));
    else if (isnan(theory))
        report_summary(
            report, ROLE_TEXT, _("%s of %s got \"maybe\": %s measured."), SHOW_COUNT(total.false_positives),
            COUNTED(total.non_members, "%s non-member", "%s non-members"), SHOW_RATE(tally_rate(total)));
    else
        report_summary(report, ROLE_TEXT, _("%s of %s got \"maybe\": %s measured, %s in theory."),
                       SHOW_COUNT(total.false_positives),
                       COUNTED(total.non_members, "%s non-member", "%s non-members"),
                       SHOW_RATE(tally_rate(total)), SHOW_RATE(theory));
    experiment_note_caveat(report, rate.caveat);
    if (total.members > 0)
        report_note(report, _("Left out: %s among the probes."),
                    COUNTED(total.members, "%s member", "%s members"));
    if (total.unknown > 0)
        report_note(report, _("Left out: %s whose truth is unknown."),
                    COUNTED(total.unknown, "%s probe", "%s probes"));
    if (total.false_negatives > 0)
        report_note(report, _("%s got \"no\": a forced removal lost them."),
                    COUNTED(total.false_negatives, "%s member", "%s members"));
    object_note_state(call->object, report);
}

/* Trial 0 is the object itself. Each later one holds the same keys, with another seed. */
struct trial_run {
    struct call *call;
    const struct source *probes; /* of a filter, and its result in each trial */
    struct tally *tallies;
    const struct metric *chosen; /* of a kind with metrics, and values[metric][trial] */
    double (*values)[MOST_TRIALS];
};

static bool run_trials(struct trial_run run, bool (*trial)(void *context, size_t number, struct worker worker))
{
    struct call *call = run.call;
    double bytes =
        experiment_trial_bytes(call->object, object_params(call->object), (double)object_n(call->object));

    if (!experiment_check_trials(call, call->object, call->error))
        return false;
    return workers_run((struct shared_work){trial, &run, (size_t)params_whole(call->params, "trials"),
                                            _("Measuring"), 0, 1, bytes},
                       call->task, call->error);
}

static bool run_filter_trial(void *context, size_t trial, struct worker worker)
{
    const struct trial_run *run = context;
    const struct object *object = run->call->object;
    g_autoptr(Object) variant =
        trial > 0 ? experiment_variant(object_recipe(object), (unsigned)trial, worker) : NULL;
    struct tally tally = {0};

    if (trial > 0 && variant == NULL)
        return false;

    bool ok = rates_measure(trial > 0 ? variant : object, object_truth(object), run->probes, worker.task,
                            trial > 0 ? NULL : run->call->report, &tally, worker.error);

    run->tallies[trial] = tally;
    return ok;
}

static bool measure_filter(struct call *call)
{
    const struct object *object = call->object;
    unsigned count = (unsigned)params_whole(call->params, "trials");
    struct tally *trials = report_allocate(call->report, count, sizeof *trials), total = {0};
    double theory = object_theory(object);
    g_autoptr(Source) probes = experiment_probes(call);

    if (probes == NULL || !run_trials((struct trial_run){call, probes, trials}, run_filter_trial))
        return false;
    for (unsigned i = 0; i < count; i++)
        tally_add(&total, trials[i]);

    struct estimate rate = estimate_rate(trials, count);

    experiment_note_repeats(call->report, trials[0]);
    bars_panel(call->report, rate, count, theory);
    if (count > 1 && total.non_members > 0)
        trials_panel(call->report, trials, count, theory);
    present_rate(call, total, rate);
    return true;
}

/* Pairs are numbered (0, 1), (0, 2), (1, 2), (0, 3) and so on. */
static struct document_pair pair_with_number(const struct corpus *corpus, uint64_t number)
{
    uint64_t second = (uint64_t)((1 + sqrt(1 + 8 * (double)number)) / 2),
             first = number - second * (second - 1) / 2;

    return (struct document_pair){corpus_at(corpus, (size_t)first), corpus_at(corpus, (size_t)second)};
}

/* Measures all pairs if they are few, and otherwise a seeded sample of them. */
static bool measure_pairs(struct call *call, struct series *points, double *squared_error, double *variance)
{
    const struct corpus *corpus = object_corpus(call->object);
    uint64_t n = corpus_count(corpus), all = n * (n - 1) / 2, count = MIN(all, MOST_PAIRS);
    struct shuffle order = shuffle_of(all, 1);

    for (uint64_t i = 0; i < count; i++) {
        struct document_pair pair = pair_with_number(corpus, shuffle_value_at(&order, i));
        double exact = NAN, estimate = corpus_estimate(corpus, pair);

        if (!task_continue(call->task, _("Comparing"), (double)i, (double)count, call->error) ||
            !corpus_exact(corpus, pair, &exact, call->error))
            return false;
        if (isnan(exact))
            continue;
        series_add(points, exact, estimate);
        *squared_error += (estimate - exact) * (estimate - exact);
        *variance += corpus_similarity(corpus)->theory.variance(object_params(call->object), exact);
    }
    return true;
}

static bool measure_corpus(struct call *call)
{
    const struct similarity *similarity = &object_kind(call->object)->model.similarity;
    struct report *report = call->report;
    double squared_error = 0, variance = 0;

    if (source_is_named(call->words, call->params) || params_has(call->params, "probes") ||
        params_has(call->params, "trials"))
        return REFUSE(call, _("%s is measured on the pairs of its own documents.\nType just `measure`."),
                      A_KIND(call));
    if (object_n(call->object) < 2)
        return REFUSE(
            call,
            _("%s needs two documents before its estimates can be measured.\nAdd some: `add \"some text\"`."),
            A_KIND(call));

    struct plot *plot = panel_plot(
        report_panel(report, "estimates", BELOW, 1, _("Estimate against exact similarity")),
        (struct axis){report_format(report, _("exact %s"), similarity->theory.symbol), VALUE_SIMILARITY, 0, 1,
                      false},
        (struct axis){_("estimate"), VALUE_SIMILARITY,
                      MIN(similarity->theory.likely_range(object_params(call->object), 0).low, 0), 1, false});
    struct series *band = plot_series(plot, SHAPE_BAND, ROLE_QUIET, _("where 95% should land"));
    struct series *points = plot_series(plot, SHAPE_POINTS, ROLE_SET, _("one pair's estimate"));

    for (int i = 0; i <= BAND_POINTS; i++) {
        struct interval likely =
            similarity->theory.likely_range(object_params(call->object), (double)i / BAND_POINTS);

        series_add_range(band, (double)i / BAND_POINTS, (double)i / BAND_POINTS, likely.low, likely.high);
    }
    if (!measure_pairs(call, points, &squared_error, &variance))
        return false;

    double pairs = points->points->len, measured = sqrt(squared_error / pairs), theory = sqrt(variance / pairs);

    report_field(report, "pairs", value_count(points->points->len));
    report_field(report, "rms_error", value_real(measured));
    report_field(report, "theory", value_real(theory));
    report_summary(report, ROLE_TEXT, _("Over %s, the root-mean-square error is %s; %s predicts %s."),
                   COUNTED(points->points->len, "%s pair", "%s pairs"), SHOW_REAL(measured),
                   similarity->theory.error_formula, SHOW_REAL(theory));
    return true;
}

static bool is_wanted(const struct call *call, const struct metric *metric, const struct metric *chosen)
{
    return metric == chosen || metric->matters == NULL || metric->matters(object_params(call->object));
}

static bool run_metric_trial(void *context, size_t trial, struct worker worker)
{
    const struct trial_run *run = context;
    const struct object *object = run->call->object;
    const struct metric *metrics = object_kind(object)->model.metrics;
    g_autoptr(Object) variant =
        trial > 0 ? experiment_variant(object_recipe(object), (unsigned)trial, worker) : NULL;

    if (trial > 0 && variant == NULL)
        return false;
    for (size_t i = 0; metrics[i].name != NULL; i++) {
        if (!is_wanted(run->call, &metrics[i], run->chosen))
            continue;
        run->values[i][trial] = object_measure(trial > 0 ? variant : object, &metrics[i], object_truth(object));
        if (should_stop())
            return fail_as_interrupted(worker.error);
    }
    return true;
}

static void present_metric(struct call *call, const struct metric *metric, struct trials trials, bool is_chosen,
                           struct table *table)
{
    struct report *report = call->report;
    uint64_t n = object_n(call->object);
    enum value_type type = metric->is_rate ? VALUE_RATE : VALUE_REAL;
    struct estimate estimate = estimate_mean(trials);
    struct value measured = value_of(type, estimate.mean),
                 theory = value_of(type, metric->theory(object_params(call->object), (double)n)),
                 low = value_of(type, estimate.interval.low), high = value_of(type, estimate.interval.high);
    struct panel *panel =
        report_panel(report, metric->name, BELOW, 1, "%s", value_show_capitalised(_(metric->quantity)).text);

    TABLE_ROW(table, value_text(metric->name), measured, theory, low, high);
    panel_bars(panel,
               LIST_OF(struct bar,
                       {_("measured"), measured, ROLE_SET, describe_interval(report, type, estimate.interval)},
                       {metric->is_bound ? _("bound") : _("theory"), theory, ROLE_QUIET}));
    if (trials.count > 1)
        panel_corner(panel, _("over %zu seeds"), trials.count);
    if (metric->remark != NULL)
        panel_remark(panel, "%s", _(metric->remark));
    experiment_note_caveat(report, estimate.caveat);
    if (!is_chosen)
        return;
    report_field(report, "measured", measured);
    report_field(report, "theory", theory);
    report_field(report, "low", low);
    report_field(report, "high", high);
    report_summary(report, ROLE_TEXT,
                   metric->is_bound ? _("With %s, %s: %s measured, %s as the bound.")
                                    : _("With %s, %s: %s measured, %s in theory."),
                   COUNTED(n, "%s key", "%s keys"), _(metric->quantity), value_show(measured).text,
                   value_show(theory).text);
}

static bool measure_metrics(struct call *call)
{
    const struct metric *metrics = object_kind(call->object)->model.metrics, *chosen = experiment_metric(call);
    unsigned trials = (unsigned)params_whole(call->params, "trials");
    double(*values)[MOST_TRIALS] = report_allocate(call->report, MOST_METRICS, sizeof *values);
    struct table *table = TABLE(call->report, "gauges", {"name"}, {"measured"}, {"theory"}, {"low"}, {"high"});

    if (chosen == NULL ||
        !run_trials((struct trial_run){call, .chosen = chosen, .values = values}, run_metric_trial))
        return false;
    for (size_t i = 0; metrics[i].name != NULL; i++)
        if (is_wanted(call, &metrics[i], chosen))
            present_metric(call, &metrics[i],
                           metric_trials(&metrics[i], values[i], trials, (double)object_n(call->object)),
                           &metrics[i] == chosen, table);
    return true;
}

static bool run_measure(struct call *call)
{
    if (experiment_uses_metrics(call))
        return measure_metrics(call);
    if (params_has(call->params, "of"))
        return REFUSE(call, _("%s has only one figure to measure.\nLeave of= out."), A_KIND(call));
    if (object_can(call->object, HAS_SIMILARITY))
        return measure_corpus(call);
    if (!experiment_needs_filter(call))
        return false;
    return measure_filter(call);
}

const struct command MEASURE_COMMAND = {
    .name = "measure",
    .usage = N_("measure [KEYS] probes=N trials=N"),
    .summary = N_("measure the error against the truth, beside its theory"),
    .details =
        N_("A filter is asked about random non-members, or about your KEYS; members among them do not count. "
           "With one "
           "trial the 95% interval is for this filter, and with more it is for the mean over all seeds. In "
           "a minhash, "
           "the estimates of up to 300 pairs are set against their exact similarity."),
    .example = "new bloom n=1000 p=2%\nadd random=1000\nmeasure probes=20000 trials=10",
    .target = ONE_OBJECT,
    .most_words = ANY_NUMBER,
    .words = WORDS_KEYS,
    .params = {PROBE_PARAMS, KEY_SOURCE_PARAMS},
    .run = run_measure,
};
