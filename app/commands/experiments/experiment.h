/* What the experiments share: their probes, and building a variant of the object under study. */
#pragma once

#include "app/base/workers.h"
#include "app/commands/session/call.h"
#include "app/model/false_positives.h"

enum { MOST_TRIALS = 1000 };

/* probes= and trials= */
extern const struct param_spec PROBE_PARAMS[];

/* Returns the keys that the command names, or else as many random non-members as probes= says. It returns NULL
 * on error. */
struct source *experiment_probes(struct call *call);

/* Fails unless the object is a filter. */
bool experiment_needs_filter(struct call *call);

/* Fails if more than one trial is asked for and another seed would change nothing. */
bool experiment_check_trials(const struct call *call, const struct object *subject, struct error *error);

/* A bare build of the recipe, with a seed of its own unless `trial` is 0. NULL on error. */
struct object *experiment_variant(struct recipe recipe, unsigned trial, struct worker worker);

/* About the most memory that one trial takes, on a variant of the object with these parameters and n keys. */
double experiment_trial_bytes(const struct object *object, const Params *params, double n);

/* The trials of a metric, on structures that hold n keys. */
struct trials metric_trials(const struct metric *metric, const double *values, size_t count, double n);
/* These note why an interval is wider, or less sure, than it looks. They say nothing if there is no reason. */
void experiment_note_caveat(struct report *report, enum caveat caveat);
void experiment_note_repeats(struct report *report, struct tally tally);

/* A filter is measured by its false positives, unless of= names another figure. */
bool experiment_uses_metrics(const struct call *call);

/* Returns the metric that of= names, or else the first. It returns NULL on error. */
const struct metric *experiment_metric(struct call *call);
