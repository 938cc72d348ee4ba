/* Puts the result of a finished job into words. */
#pragma once

#include "app/commands/jobs/job.h"
#include "app/commands/session/call.h"

void job_summarise(struct call *call, const struct job_request *request, const struct job *job);
