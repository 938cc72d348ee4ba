/* Reads and writes gzip (RFC 1952), by zlib. */
#pragma once

#include "app/base/error.h"
#include "core/base/key.h"

#include <glib.h>

/* Whether these are the first bytes of a gzip file. No text starts with them. */
bool gzip_begins(const char *bytes, size_t length);

struct inflater;

/* Gives the compressed bytes, as read(2) does. */
typedef gssize gzip_supply(void *context, char *buffer, size_t room);

struct inflater *inflater_new(gzip_supply *supply, void *context);
void inflater_free(struct inflater *inflater);
/* Like read(2). It sets errno to EBADMSG if the data is damaged, and to EPIPE if it ends too soon. */
gssize inflater_read(struct inflater *inflater, char *buffer, size_t room);

struct deflater;

/* Takes the compressed bytes. */
typedef bool gzip_sink(void *context, struct key bytes, struct error *error);

struct deflater *deflater_new(gzip_sink *sink, void *context);
void deflater_free(struct deflater *deflater);
bool deflater_write(struct deflater *deflater, struct key bytes, bool is_last, struct error *error);
