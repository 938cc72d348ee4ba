/* A good command to try next. */
#pragma once

#include "app/commands/session/outcome.h"
#include "app/commands/session/session.h"

/* Remembers that a verb has been used, so that it is not suggested again. */
void hints_note(const struct outcome *outcome);

/* The commands that are worth trying on an object, the best first. The caller frees only the array. */
GPtrArray *hints_for_object(const struct object *object);

/* The command, or NULL if there is nothing to suggest. */
const char *hints_next(struct session *session);
