/* What a running command needs from the rest of the program.
 *
 * Long work has three separate duties: to show progress (progress.h), to stop when it is cancelled
 * (core/base/cancel.h), and to check the free memory (memory_guard.h). The main thread does all three by
 * calling task_continue. A worker thread (workers.h) calls it on a task of its own, which shows nothing. */
#pragma once

#include "app/base/memory_guard.h"
#include "app/base/progress.h"
#include "core/base/cancel.h"
#include "simd/kernels.h"

struct task {
    struct kernels kernels;
    unsigned threads; /* the most that may work at once; 0 counts as 1 */
    struct progress progress;
    GHashTable *files_read; /* the real paths of the files read so far, or NULL: see app/input/backups.h */
    /* If this is not NULL, it gets the real path of each file that is used. The value is NULL for a file that
     * was written before it was read. */
    GHashTable *files_noted;
    bool is_guest; /* the command came in a link, so it may not change or delete the user's files */
};

/* Starts the clock of a command, and forgets any earlier Ctrl-C. */
void task_begin(struct task *task);

/* Long work calls this between chunks. It fails after Ctrl-C, and when memory is about to run out. */
bool task_continue(struct task *task, const char *activity, double done, double total, struct error *error);

/* While this is on, neither Ctrl-C nor the memory guard stops any work. */
void task_insist(bool insists);
