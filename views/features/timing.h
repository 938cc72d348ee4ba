/* The timing panels. In a race, several contestants (kernels or libraries) do the same work and are timed. */
#pragma once

#include "views/report/widgets.h"

enum { MOST_CONTESTANTS = 16 };

/* Times are nanoseconds for one operation. */
struct timing {
    const char *name;  /* scripts read it, so it is not translated */
    const char *isa;   /* as --isa spells it; NULL for another program's code */
    double best, mean; /* over the rounds */
    /* The 10th and 90th percentiles of the speed-up, which is worked out for each round. */
    double speedup_low, speedup_high;
    uint64_t mismatches;
    bool is_in_use;
    unsigned family; /* rows of one family compute the same result, so each could replace the others */
};

/* The times of one race. The first row is the baseline.
 *
 * `work`, `operation` and `axis` are saved in files and read by scripts. They are stored in English, and
 * translated only when they are drawn. */
struct race_result {
    const char *work;  /* consecutive races with the same work differ only in size, and are drawn together */
    const char *about; /* one line that describes the workload */
    const char *operation; /* the unit of work: "slot update" */
    const char *axis;      /* what `size` counts: "bytes", "k" or "n" */
    uint64_t size, operations, rounds;
    bool is_aside; /* in the data, it is listed under "more" and not under "rows" */
    struct timing rows[MOST_CONTESTANTS];
    size_t count;
};

/* The races that were run on one machine. */
struct machine_results {
    const char *cpu, *compiler;
    bool is_imported;
    GArray *races;
};

/* The two lists in a timing report's data. */
struct timing_data {
    struct table *rows, *more;
};

struct timing_data timing_data_new(struct report *report);
void timing_data_add(struct timing_data data, const struct machine_results *results);

/* A figure from a model has cycles, and no time. */
void timing_data_add_modelled(struct timing_data data, const char *name, const char *isa, const char *core,
                              double cycles, double speedup);

/* VALUE_BYTES or VALUE_COUNT. */
enum value_type race_size_type(const struct race_result *result);

/* The row of the kernel in use. If no row is in use, it is the fastest row. */
const struct timing *race_main_row(const struct race_result *result);
/* The fastest row that could take the place of `row`, which may be `row` itself. */
const struct timing *race_fastest_like(const struct race_result *result, const struct timing *row);
/* How many times faster than the baseline the row is. */
double race_speedup(const struct race_result *result, const struct timing *row);

/* Nanoseconds for a contestant's best round, and for all its rounds. */
double race_round_time(const struct race_result *result, const struct timing *row);
double race_total_time(const struct race_result *result, const struct timing *row);

/* Both draw races of the same work. panel_timings draws one race as bars, and several as columns of a table. */
struct panel *panel_timings(struct report *report, const struct machine_results *results,
                            const struct race_result *races, size_t count);
void panel_speedups(struct report *report, enum placement placement, const struct machine_results *results,
                    const struct race_result *races, size_t count);

/* The number of consecutive races, starting at `first`, that have the same work. */
size_t results_run_length(const struct machine_results *results, size_t first);

/* The time to turn text into a signature, divided into hashing and updating the slots. */
struct pipeline {
    const char *name;
    double hashing, updating; /* nanoseconds for each shingle */
};

void panel_pipelines(struct report *report, const struct pipeline *pipelines, size_t count, uint64_t k);

/* A row's name stays English for scripts and files. This translates the parts of it that are words. */
struct shown show_contestant(const char *name);
