/* The pictures of a sort on disk: its sorted runs, and the start of their merge. */
#pragma once

#include "views/report/widgets.h"

enum { RUNS_DRAWN = 4, RECORDS_DRAWN = 6 };

/* The first records of one run of the last merge. */
struct drawn_run {
    size_t number, count;
    struct shown labels[RECORDS_DRAWN];
    uint64_t places[RECORDS_DRAWN]; /* in the merge's output */
};

struct sort_picture {
    const char *title;
    uint64_t records, runs;
    uint64_t rounds; /* the most merges that any record went through */
    uint64_t memory_bytes, disk_bytes;
    size_t last_runs;                   /* those that the last merge took */
    struct drawn_run drawn[RUNS_DRAWN]; /* the first of those to give a record */
    size_t drawn_count;
};

/* Lists the sorts, draws the last one that had to merge, and adds frames in which it begins. */
void panels_of_sorts(struct report *report, const struct sort_picture *sorts, size_t count, bool leads);
