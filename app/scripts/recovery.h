/* Unsaved work at a prompt is kept in the user's state folder, in a file for each process. */
#pragma once

#include "app/session.h"

/* Brings this process's file up to date, or removes it if nothing is unsaved. */
void recovery_keep(const struct session *session);

/* For when the user leaves on purpose. */
void recovery_forget(void);

/* The newest file whose process has ended, or NULL. The caller frees it. */
char *recovery_find(void);
void recovery_discard(const char *path);

/* What to tell the user at the start; NULL if there is no such file. */
const char *recovery_offer(void);
