/* Helpers for files that work on every platform. Unfinished output goes into a file with no name, which the
 * system deletes however the program ends. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

enum { PERMISSION_BITS = S_IRWXU | S_IRWXG | S_IRWXO };

/* Creates a file with no name in the folder. Returns a descriptor for reading and writing, or -1 with errno
 * set. */
int unnamed_open(const char *folder);
/* Gives the file the name `path`, atomically replacing any file there. `path` must be in the folder that was
 * given to unnamed_open. */
bool unnamed_publish(int descriptor, const char *path);

/* Returns TMPDIR or /tmp. If that folder is held in memory, its files would break a job's memory budget, so a
 * folder on disk such as /var/tmp is returned instead. */
const char *temporary_folder(void);

/* Copies the descriptor's bytes to a new file. It fails, with errno set, if `path` already exists. */
bool copy_to_new_file(int descriptor, const char *path);
/* Writes all the bytes. It fails, with errno set, on an error or after Ctrl-C. */
bool write_all(int descriptor, const void *bytes, size_t length);

bool is_same_file(const struct stat *a, const struct stat *b);
/* Whether the file did not change between the two calls of stat. */
bool is_same_version(const struct stat *a, const struct stat *b);

/* When the file was last written, since 1970. */
int64_t nanoseconds_modified(const struct stat *file);

/* The size of the terminal on standard output; false if there is none. */
bool terminal_size(int *columns, int *rows);
