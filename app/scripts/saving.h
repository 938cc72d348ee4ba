/* The workspace as a script that builds it again. */
#pragma once

#include "app/session.h"

enum { SAVED_VERSION = 1 };

/* The text for a file at `path`, which is absolute. An input that came from a pipe, or is no longer on disk as
 * it was, is copied into the folder PATH.inputs. NULL on error. The caller frees it. */
char *saving_compose(const struct session *session, const char *path, bool has_relative_paths,
                     struct error *error);
