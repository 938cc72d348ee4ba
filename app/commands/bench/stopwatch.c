#include "app/commands/bench/stopwatch.h"

#include "app/platform/system.h"
#include "core/statistics/statistics.h"

#include <math.h>
#include <time.h>

double now_in_nanoseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* A browser's clock ticks only every 0.1 or 1 ms, so a run there is repeated until it has taken many ticks. */
static double least_timed(void)
{
    enum { TICKS = 20, FINE_TICK = 20000, MOST = 10000000 };
    double tick = INFINITY;

    for (int i = 0; i < 3; i++) {
        double start = now_in_nanoseconds(), now = start;

        while (now == start)
            now = now_in_nanoseconds();
        tick = fmin(tick, now - start);
    }
    return tick < FINE_TICK ? 0 : fmin(TICKS * tick, MOST);
}

/* In nanoseconds for one run. */
static double time_contestant(struct race race, size_t contestant, double least)
{
    unsigned repeats = MAX(race.repeats, 1);
    double total = 0, runs = 0;

    do {
        if (race.prepare != NULL)
            race.prepare(race.context, contestant);

        double start = now_in_nanoseconds();

        for (unsigned repeat = 0; repeat < repeats; repeat++)
            race.run(race.context, contestant);
        total += now_in_nanoseconds() - start;
        runs += repeats;
    } while (total < least);
    return fmax(total, 1) / runs;
}

static void summarise(const double *baseline, const double *times, size_t rounds, struct timing *timing)
{
    double sorted[MOST_ROUNDS], ratios[MOST_ROUNDS];

    timing->mean = 0;
    for (size_t i = 0; i < rounds; i++) {
        sorted[i] = times[i];
        ratios[i] = baseline[i] / times[i];
        timing->mean += times[i] / (double)rounds;
    }
    timing->best = quantile(sorted, rounds, 0);

    timing->speedup_low = quantile(ratios, rounds, 0.1);
    timing->speedup_high = quantile(ratios, rounds, 0.9);
}

bool race_run(struct race race, struct race_result *result, struct task *task, struct error *error)
{
    static double times[MOST_CONTESTANTS][MOST_ROUNDS];
    uint64_t warm_up = MAX(result->rounds / 10, 1), total = warm_up + result->rounds;
    double least = least_timed();

    g_assert(result->count <= MOST_CONTESTANTS && result->rounds <= MOST_ROUNDS);
    for (uint64_t round = 0; round < total; round++) {
        for (size_t i = 0; i < result->count; i++) {
            if (!task_continue(task, _("Timing"), (double)round, (double)total, error))
                return false;
            double taken = time_contestant(race, i, least);

            if (round >= warm_up)
                times[i][round - warm_up] = taken / (double)result->operations;
        }
    }
    for (size_t i = 0; i < result->count; i++)
        summarise(times[0], times[i], (size_t)result->rounds, &result->rows[i]);
    return true;
}

static const char *describe_cpu(struct report *report)
{
    g_autofree char *name = cpu_name();

    return report_format(report, "%s", name != NULL ? name : _("an unnamed CPU"));
}

struct machine_results results_here(struct report *report)
{
#ifdef __clang__
    const char *compiler = "clang " G_STRINGIFY(__clang_major__);
#else
    const char *compiler = "gcc " __VERSION__;
#endif

    return (struct machine_results){describe_cpu(report), compiler,
                                    .races = report_array(report, sizeof(struct race_result))};
}
