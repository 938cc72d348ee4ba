/* Files with no name. However the program ends, the system takes them away. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A descriptor for reading and writing, or -1 with errno set. */
int unnamed_open(const char *folder);

/* Makes the file appear, whole, as `path`, which is in its folder, in place of any file there. */
bool unnamed_publish(int descriptor, const char *path);

/* Writes all the bytes. False, with errno set, on failure or after Ctrl-C. */
bool write_all(int descriptor, const void *bytes, size_t length);
