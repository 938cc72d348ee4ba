/* Opens the files, or the generator, that a command about files names. */
#pragma once

#include "app/commands/jobs/job.h"
#include "app/commands/session/call.h"

/* Random integers are drawn from the 32-bit range, so that keys=u32 takes them. */
struct key_domain job_text_domain(const Params *params);

/* The source is read only once. NULL on error. */
struct source *job_open_source(struct call *call, const Params *params, const GArray *words,
                               struct key_domain domain);

bool job_add_named_sources(struct call *call, struct job *job, const struct job_request *request);
