/* A picture in words, for a screen reader. */
#pragma once

#include "views/report/report.h"

#include <jansson.h>

/* Returns a list of blocks. Each is {"heading": text}, {"text": text}, {"code": text} or {"rows": [[text]],
 * "has_heading": flag}. */
json_t *picture_describe(const struct report *picture);
