/* Timing contestants fairly: in turns, so that a noisy moment hurts them all alike. */
#pragma once

#include "app/machine.h"
#include "views/timing.h"

enum { MOST_CONTESTANTS = 16, MOST_ROUNDS = 1000 };

struct race {
    void (*run)(void *context, size_t contestant);
    void *context;
    size_t contestants;
    unsigned warm_up, rounds;
    double operations; /* in one run */
};

/* Fills in each timing's best, low and high. */
bool race_run(const struct race *race, struct timing *timings, struct machine *machine, struct error *error);

double now_in_nanoseconds(void);

/* Each lives as long as the report. */
const char *describe_cpu(struct report *report);
const char *describe_compiler(void);
