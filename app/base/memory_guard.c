#include "app/base/memory_guard.h"

#include "app/platform/system.h"
#include "core/base/cancel.h"
#include "views/report/value.h"

#include <math.h>
#include <stdatomic.h>

/* In bytes. The reserve is always left free for small allocations. */
enum { RESERVE = 24 << 20, ALWAYS_FITS = 4 << 20 };

/* No work fills memory faster than this, so the next check can wait until the reserve could have been reached.
 * The wait is in microseconds. */
enum { BYTES_PER_MICROSECOND = 4096, SOONEST_CHECK = 2000, LATEST_CHECK = 100000 };

static atomic_bool is_held;
static atomic_llong next_check;

/* Where size_t has 32 bits, it is the address space that runs out first. */
double memory_spare(void)
{
    return fmin(free_memory(), (double)PTRDIFF_MAX) - RESERVE;
}

bool memory_check_with_hint(const char *hint, double bytes, struct place place, struct error *error)
{
    if (bytes <= ALWAYS_FITS || is_held)
        return true;

    double available = fmax(memory_spare(), 0);

    if (bytes > available)
        return FAIL(
            error, place, ERROR_MEMORY, _("That needs %s of memory (%s bytes), and %s is available.\n%s"),
            SHOW_AS(VALUE_BYTES, bytes), SHOW_AS(VALUE_COUNT, bytes), SHOW_AS(VALUE_BYTES, available), hint);
    return true;
}

bool memory_check(double bytes, struct place place, struct error *error)
{
    return memory_check_with_hint(_("Choose a smaller size; `size` plans any size without building it."), bytes,
                                  place, error);
}

bool memory_check_reserve(struct error *error)
{
    gint64 before = g_get_monotonic_time();

    if (is_held || before < next_check)
        return true;

    double spare = memory_spare();
    gint64 wait = (gint64)CLAMP(spare / BYTES_PER_MICROSECOND, SOONEST_CHECK, LATEST_CHECK);
    gint64 now = g_get_monotonic_time();

    next_check = now + MAX(wait, 2 * (now - before)); /* checking a fragmented heap is slow */
    if (spare <= 0)
        return fail_for_memory(error);
    return true;
}

void memory_guard_begin(void)
{
    next_check = g_get_monotonic_time() + SOONEST_CHECK;
}

void memory_guard_hold(bool holds)
{
    is_held = holds;
}

bool fail_for_memory(struct error *error)
{
    if (work_was_stopped())
        return fail_as_interrupted(error);
    return FAIL(error, NOWHERE, ERROR_MEMORY,
                _("There is not enough memory.\nTake fewer keys, choose a smaller size, or `drop` what you no "
                  "longer need."));
}
