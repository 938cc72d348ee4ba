/* A job answers a question about files of any size, within a budget of memory. */
#pragma once

#include "app/commands/command.h"
#include "app/jobs/answers.h"
#include "app/jobs/spill.h"

struct job {
    struct call *call;
    struct machine *machine;
    struct error *error;
    enum question question; /* `top` asks for every distinct key, and ranks them */
    struct key_domain domain;
    GPtrArray *sources[2]; /* the second is empty except for `common` */
    uint64_t memory;       /* the budget, less the room for answers */
    bool reseeds;
    double extents[2];        /* of the sources */
    struct line_counts lines; /* of all of them */
    struct spill spill;
    struct answers answers;
    struct job_scene scene;
};

/* The three methods. Each gives its answers to job->answers, and only after all input has been read. */
bool job_by_range(struct job *job);
bool job_by_bloom(struct job *job);

/* `part` is NULL for the job's own input. */
bool job_by_hash(struct job *job, const struct part *part);

static inline void job_note_memory(struct job *job, uint64_t bytes)
{
    job->scene.memory = bytes + (job->spill.buffers != NULL ? job->spill.buffer_bytes : 0);
    job->scene.peak_memory = MAX(job->scene.peak_memory, job->scene.memory);
}

static inline bool job_has_memory(const struct job *job, double bytes)
{
    return machine_has_memory_or("Give a smaller mem=, or leave it out.", bytes,
                                 params_place(job->call->params, "mem"), job->error);
}
