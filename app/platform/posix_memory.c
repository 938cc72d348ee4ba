/* The functions of system.h about the memory, for any POSIX system. */
#include "app/platform/system.h"

#include <math.h>
#include <sys/resource.h>
#include <unistd.h>

void free_memory_prepare(void)
{
}

static double limit_on(int resource)
{
    struct rlimit limit;

    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return INFINITY;
    return (double)limit.rlim_cur;
}

/* This is only an upper bound, so the memory guard refuses only what could never fit. */
double free_memory(void)
{
    double bytes = fmin(limit_on(RLIMIT_AS), limit_on(RLIMIT_DATA));

#ifdef _SC_PHYS_PAGES
    if (sysconf(_SC_PHYS_PAGES) > 0)
        bytes = fmin(bytes, (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE));
#endif
    return bytes;
}
