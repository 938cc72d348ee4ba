/* What the page does for the program, in page/engine.ts. For drawing, see views/canvas/host.h. */
#pragma once

#include <stdbool.h>

/* Sends one event, as JSON. */
void host_tell(const char *json);

/* Lets the page paint and take clicks, in the middle of a command. Returns whether the user has pressed Stop.
 */
bool host_yield(void);
