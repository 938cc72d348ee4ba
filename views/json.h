/* A report's data as JSON. */
#pragma once

#include "views/report/report.h"

#include <jansson.h>

/* Each returns a new reference. */
json_t *json_from_data(const struct report *report);
json_t *json_from_notes(const struct report *report);

/* Bytes that are not UTF-8 are spelled out, as on screen. */
json_t *json_from_text(struct key text);

/* Writes `before`, then the value, which it frees. */
void json_write(json_t *json, const char *before, FILE *file);

/* Writes what json_from_data gives, a record at a time, so that a long list is never in memory twice. */
void json_write_data(const struct report *report, FILE *file);
