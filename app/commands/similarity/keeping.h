/* The files of `pairs keep= drop= clusters=`. */
#pragma once

#include "app/commands/session/call.h"
#include "app/model/search.h"

enum { FILE_KEEP, FILE_DROP, FILE_CLUSTERS, KEEPING_FILES };

extern const struct param_spec KEEPING_PARAMS[];

/* Starts zeroed. An output is NULL if it was not asked for. */
struct keeping {
    struct output *outputs[KEEPING_FILES];
};

/* Opens the files before the search, so that a bad path costs no time. It must be closed even on error. */
bool keeping_open(struct call *call, struct keeping *keeping, struct search *search);
bool keeping_write(struct call *call, struct keeping *keeping, const struct search *search);
/* As output_close. */
bool keeping_close(struct keeping *keeping, bool ok, struct error *error);
