/* interview: a timed round with one try at each question, and a review at its end. */
#pragma once

#include "app/commands/drills/round.h"

/* Notes the answer, and asks the next question or gives the review. */
bool interview_take(struct call *call, struct round *round, const struct marking *marking);

/* Ends the interview with its review if its time is up. Returns whether it did. */
bool interview_ends_late(struct call *call, struct round *round);

/* Makes the time that is left the report's summary. */
void interview_tell_time(struct report *report, const struct round *round);
