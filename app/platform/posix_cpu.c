/* The function of system.h about the CPU, for any POSIX system. */
#include "app/platform/system.h"

#include <glib.h>
#include <sys/utsname.h>

char *cpu_name(void)
{
    struct utsname system;

    return uname(&system) >= 0 ? g_strdup(system.machine) : NULL;
}
