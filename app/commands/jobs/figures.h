/* The figures that a job keeps about its work, and the data and panels that are made from them. */
#pragma once

#include "app/commands/jobs/spill.h"
#include "core/bitmaps/sieve.h"
#include "views/features/flow.h"
#include "views/features/full_size.h"
#include "views/features/gap.h"
#include "views/features/heap.h"
#include "views/features/job.h"
#include "views/features/merge.h"
#include "views/features/selection.h"

enum { RANGE_BINS = 64, SPLITS_SHOWN = 2 };

enum method { BY_HASH, BY_RANGE, BY_BLOOM, BY_SELECTION, BY_HEAP, BY_SORTING };

/* What a job looks for: the keys that answer its question, or else something about the order of integers. */
enum goal { GOAL_KEYS, GOAL_RANK, GOAL_LARGEST, GOAL_MISSING };

struct split {
    size_t parent, count;
    double needs[MOST_PARTS]; /* bytes of table; until a part is counted, this assumes that no key repeats */
    enum part_state states[MOST_PARTS];
};

/* Where the first pass sent the keys. The lanes are those of the picture, and later ones are not recorded. */
struct routes {
    uint64_t totals[MOST_LANES];
    uint64_t answers_after[MOST_LANES]; /* the job's answers so far, when each lane had been counted */
    uint64_t different[MOST_LANES];     /* by hash: the keys that each lane's first pass held */
    struct sample counted[MOST_COUNTED];
    size_t counted_count;
    struct sample samples[MOST_SAMPLES];
    size_t sample_count;
    size_t ranges;           /* by range: how many the values were cut into */
    bool sieves_first_range; /* the first of those went straight into the bitmap */
};

struct job_figures {
    enum question question;
    enum goal goal;
    enum method method;
    bool is_signed, is_ranked, is_over;
    bool has_stalled;     /* splitting a part again moved no key, so the job gave up */
    const char *names[2]; /* the names of the two inputs */
    uint64_t wanted;      /* by `largest` */
    struct full_size full_size;

    double input_fraction, seconds; /* the fraction is negative if it is not known */
    uint64_t keys_read, key_bytes, keys_spilled, keys_reread, bytes_spilled, answers;
    uint64_t budget, memory, peak_memory;
    uint64_t answer_bytes; /* that the kept answers take, apart from that memory */
    uint64_t passes, parts, levels;

    struct routes routes;

    /* By hash. */
    uint64_t table_bytes;
    struct split
        splits[SPLITS_SHOWN]; /* the split of the input, and that of the last part that was too large */
    struct shown hottest;     /* the most frequent key so far */
    uint64_t hottest_count;

    /* By range. The bitmap covers `window` values from `window_first`. Values below `drained` are done. */
    uint64_t window, window_first, drained;
    uint64_t histogram[RANGE_BINS];

    struct gap_picture gap;
    struct selection_picture selection;
    struct heap_picture heap;
    struct sort_picture sorts[2]; /* by value, by count, or both */
    size_t sort_count;

    /* By Bloom filter. */
    uint64_t filter_bits, probes, keys_held, keys_refused;
    double rate;
};

/* How much of the work is done, from 0 to 1. It is negative if that is not known. */
double figures_progress(const struct job_figures *figures);

/* Whether one key is frequent enough to make its part much larger than the others. */
bool figures_have_hot_key(const struct job_figures *figures);

/* Draws how the job works, and while it runs, how far it has come. */
void figures_draw_method(const struct job_figures *figures, struct report *report);

/* Draws the result of a job that has succeeded. */
void figures_draw_result(const struct job_figures *figures, struct table *first_answers, struct report *report);

/* Adds the fields that scripts read. */
void figures_add_data(const struct job_figures *figures, struct report *report);
