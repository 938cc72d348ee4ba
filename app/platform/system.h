/* The functions that differ between platforms. They are written for Linux, for plain POSIX and for a browser.
 */
#pragma once

#include <stdbool.h>

/* Call it once, at the start. Under a resource limit it keeps malloc from taking much more than it is asked
 * for. */
void free_memory_prepare(void);
/* The bytes that this process can still have, or infinity if the system does not say. */
double free_memory(void);

/* Whether files in this folder take up memory, as they do on tmpfs. */
bool folder_is_in_memory(const char *folder);
/* A descriptor of the working folder, for fchdir; -1 on error. */
int working_folder_open(void);

/* Opens a new file that has no name. Where that cannot be done, it returns -1 with errno set to EOPNOTSUPP. */
int system_open_unnamed(const char *folder);
/* Gives such a file a name that no file has yet. */
bool system_link_unnamed(int descriptor, const char *path);

/* Locks a file that is open for writing, until file_close_locked or the end of the process. */
bool file_lock(int descriptor);
void file_close_locked(int descriptor);
/* Whether the file exists, and no process has locked it, not even this one. */
bool file_is_unlocked(const char *path);

/* The CPU's name, or NULL if the system does not say. The caller frees it. */
char *cpu_name(void);
