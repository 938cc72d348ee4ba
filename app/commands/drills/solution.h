/* Showing how a question is solved: its working, and its commands or its trace as pictures. */
#pragma once

#include "app/commands/drills/round.h"

/* Adds the solution of the round's open question to the call's report. It fails if the drill's commands do. */
bool show_solution(struct call *call, const struct round *round);
