#include "app/experiments/stopwatch.h"

#include "core/statistics.h"

#include <sys/utsname.h>
#include <time.h>

double now_in_nanoseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

bool race_run(const struct race *race, struct timing *timings, struct machine *machine, struct error *error)
{
    static double samples[MOST_CONTESTANTS][MOST_ROUNDS];
    unsigned total = race->warm_up + race->rounds;

    g_assert(race->contestants <= MOST_CONTESTANTS && race->rounds <= MOST_ROUNDS);
    for (unsigned round = 0; round < total; round++) {
        for (size_t i = 0; i < race->contestants; i++) {
            if (!machine_continue(machine, "Timing", round, total, error))
                return false;

            double start = now_in_nanoseconds();

            race->run(race->context, i);
            if (round >= race->warm_up)
                samples[i][round - race->warm_up] = MAX(now_in_nanoseconds() - start, 1) / race->operations;
        }
    }
    for (size_t i = 0; i < race->contestants; i++) {
        timings[i].best = quantile(samples[i], race->rounds, 0);
        timings[i].low = quantile(samples[i], race->rounds, 0.1);
        timings[i].high = quantile(samples[i], race->rounds, 0.9);
    }
    return true;
}

const char *describe_cpu(struct report *report)
{
    g_autofree char *info = NULL;
    const char *line =
        g_file_get_contents("/proc/cpuinfo", &info, NULL, NULL) ? strstr(info, "model name") : NULL;
    const char *name = line != NULL ? strstr(line, ": ") : NULL;
    struct utsname system;

    if (name != NULL)
        return report_format(report, "%.*s", (int)strcspn(name + 2, "\n"), name + 2);
    return report_format(report, "%s", uname(&system) == 0 ? system.machine : "unknown CPU");
}

const char *describe_compiler(void)
{
#ifdef __clang__
    return "clang " G_STRINGIFY(__clang_major__);
#else
    return "gcc " __VERSION__;
#endif
}
