/* study and progress. */
#pragma once

#include "app/commands/drills/round.h"

/* Asks the drill that is due next. */
bool study_go_on(struct call *call, struct round *round);
