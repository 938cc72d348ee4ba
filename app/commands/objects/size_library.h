/* size bloom for=: the filter that a library would build, and the line that asks for it. */
#pragma once

#include "app/commands/session/call.h"

extern const struct param_spec LIBRARY_PARAMS[];

bool plan_for_library(struct call *call);
