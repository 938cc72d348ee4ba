#include "app/commands/jobs/figures.h"

#include <math.h>

/* This assumes that the unread keys will go to disk as often as the earlier ones did. */
double figures_progress(const struct job_figures *figures)
{
    if (figures->input_fraction <= 0)
        return figures->input_fraction;
    return (double)(figures->keys_read + figures->keys_reread) * figures->input_fraction /
           fmax((double)(figures->keys_read + figures->keys_spilled), 1);
}

bool figures_have_hot_key(const struct job_figures *figures)
{
    return figures->method == BY_HASH && figures->hottest_count >= 100 &&
           (figures->hottest_count >= figures->keys_read / 20 ||
            figures->hottest_count >= figures->table_bytes / 32);
}

/* For each non-member that the filter rejected, we expect that rate / (1 - rate) others passed it. */
static double false_matches(const struct job_figures *figures)
{
    if (figures->rate >= 1)
        return NAN;
    return fmin((double)figures->keys_refused * figures->rate / (1 - figures->rate), (double)figures->answers);
}

static void draw_split(const struct job_figures *figures, size_t level, struct report *report)
{
    const struct split *split = &figures->splits[level];
    enum part_state states[MOST_PARTS];

    /* A part that looked too large, and yet was counted in one pass, was mostly copies of one key. */
    for (size_t i = 0; i < split->count; i++) {
        states[i] = split->states[i];
        if (states[i] == PART_DONE && split->needs[i] > (double)figures->table_bytes)
            states[i] = PART_HOT_KEY;
    }
    panel_split(report, &(struct split_picture){
                            .is_nested = level > 0,
                            .parent = split->parent,
                            .has_stalled = figures->has_stalled,
                            .table_bytes = (double)figures->table_bytes,
                            .count = split->count,
                            .needs = split->needs,
                            .states = states,
                        });
}

static void draw_range(const struct job_figures *figures, struct report *report)
{
    panel_range(report, &(struct range_picture){
                            .histogram = figures->histogram,
                            .bins = RANGE_BINS,
                            .is_signed = figures->is_signed,
                            .is_finished = figures->is_over,
                            .window_first = figures->window_first,
                            .window_size = figures->window,
                            .window_bytes = sieve_bytes(figures->question, figures->window),
                            .done_below = figures->drained,
                        });
}

static void draw_progress(const struct job_figures *figures, struct report *report)
{
    panel_job_progress(report, &(struct job_progress_picture){
                                   .fraction = figures_progress(figures),
                                   .seconds = figures->seconds,
                                   .memory = figures->memory,
                                   .budget = figures->budget,
                                   .pass = figures->passes + 1,
                                   .answers = figures->answers,
                                   .hot_key = figures_have_hot_key(figures) ? figures->hottest.text : NULL,
                                   .hot_key_count = figures->hottest_count,
                               });
}

void figures_draw_method(const struct job_figures *figures, struct report *report)
{
    switch (figures->method) {
    case BY_HASH:

        for (size_t level = 0; level < SPLITS_SHOWN && figures->splits[level].count > 0; level++)
            draw_split(figures, level, report);
        break;
    case BY_RANGE:
        if (figures->gap.is_found)
            panel_gap(report, &figures->gap);
        else
            draw_range(figures, report);
        break;
    case BY_BLOOM:
        panel_filter_accuracy(report, (struct filter_accuracy){figures->filter_bits, figures->probes,
                                                               figures->keys_held, figures->rate,
                                                               false_matches(figures)});
        break;
    case BY_SELECTION:
        panels_of_selection(report, &figures->selection, figures->is_over);
        break;
    case BY_HEAP:
        panels_of_heap(report, &figures->heap);
        break;
    case BY_SORTING:
        break;
    }
    if (figures->sort_count > 0)
        panels_of_sorts(report, figures->sorts, figures->sort_count,
                        figures->method == BY_SORTING && !figures->is_ranked);
    if (!figures->is_over)
        draw_progress(figures, report);
}

void figures_draw_result(const struct job_figures *figures, struct table *first_answers, struct report *report)
{
    panel_answer(report, &(struct answer_picture){
                             .first_answers = first_answers,
                             .total = figures->answers,
                             .is_ranked = figures->is_ranked,
                             .shares_screen = figures->method != BY_HASH || figures->splits[0].count > 0,
                             .memory_bytes = MAX(figures->peak_memory, figures->sorts[0].memory_bytes),
                             .disk_bytes = figures->bytes_spilled,
                         });
    if (figures->method == BY_SELECTION)
        panel_full_size_selection(report, figures->full_size);
    else if (figures->goal == GOAL_LARGEST && figures->wanted <= figures->full_size.memory / sizeof(uint32_t))
        panel_full_size_heap(report, figures->full_size, figures->wanted);
    else if (figures->goal == GOAL_LARGEST || figures->method == BY_SORTING)
        panel_full_size_sort(report, figures->full_size);
    else if (figures->method == BY_RANGE)
        panel_full_size_bitmap(report, figures->full_size, figures->question, figures->goal == GOAL_MISSING);
    else if (figures->method == BY_BLOOM)
        panel_full_size_filter(report, figures->full_size);
    else
        panel_full_size_partition(report, figures->full_size,
                                  (double)figures->key_bytes / (double)MAX(figures->keys_read, 1), MOST_PARTS);
}

void figures_add_data(const struct job_figures *figures, struct report *report)
{
    static const char *const METHODS[] = {
        [BY_HASH] = "partition",      [BY_RANGE] = "bitmap", [BY_BLOOM] = "bloom",
        [BY_SELECTION] = "selection", [BY_HEAP] = "heap",    [BY_SORTING] = "sort"};

    if (figures->method == BY_SELECTION)
        report_field(report, "rank", value_count(figures->selection.rank));
    if (figures->method == BY_HEAP)
        report_field(report, "entered", value_count(figures->heap.entered));

    if (figures->method == BY_BLOOM) {
        report_field(report, "m", value_count(figures->filter_bits));
        report_field(report, "k", value_count(figures->probes));
        report_field(report, "rate", value_rate(figures->rate));
        report_field(report, "expected_false_matches", value_real(false_matches(figures)));
    }
    report_field(report, "method", value_text(METHODS[figures->method]));
    report_field(report, "keys_read", value_count(figures->keys_read));
    report_field(report, "mem", value_bytes(figures->budget));
    report_field(report, "peak_bytes", value_bytes(figures->peak_memory));
    report_field(report, "passes", value_count(figures->passes));
    report_field(report, "parts", value_count(figures->parts));
    report_field(report, "levels", value_count(figures->levels));
    report_field(report, "spilled_bytes", value_bytes(figures->bytes_spilled));
    report_field(report, "hot_key",
                 figures_have_hot_key(figures) ? value_text(figures->hottest.text) : value_none());
    report_field(report, "seconds", value_real(figures->seconds));
}
