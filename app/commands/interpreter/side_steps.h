/* step, back and play for objects that are side by side. They move along the group's timeline. */
#pragma once

#include "app/commands/session/call.h"

/* `members` has a bound call for each pane of the group. */
bool step_side_by_side(struct call *call, struct call *members, const struct group *group);
