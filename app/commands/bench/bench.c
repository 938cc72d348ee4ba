#include "app/commands/bench/bench.h"

#include "app/commands/bench/results_file.h"
#include "app/language/param_values.h"

#include <math.h>

enum { MOST_WORKS = 3 };

static const char *const SUBJECTS[] = {"minhash", "bloom", "bitmap", "hash", NULL};
static bench_fn *const BENCHMARKS[] = {bench_minhash, bench_bloom, bench_bitmap, bench_hash};

/* The parameters that only some subjects take. */
static const char *const OWN_PARAMS[][6] = {
    {"k", "n", "coef", "inputs", "panel"}, {"bytes"}, {"bytes"}, {"bytes", "length"}};

static const struct param_spec PARAMS[] = {
    {"k", PARAM_COUNT, "1024", N_("minhash: k is the number of slots"), 1, 1 << 16},
    {"n", PARAM_COUNT, "1000", N_("minhash: n is the number of shingles"), 1, 1000000},
    {"coef", PARAM_CHOICE, "linear", N_("minhash: the slots' coefficients"),
     .choices = (const char *const[]){"random", "linear", NULL}},
    {"inputs", PARAM_CHOICE, "same",
     N_("minhash: fresh uses new shingles in each round, so the branch predictor cannot learn them"),
     .choices = (const char *const[]){"same", "fresh", NULL}},
    {"panel", PARAM_CHOICE, "all", N_("minhash: show only this panel, so that it fills a slide"),
     .choices = (const char *const[]){"all", "ladder", "arm", "stages", "scaling", "others", NULL}},
    {"bytes", PARAM_COUNT, NULL, N_("bloom, bitmap, hash: time only this size of data, instead of four sizes"),
     4096, UINT64_C(1) << 34, .counts_bytes = true},
    {"length", PARAM_COUNT, "16", N_("hash: the length of a key, in bytes"), 1, 4096, .counts_bytes = true},
    {"rounds", PARAM_COUNT, NULL, N_("the number of timed rounds; 100 for minhash"), 1, MOST_ROUNDS},
    {"out", PARAM_PATH, NULL, N_("save the timings to this file, with this CPU's name")},
    {"load", PARAM_PATH, NULL, N_("show the timings that out= saved, perhaps on another machine")},
    {"encoding", PARAM_TEXT, NULL, N_("the encoding of the load= file, if it is not UTF-8")},
    {NULL},
};

size_t bench_enter(struct bench *bench, struct race_result *result, enum isa isa, bool is_in_use,
                   const char *format, ...)
{
    struct timing *row = &result->rows[result->count];

    *row = (struct timing){.isa = isa_name(isa), .is_in_use = is_in_use};
    REPORT_FORMAT_INTO(row->name, bench->call->report, format);
    return result->count++;
}

bool bench_race(struct bench *bench, struct race race, struct race_result *result, unsigned usual_rounds)
{
    struct call *call = bench->call;

    if (result->rounds == 0)
        result->rounds =
            params_has(call->params, "rounds") ? params_whole(call->params, "rounds") : usual_rounds;
    return race_run(race, result, call->task, call->error);
}

bool bench_shows(const struct bench *bench, enum bench_panel panel)
{
    uint64_t chosen = params_whole(bench->call->params, "panel");

    return chosen == PANEL_ALL || chosen == panel;
}

uint64_t count_differing(const uint64_t *a, const uint64_t *b, size_t n)
{
    uint64_t count = 0;

    for (size_t i = 0; i < n; i++)
        count += a[i] != b[i];
    return count;
}

static void draw_all(struct report *report, const struct machine_results *results)
{
    for (size_t first = 0, count = 0; first < results->races->len; first += count) {
        count = results_run_length(results, first);
        panel_timings(report, results, &g_array_index(results->races, struct race_result, first), count);
    }
}

bool bench_across_sizes(struct bench *bench, sized_fn *at_size, size_t works, unsigned copies)
{
    struct call *call = bench->call;
    uint64_t sizes[] = {16 << 10, 256 << 10, 4 << 20, 64 << 20};
    size_t count = params_has(call->params, "bytes") ? 1 : G_N_ELEMENTS(sizes);
    struct race_result races[G_N_ELEMENTS(sizes)][MOST_WORKS] = {0};

    if (count == 1)
        sizes[0] = params_whole(call->params, "bytes") / 64 * 64;
    if (!memory_check((double)sizes[count - 1] * copies, params_place(call->params, "bytes"), call->error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!at_size(bench, sizes[i], races[i]))
            return false;
    for (size_t work = 0; work < works; work++) {
        for (size_t i = 0; i < count; i++) {
            struct race_result *result = &races[i][work];

            result->axis = "bytes";
            result->size = sizes[i];
            if (count == 1)
                result->about = report_format(call->report, "%s: %s", SHOW_BYTES(sizes[i]), result->about);
            g_array_append_vals(bench->results.races, result, 1);
        }
    }
    draw_all(call->report, &bench->results);
    timing_data_add(bench->data, &bench->results);
    return true;
}

static void note_slow_kernel(struct report *report, const struct race_result *result, const struct timing *row)
{
    const double least_share = 0.9;
    const struct timing *fastest = race_fastest_like(result, row);
    double share = fastest->best / row->best;

    if (share >= least_share)
        return;
    report_note(
        report,
        _("%s, size %s: the kernel in use, \"%s\", is not within 10%% of the fastest. It ran at %.0f%% of "
          "the speed of \"%s\"."),
        SHOW_TEXT(_(result->work)), SHOW_AS(race_size_type(result), (double)result->size),
        show_contestant(row->name).text, floor(100 * share), show_contestant(fastest->name).text);
    if (fastest->isa != NULL && g_strcmp0(fastest->isa, row->isa) != 0)
        report_note(report, _("If more rounds show the same, start hashscope with --isa=%s."),
                    SHOW_TEXT(fastest->isa));
}

/* The scaling curves are not checked. They go down to a single shingle, where the blocked kernel is expected to
 * be slower. */
static void note_slow_kernels(struct report *report, const struct machine_results *results)
{
    for (size_t first = 0, count = 0; first < results->races->len; first += count) {
        const struct race_result *races = &g_array_index(results->races, struct race_result, first);

        count = results_run_length(results, first);
        if (races->is_aside && count > 1)
            continue;
        for (const struct race_result *result = races; result < races + count; result++)
            for (const struct timing *row = result->rows; row < result->rows + result->count; row++)
                if (row->is_in_use)
                    note_slow_kernel(report, result, row);
    }
}

/* Says how fast the race's main row is. */
static const char *describe_speedup(struct report *report, const struct race_result *result)
{
    const struct timing *row = race_main_row(result);
    struct shown speedup = value_show(value_of(VALUE_FACTOR, race_speedup(result, row)));

    if (race_size_type(result) == VALUE_BYTES)
        return report_format(report, _("\"%s\" runs at %s the speed of \"%s\" on %s"),
                             show_contestant(row->name).text, speedup.text,
                             show_contestant(result->rows->name).text, SHOW_BYTES(result->size));
    return report_format(report, _("\"%s\" runs at %s the speed of \"%s\""), show_contestant(row->name).text,
                         speedup.text, show_contestant(result->rows->name).text);
}

static void summarise(struct report *report, const struct machine_results *results)
{
    const struct race_result *races = &g_array_index(results->races, struct race_result, 0),
                             *last = races + results_run_length(results, 0) - 1;
    const char *heading = report_format(report, "%s", SHOW_TEXT(_(last->work)));
    const char *speedup = describe_speedup(report, last);
    uint64_t mismatches = 0;

    for (guint i = 0; i < results->races->len; i++)
        for (size_t j = 0; j < races[i].count; j++)
            mismatches += races[i].rows[j].mismatches;
    if (results->is_imported)
        heading = report_format(report, _("%s, imported from %s"), heading, SHOW_TEXT(results->cpu));
    if (mismatches == 0)
        report_summary(report, ROLE_TEXT, _("%s: %s; no result differs."), heading, speedup);
    else
        report_summary(report, ROLE_WRONG, _("%s: %s; differing results: %s."), heading, speedup,
                       SHOW_COUNT(mismatches));
    report_field(report, "cpu", value_text(results->cpu));
    note_slow_kernels(report, results);
}

static bool check_params(struct call *call, uint64_t subject)
{
    for (size_t other = 0; SUBJECTS[other] != NULL; other++)
        for (const char *const *name = OWN_PARAMS[other]; *name != NULL; name++)
            if (params_typed(call->params, *name) && !g_strv_contains(OWN_PARAMS[subject], *name))
                return FAIL(call->error, params_place(call->params, *name), ERROR_CONFLICT,
                            _("`bench %s` takes no %s=.\nLeave it out, or try `bench %s`."), SUBJECTS[subject],
                            *name, SUBJECTS[other]);
    if (isa_is_emulated())
        return FAIL(
            call->error, call->verb_place, ERROR_REFUSED,
            _("This processor is emulated, so its times would mean nothing.\nRun `bench` on real hardware."));
    return true;
}

static bool measure(struct bench *bench, uint64_t subject)
{
    struct call *call = bench->call;
    struct output *output = NULL;

    if (!check_params(call, subject) || !call_open_output(call, &output))
        return false;
    bench->results = results_here(call->report);
    for (enum isa isa = ISA_SCALAR; isa < ISA_COUNT; isa++)
        if (isa_is_available(isa))
            bench->tables[bench->table_count++] = kernels_for(isa);

    if (!BENCHMARKS[subject](bench))
        return output_close(output, false, call->error);
    if (output != NULL && !results_write(&bench->results, output, call->error))
        return output_close(output, false, call->error);
    summarise(call->report, &bench->results);
    if (params_whole(call->params, "panel") == PANEL_ARM)
        report_summary(call->report, ROLE_TEXT,
                       _("MinHash on Arm, without an Arm machine: modelled and counted, not timed."));
    return output_close(output, true, call->error);
}

static bool run_bench(struct call *call)
{
    struct bench bench = {call, .data = timing_data_new(call->report)};
    const char *path = params_text(call->params, "load");
    bool measures = path == NULL || call->words->len > 0;
    struct machine_results imported;
    uint64_t subject = 0;

    if (call->words->len > 0 && !choose(call_word(call, 0).text, SUBJECTS, _("benchmark"),
                                        call_word(call, 0).place, &subject, call->error))
        return false;
    if (!measures &&
        !params_exclude(call->params, "load", "out",
                        _("To measure this machine as well, name a benchmark: `bench minhash`."), call->error))
        return false;
    if (path != NULL) {
        if (!results_read(path, &imported, call))
            return false;
        draw_all(call->report, &imported);
        summarise(call->report, &imported);
    }
    if (measures && !measure(&bench, subject))
        return false;
    if (path != NULL)
        timing_data_add(bench.data, &imported);
    call->report->scrolls = params_whole(call->params, "panel") == PANEL_ALL;
    return true;
}

const struct command BENCH_COMMAND = {
    .name = "bench",
    .usage = N_("bench [minhash|bloom|bitmap|hash]"),
    .summary = N_("time the vector kernels against plain code"),
    .details =
        N_("The kernels that this CPU can run take turns at the same work. The column \"errors\" counts their "
           "results that differ from the plain code's. The speed-up compares the best rounds. \"p10-p90\" is "
           "its range over all rounds, from the 10th to the 90th percentile. `bench load=FILE` alone measures "
           "nothing."),
    .example = "bench minhash k=256 n=500 rounds=20 panel=ladder",
    .most_words = 1,
    .words = WORDS_CHOICE,
    .choices = SUBJECTS,
    .params = {PARAMS},
    .run = run_bench,
};
