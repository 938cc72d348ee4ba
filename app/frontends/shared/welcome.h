/* The first screen: what to type, over a real Bloom filter that is being filled by a built-in script. */
#pragma once

#include "app/commands/session/session.h"

struct welcome *welcome_new(enum isa isa);
void welcome_free(struct welcome *welcome);

/* Runs the script's next line and returns the new picture. NULL once the script is over. */
struct report *welcome_advance(struct welcome *welcome);

/* Puts a few commands to start with above such a picture. */
void welcome_add_invitation(struct report *report);
