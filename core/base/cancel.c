#include "core/base/cancel.h"

#include <stdatomic.h>
#include <stddef.h>

static atomic_bool is_requested, is_held, has_stopped;
static atomic_ullong calls_until_request;
static void (*poll_for_request)(void);

bool should_stop(void)
{
    if (poll_for_request != NULL)
        poll_for_request();
    if (calls_until_request > 0 && --calls_until_request == 0)
        cancel_request();
    if (!is_requested || is_held)
        return false;
    has_stopped = true;
    return true;
}

bool work_was_stopped(void)
{
    return has_stopped && !is_held;
}

void cancel_request(void)
{
    is_requested = true;
}

bool cancel_is_requested(void)
{
    return is_requested;
}

void cancel_reset(void)
{
    is_requested = false;
    has_stopped = false;
}

void cancel_hold(bool holds)
{
    is_held = holds;
}

void cancel_set_poll(void (*poll)(void))
{
    poll_for_request = poll;
}

void cancel_schedule(uint64_t call)
{
    calls_until_request = call;
}
