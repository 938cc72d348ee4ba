/* What a sweep varies and what it holds fixed, and so the parameters at each of its points. */
#pragma once

#include "app/commands/experiments/study.h"

struct sweep_setup {
    const Params *fixed; /* the object's parameters */
    GArray *overrides;   /* of struct token: those given a single value */
    struct sweep_axis n; /* no values if the object's own keys are replayed */
    size_t n_stride;     /* from one n's point to the next's */
};

/* Reads the command's ranges, choices and single values into the sweep's axes and the setup. */
bool sweep_read_axes(struct call *call, struct sweep *sweep, struct sweep_setup *setup);

/* The caller owns the result. Returns NULL, with the call's error set, if the kind refuses these values. */
Params *sweep_params_at(const struct study *study, const struct sweep_setup *setup, size_t point);
