/* A report's data as JSON. */
#pragma once

#include "views/report/report.h"

#include <jansson.h>

/* Each returns a new reference. */
json_t *json_from_data(const struct report *report);
json_t *json_from_notes(const struct report *report);

/* Bytes that are not UTF-8 are spelled out, as on screen. */
json_t *json_from_text(struct key text);
