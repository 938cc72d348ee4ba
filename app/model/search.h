/* Near-duplicates: candidates by LSH or by pigeonhole blocks, each checked exactly. Memory grows with the
 * documents, and with the pairs only when it chooses what to keep. */
#pragma once

#include "app/input/output.h"
#include "app/model/overlap.h"
#include "views/kinds/lsh.h"

/* Two documents, by their positions, the earlier first. */
struct pair {
    guint a, b;
    double exact;
    unsigned distance; /* 0 unless the search is by distance */
};

struct search {
    const struct corpus *corpus;
    struct lsh_setting setting;
    struct output *output; /* gets every pair as a line of TSV; may be NULL */
    struct task *task;
    struct error *error;
    bool chooses_keepers; /* this takes 8 bytes for each pair of different texts */

    GArray *best;   /* of struct pair: the most similar, in order, up to what a report holds */
    guint *cluster; /* for each document, the first of those that pairs link it to */
    guint *keeper;  /* if they are chosen: for each document, itself, or an earlier one that is kept and is its
                       pair */
    struct pair_counts counts;
};

/* Given the first six fields, fills in the rest. It must be destroyed even on error. */
bool search_run(struct search *search);
void search_destroy(struct search *search);

double pair_estimate(const struct corpus *corpus, struct pair pair);

/* Counts the pairs within the distance by comparing all of them. */
bool search_count_all_within(const struct search *search, uint64_t *count);

/* Finds the verdict of every pair among the first n documents that shares a shingle, without LSH. The missed
 * pairs also go into `missed`, which may be NULL, up to as many as a report holds. */
bool search_count_all_pairs(const struct corpus *corpus, size_t n, const struct lsh_setting *setting,
                            struct pair_counts *counts, GArray *missed, struct task *task, struct error *error);
