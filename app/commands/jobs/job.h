/* A job answers a question about files of any size, within a budget of memory. */
#pragma once

#include "app/commands/jobs/figures.h"
#include "app/input/output.h"
#include "app/input/source.h"

struct job;

struct job_request {
    enum question question; /* `top` asks for every distinct key, and ranks them */
    uint64_t top;           /* how many of the most frequent keys to keep; 0 keeps every answer */
    bool omits_counts;      /* a ranking is written as a plain list of keys */
    enum goal goal;
    uint64_t wanted; /* GOAL_LARGEST: how many */
    uint64_t rank;   /* GOAL_RANK: from 1, or 0 if the quantile says which */
    double quantile; /* 0.5 for the median */
    uint64_t start;  /* GOAL_MISSING: the least value that counts, as the feed gives values */
    struct key_domain domain;
    bool is_approximate; /* it finds the common keys with a Bloom filter */
    bool reseeds;        /* each level of partitioning has a hash seed of its own */
    const char *folder;  /* where the parts go */
    struct full_size full_size;

    struct place budget_place, reseed_place, rank_place; /* where errors about those parameters point */
};

/* Everything is borrowed, and must outlive the job. Each later call that fails sets `error`. */
struct job *job_create(const struct job_request *request, struct task *task, struct report *report,
                       struct error *error);
void job_destroy(struct job *job);

typedef struct job Job;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_destroy)

/* The job takes over the source. `side` is 1 for the second input of ASK_COMMON, and otherwise 0. */
void job_add_source(struct job *job, size_t side, struct source *source);

/* Fails at once if no file can be made in the folder. Otherwise that is found out when a part is written. */
bool job_check_folder(struct job *job);

/* Does the work in `budget` bytes, and fills in the report's panels and data. `output` may be NULL. */
bool job_run(struct job *job, uint64_t budget, struct output *output);

/* The first answer that is listed. There must be one. */
struct value job_first_answer(const struct job *job);

const struct job_figures *job_figures(const struct job *job);
