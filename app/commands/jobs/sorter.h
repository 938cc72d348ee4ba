/* Sorts more records than fit in memory. They are sorted a memory's worth at a time, into runs on disk, and the
 * runs are then merged. */
#pragma once

#include "app/base/task.h"
#include "app/commands/jobs/spill.h"
#include "views/features/merge.h"

/* Records ascend by `order`, and then by the bytes of `text`. */
struct record {
    uint64_t order;
    struct key text;
};

/* Says what a record stands for, in a few characters. */
struct record_namer {
    struct shown (*name)(struct record record, const void *context);
    const void *context;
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

/* Call it once, after the last record has been added. The namer is for the picture of the merge. */
bool sorter_finish(struct sorter *sorter, struct record_namer namer);

/* Gives the next record, whose text is valid until the next call. Returns false at the end, and on an error. */
bool sorter_next(struct sorter *sorter, struct record *record);
bool sorter_has_failed(const struct sorter *sorter);

/* The picture has no title. */
struct sort_picture sorter_figures(const struct sorter *sorter);

int compare_keys(struct key a, struct key b);
