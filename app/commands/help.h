/* What `help` can be asked about. */
#pragma once

#include "app/commands/command.h"

/* The commands' names, the kinds', then the topics', and NULL. */
GPtrArray *help_topics(void);
