/* Stopping long work when the user presses Ctrl-C.
 *
 * A loop that may run for long calls should_stop now and then, and ends if that returns true. Its result is
 * then meaningless, and whoever started the work finds that out from work_was_stopped. This is the only global
 * state in core, and any thread may use it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool should_stop(void);

/* This is for a loop of quick steps, numbered from 0. It calls should_stop once in 65,536 steps. */
static inline bool should_stop_at(uint64_t step)
{
    return step % 65536 == 65535 && should_stop();
}

/* Returns true if should_stop has returned true since cancel_reset. */
bool work_was_stopped(void);

/* This is safe to call in a signal handler. */
void cancel_request(void);
bool cancel_is_requested(void);
void cancel_reset(void);
/* While the hold is on, should_stop returns false. */
void cancel_hold(bool holds);
/* Where no signal can arrive, as in a browser, should_stop first calls `poll`, which may make the request. */
void cancel_set_poll(void (*poll)(void));
/* Lets a test cancel at an exact point: call number `call` of should_stop, counted from 1, makes the request.
 * cancel_reset does not clear the schedule, but a `call` of 0 does. */
void cancel_schedule(uint64_t call);
