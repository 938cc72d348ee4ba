/* The timing panel: kernels side by side, as bars. */
#pragma once

#include "simd/kernels.h"
#include "views/report/widgets.h"

/* Times are nanoseconds for one operation. */
struct timing {
    const char *name;
    enum isa isa;
    double best, low, high; /* the fastest run, and the 10th and 90th percentiles */
    uint64_t mismatches;
    bool is_in_use;
};

struct timing_panel {
    const char *workload;
    const char *operation; /* "slot update" */
    const char *cpu, *compiler;
    unsigned rounds;
    const struct timing *rows; /* the first is the baseline */
    size_t count;
};

void view_timing(struct report *report, const struct timing_panel *timings);
