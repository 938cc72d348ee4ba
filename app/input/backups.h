/* Decides which files must be backed up before they are replaced, and names the backups.
 *
 * Such a file is called precious. A file is precious if this run has read it, or if it is saved work or a
 * lecture. */
#pragma once

#include "app/base/task.h"

/* Called for each file that is opened for reading. */
void backups_note_read(struct task *task, const char *path);
/* Called for each file that a command has written. */
void backups_note_written(struct task *task, const char *path);
/* Called when a file has been replaced, so that it no longer holds what was read. */
void backups_note_replaced(struct task *task, const char *path);

bool file_is_precious(const struct task *task, const char *path);
bool file_is_saved_work(const char *path);
/* A list of keys may pass for one too. */
bool file_is_lecture(const char *path);
/* Whether it is saved work to which nobody has added a lecture. */
bool file_is_only_saved_work(const char *path);

/* Makes a backup in the same folder, under a name that is not in use. Returns that name, which the caller
 * frees, or NULL with errno set. */
char *backup_make(const char *path);
/* Whether this is a backup, or the folder into which `save` copied inputs. */
bool path_is_our_copy(const char *path);
