#include "app/input/bytes.h"

#include "app/input/gzip.h"

#include <errno.h>
#include <unistd.h>

enum { ENCODED_BYTES = 1 << 14 };

struct byte_stream {
    GBytes *memory; /* NULL for a descriptor */
    uint64_t position;
    int descriptor;
    bool closes_descriptor;

    bool may_be_gzip;
    char first[2]; /* the bytes that were read to find that out, and are still to be given */
    size_t first_length;
    struct inflater *inflater; /* NULL unless it is gzip */

    GIConv decoder; /* NULL if the bytes are given out as they are */
    char *encoded;  /* bytes that have been read, and are not yet decoded */
    size_t encoded_length;
};

struct byte_stream *byte_stream_of_memory(GBytes *bytes)
{
    struct byte_stream *stream = g_new(struct byte_stream, 1);

    *stream = (struct byte_stream){.memory = g_bytes_ref(bytes)};
    return stream;
}

struct byte_stream *byte_stream_of_descriptor(int descriptor, bool closes_it)
{
    struct byte_stream *stream = g_new(struct byte_stream, 1);

    *stream = (struct byte_stream){.descriptor = descriptor, .closes_descriptor = closes_it};
    return stream;
}

void byte_stream_close(struct byte_stream *stream)
{
    if (stream->closes_descriptor)
        close(stream->descriptor);
    if (stream->decoder != NULL)
        g_iconv_close(stream->decoder);
    g_clear_pointer(&stream->inflater, inflater_free);
    g_bytes_unref(stream->memory);
    g_free(stream->encoded);
    g_free(stream);
}

bool byte_stream_decode(struct byte_stream *stream, const char *encoding)
{
    GIConv decoder = g_iconv_open("UTF-8", encoding);

    if ((gintptr)decoder == -1)
        return false;
    stream->decoder = decoder;
    stream->encoded = g_malloc(ENCODED_BYTES);
    return true;
}

void byte_stream_unpack(struct byte_stream *stream)
{
    stream->may_be_gzip = true;
}

uint64_t byte_stream_packed_position(const struct byte_stream *stream)
{
    return stream->inflater != NULL ? stream->position : 0;
}

static gssize read_as_they_are(struct byte_stream *stream, char *buffer, size_t room)
{
    size_t size = 0;
    const char *bytes = stream->memory != NULL ? g_bytes_get_data(stream->memory, &size) : NULL;
    gssize length = stream->memory != NULL ? (gssize)MIN(room, size - stream->position)
                                           : read(stream->descriptor, buffer, room);

    if (length > 0 && bytes != NULL)
        memcpy(buffer, bytes + stream->position, (size_t)length);
    stream->position += (uint64_t)MAX(length, 0);
    return length;
}

static gssize read_from_the_first(void *context, char *buffer, size_t room)
{
    struct byte_stream *stream = context;
    size_t held = stream->first_length;

    if (held == 0)
        return read_as_they_are(stream, buffer, room);
    memcpy(buffer, stream->first, held);
    stream->first_length = 0;
    return (gssize)held;
}

static gssize read_unpacked(struct byte_stream *stream, char *buffer, size_t room)
{
    while (stream->may_be_gzip) {
        gssize length = read_as_they_are(stream, stream->first + stream->first_length,
                                         sizeof stream->first - stream->first_length);

        if (length < 0)
            return -1;
        stream->first_length += (size_t)length;
        stream->may_be_gzip = length > 0 && stream->first_length < sizeof stream->first;
        if (gzip_begins(stream->first, stream->first_length))
            stream->inflater = inflater_new(read_from_the_first, stream);
    }
    return stream->inflater != NULL ? inflater_read(stream->inflater, buffer, room)
                                    : read_from_the_first(stream, buffer, room);
}

/* If a read ends in the middle of a character, its first bytes stay in `encoded` until the rest arrive. */
static gssize read_decoded(struct byte_stream *stream, char *buffer, size_t room)
{
    for (;;) {
        char *in = stream->encoded, *out = buffer;
        bool is_invalid =
            g_iconv(stream->decoder, &in, &stream->encoded_length, &out, &room) == (gsize)-1 && errno == EILSEQ;

        memmove(stream->encoded, in, stream->encoded_length);
        if (out > buffer)
            return out - buffer;
        if (is_invalid)
            return -1;

        gssize length = read_unpacked(stream, stream->encoded + stream->encoded_length,
                                      ENCODED_BYTES - stream->encoded_length);

        if (length < 0)
            return -1;
        if (length == 0 && stream->encoded_length > 0) {
            errno = EILSEQ;
            return -1;
        }
        if (length == 0) { /* some decoders hold back their last character */
            g_iconv(stream->decoder, NULL, NULL, &out, &room);
            return out - buffer;
        }
        stream->encoded_length += (size_t)length;
    }
}

gssize byte_stream_read(struct byte_stream *stream, char *buffer, size_t room)
{
    if (stream->decoder != NULL)
        return read_decoded(stream, buffer, room);
    return read_unpacked(stream, buffer, room);
}
