/* The checksums by which saved work knows that its files are as they were. */
#pragma once

#include "app/input/input.h"
#include "views/report/report.h"

/* A fingerprint of each input. `folder` is what their names start with, or NULL for one file. The caller frees
 * it. */
char *digests_spell(const GPtrArray *inputs, const char *folder);

/* `expected` is what digests_spell gave, or NULL to accept any files. A folder loses the inputs that are new.
 */
bool digests_check(GPtrArray **inputs, const char *folder, const char *expected, struct report *report,
                   struct error *error);
