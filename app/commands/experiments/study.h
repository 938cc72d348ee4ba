/* A sweep in progress, shared by its driver and by the ways of measuring one point. */
#pragma once

#include "app/commands/experiments/experiment.h"
#include "views/features/sweep.h"

struct study {
    struct call *call;
    struct sweep sweep;
    const struct study_method *method;
    struct source *probes;       /* of a filter */
    const struct metric *metric; /* of a kind that has them */
    struct document_pair pair;
    double similarity; /* the pair's, exactly */
};

/* One structure that is to be sampled. Any thread may do that. */
struct specimen {
    struct object *subject;
    const struct exact_set *truth; /* the keys that it holds; a subject for documents is empty */
    struct report *report;         /* NULL for all but the sweep's first */
    struct worker worker;
};

/* What one structure showed. */
struct sample {
    double value;
    double tries; /* the independent ones, if the value is a share */
};

struct study_method {
    /* Checks the command, and names the sweep's quantity. */
    bool (*prepare)(struct study *study);
    bool (*sample)(const struct study *study, struct specimen specimen, struct sample *sample);
    /* Sets the point's theory, for a structure made by `recipe` with n keys. */
    void (*predict)(const struct study *study, struct recipe recipe, double n, struct sweep_point *point);
};

/* Returns NULL, with an error, for a kind that has nothing to sweep. */
const struct study_method *study_method_for(struct call *call);
