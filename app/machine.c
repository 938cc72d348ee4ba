#include "app/machine.h"

#include "views/report/report.h"

#include <math.h>
#include <signal.h>
#include <sys/resource.h>

enum { QUIET_MICROSECONDS = 300000, PROGRESS_MICROSECONDS = 100000, ALWAYS_FITS = 16 << 20 };

static volatile sig_atomic_t interrupted;

void machine_interrupt(void)
{
    interrupted = 1;
}

bool machine_was_interrupted(void)
{
    return interrupted != 0;
}

void machine_begin(struct machine *machine)
{
    interrupted = 0;
    machine->started = g_get_monotonic_time();
    machine->next_progress = machine->started + QUIET_MICROSECONDS;
}

bool machine_continue(struct machine *machine, const char *activity, double done, double total,
                      struct error *error)
{
    if (machine->show_progress != NULL && g_get_monotonic_time() >= machine->next_progress) {
        g_autoptr(Report) picture = machine->live.draw != NULL ? report_new() : NULL;
        double fraction = total > 0 ? done / total : -1;

        if (picture != NULL)
            machine->live.draw(machine->live.subject, picture, &fraction);
        machine->show_progress(activity, MIN(fraction, 1), picture);
        machine->next_progress = g_get_monotonic_time() + PROGRESS_MICROSECONDS;
    }
    return !interrupted || FAIL(error, NOWHERE, "interrupted", "Interrupted.\nNothing was changed.");
}

/* The number after `label` in a file that the kernel keeps. Infinite if there is none. */
static double kernel_figure(const char *path, const char *label)
{
    g_autofree char *text = NULL;
    const char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, label) : NULL;
    double figure = found != NULL ? g_ascii_strtod(found + strlen(label), NULL) : 0;

    return figure > 0 ? figure : INFINITY;
}

double machine_free_memory(void)
{
    double available = fmin(1024 * kernel_figure("/proc/meminfo", "MemAvailable:"),
                            kernel_figure("/sys/fs/cgroup/memory.max", ""));
    struct rlimit limit;

    if (getrlimit(RLIMIT_AS, &limit) == 0)
        available = fmin(available, (double)limit.rlim_cur);
    return available;
}

bool machine_has_memory(double bytes, struct place place, struct error *error)
{
    double available = bytes <= ALWAYS_FITS ? INFINITY : machine_free_memory();

    return bytes <= available ||
           FAIL(error, place, "memory",
                "That needs %s of memory (%s bytes), and %s is available.\nChoose a smaller size; `size` plans "
                "any size "
                "without building it.",
                SHOW_AS(VALUE_BYTES, bytes), SHOW_AS(VALUE_COUNT, bytes), SHOW_AS(VALUE_BYTES, available));
}

bool fail_for_memory(struct error *error)
{
    return FAIL(error, NOWHERE, "memory",
                "There is not enough memory.\nChoose a smaller size, or `drop` an object.");
}
