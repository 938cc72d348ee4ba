/* Reads the bytes of an input, from memory or from a descriptor, and can unpack them and convert them to UTF-8.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct byte_stream;

/* Takes a reference to the bytes. */
struct byte_stream *byte_stream_of_memory(GBytes *bytes);
struct byte_stream *byte_stream_of_descriptor(int descriptor, bool closes_it);
void byte_stream_close(struct byte_stream *stream);

typedef struct byte_stream ByteStream;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ByteStream, byte_stream_close)

/* From now on, unpacks the bytes if they turn out to be gzip. */
void byte_stream_unpack(struct byte_stream *stream);
/* How many bytes of a gzip file have been read. It is 0 for any other. */
uint64_t byte_stream_packed_position(const struct byte_stream *stream);

/* From now on, converts the bytes from this encoding to UTF-8. Returns false if there is no such encoding. */
bool byte_stream_decode(struct byte_stream *stream, const char *encoding);

/* Like read(2). It sets errno to EILSEQ at bytes that are not in the encoding, and for gzip as inflater_read
 * does. */
gssize byte_stream_read(struct byte_stream *stream, char *buffer, size_t room);
