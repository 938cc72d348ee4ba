/* Unsaved work at a prompt is kept in the user's state folder, in a file for each process. */
#pragma once

#include "app/commands/session/session.h"

/* Brings this process's file up to date, or removes it if nothing is unsaved. */
void recovery_keep(struct session *session);
/* The same after an input file has been replaced or removed, so that a copy of it is kept. */
void recovery_renew(struct session *session);
/* For when the prompt ends. The file stays, unless the user typed `quit`. Returns a line to tell the user, or
 * NULL.
 */
const char *recovery_leave(struct session *session);
/* Removes this process's file. */
void recovery_forget(void);

/* The files whose processes have ended, the oldest first. */
GPtrArray *recovery_list(void);
/* The newest of those, or NULL. The caller frees it. */
char *recovery_find(void);
void recovery_discard(const char *path);
/* The work in that file has been brought back. The file is discarded as soon as the work is safe elsewhere. */
void recovery_take_over(const char *path);
/* What to tell the user at the start; NULL if there is no such file. */
const char *recovery_offer(void);
