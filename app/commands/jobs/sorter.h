/* Sorts more records than fit in memory. They are sorted a memory's worth at a time, into runs on disk, and the
 * runs are then merged. */
#pragma once

#include "app/base/task.h"
#include "app/commands/jobs/spill.h"

/* Records ascend by `order`, and then by the bytes of `text`. */
struct record {
    uint64_t order;
    struct key text;
};

struct sort_figures {
    uint64_t records, runs, merges; /* a merge takes some runs and gives one */
    uint64_t memory_bytes, disk_bytes;
};

struct sorter;

/* `memory` must be at least LEAST_SORTER bytes. Without `has_text`, records have only their order. Everything
 * is borrowed, and each later call that fails sets `error`. */
enum { LEAST_SORTER = 1 << 18 };
struct sorter *sorter_new(uint64_t memory, bool has_text, const char *folder, struct task *task,
                          struct error *error);
void sorter_free(struct sorter *sorter);

typedef struct sorter Sorter;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sorter, sorter_free)

/* The first is for a sorter without text, and the second for one with it. */
bool sorter_add_order(struct sorter *sorter, uint64_t order);
bool sorter_add_text(struct sorter *sorter, struct record record);

/* Call it once, after the last record has been added. */
bool sorter_finish(struct sorter *sorter);

/* Gives the next record, whose text is valid until the next call. Returns false at the end, and on an error. */
bool sorter_next(struct sorter *sorter, struct record *record);
bool sorter_has_failed(const struct sorter *sorter);

struct sort_figures sorter_figures(const struct sorter *sorter);

int compare_keys(struct key a, struct key b);
