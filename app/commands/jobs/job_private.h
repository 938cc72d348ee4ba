/* The inside of a job, for its methods and their feed. Commands use job.h. */
#pragma once

#include "app/commands/jobs/answers.h"
#include "app/commands/jobs/job.h"
#include "app/input/stream.h"

struct job {
    struct job_request request;
    struct task *task;
    struct report *report;
    struct error *error;
    GPtrArray *sources[2];    /* the second is empty except for `common` */
    double extents[2];        /* the size of each side: see feed_extent */
    struct line_counts lines; /* summed over all the sources */
    uint64_t memory;          /* the budget, without the room that is set aside for answers */
    struct spill spill;
    uint64_t sorted_bytes; /* that sorters have written to disk */
    struct answers answers;
    struct job_figures figures;
};

/* The methods. Each gives its answers to job->answers, but only after all the input has been read. */
bool job_by_range(struct job *job);
bool job_by_bloom(struct job *job);
bool job_by_selection(struct job *job);
bool job_by_heap(struct job *job);
bool job_by_sorting(struct job *job);
/* Answers `question` about one part, or about the job's whole input if `part` is NULL. */
bool job_by_hash(struct job *job, enum question question, const struct part *part);

/* Keeps the key, as the feed gives it, for the picture. */
void job_keep_sample(struct job *job, size_t lane, struct key key);

/* Counts a key of the first pass in its lane of the picture. Returns whether it is wanted as a sample. */
static inline bool job_count_route(struct job *job, size_t lane)
{
    return lane < MOST_LANES && job->figures.routes.totals[lane]++ < (lane == 0 ? 8 : 4);
}

/* Records that the method's main structure now takes `bytes`. */
void job_note_memory(struct job *job, uint64_t bytes);

/* Records a sort that has ended. `title` says what it was by. */
void job_note_sort(struct job *job, struct sort_picture figures, const char *title);

/* Fails unless the machine has this much memory free. */
bool job_check_memory(const struct job *job, double bytes);

/* Shows progress. It fails after Ctrl-C, and when memory is about to run out. */
bool job_continue(struct job *job);

/* Notes that all the keys of a lane have been counted. */
void job_end_lane(struct job *job, size_t lane);
