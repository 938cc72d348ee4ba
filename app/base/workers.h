/* Shares numbered items of work among threads. The result does not depend on how many there are. */
#pragma once

#include "app/base/task.h"

enum { MOST_THREADS = 256 };

struct worker {
    unsigned number; /* below workers_most; 0 is the calling thread */
    struct task *task;
    struct error *error;
};

struct shared_work {
    /* It may read what all items share, and may change only what belongs to its item or its worker. Item 0
     * always runs on the calling thread, so that one alone may use the report. */
    bool (*run)(void *context, size_t item, struct worker worker);
    void *context;
    size_t items;
    const char *activity;
    double from, to;   /* the progress of the whole command before and after these items */
    double bytes_each; /* the memory that an item needs; fewer threads work if memory is short */
};

unsigned workers_most(const struct task *task);

/* Returns when every thread has ended. If items fail, the error is that of the first of them. */
bool workers_run(struct shared_work work, struct task *task, struct error *error);
