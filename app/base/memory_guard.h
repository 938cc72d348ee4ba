/* Refuses work before memory runs out, because GLib ends the program when an allocation fails. Any thread may
 * call these functions. */
#pragma once

#include "app/base/error.h"

/* The bytes that may still be taken. */
double memory_spare(void);

/* Call it before a large allocation. It fails if `bytes` more would not fit, and says how many are available.
 */
bool memory_check(double bytes, struct place place, struct error *error);
bool memory_check_with_hint(const char *hint, double bytes, struct place place, struct error *error);

/* Call it during work that allocates a little at a time. It fails if memory is about to run out, and is cheap
 * enough to call often. */
bool memory_check_reserve(struct error *error);
/* Call it at the start of a command. A short command then never has to ask the system. */
void memory_guard_begin(void);
/* While this is on, every check passes. */
void memory_guard_hold(bool holds);

/* Sets the error after a function of core has failed. The cause is a lack of memory, unless the user pressed
 * Ctrl-C. Returns false. */
bool fail_for_memory(struct error *error);
