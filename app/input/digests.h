/* The checksums by which saved work knows that its files are as they were. */
#pragma once

#include "app/input/source.h"

/* A fingerprint of each of its files. The caller frees it. */
char *source_digest(const struct source *source);

/* `expected` is what source_digest gave, or NULL to accept any files. A folder loses those that are new. */
bool digests_check(struct source *source, const char *expected, struct report *report, struct error *error);
