#include "app/input/gzip.h"

#include <errno.h>
#include <zlib.h>

/* Adding 16 to the window's bits asks zlib for gzip's header and checksum. */
enum { CHUNK = 1 << 15, GZIP_WINDOW = MAX_WBITS + 16, MEMORY_LEVEL = 8 };

struct inflater {
    z_stream zlib;
    gzip_supply *supply;
    void *context;
    bool is_within_member; /* a file may be several gzip files, joined */
    char packed[CHUNK];
};

struct deflater {
    z_stream zlib;
    gzip_sink *sink;
    void *context;
};

bool gzip_begins(const char *bytes, size_t length)
{
    return length >= 2 && memcmp(bytes, "\x1f\x8b", 2) == 0;
}

struct inflater *inflater_new(gzip_supply *supply, void *context)
{
    struct inflater *inflater = g_new0(struct inflater, 1);

    inflater->supply = supply;
    inflater->context = context;
    if (inflateInit2(&inflater->zlib, GZIP_WINDOW) != Z_OK)
        g_error("zlib could not start");
    return inflater;
}

void inflater_free(struct inflater *inflater)
{
    inflateEnd(&inflater->zlib);
    g_free(inflater);
}

static gssize fail_with(int cause)
{
    errno = cause;
    return -1;
}

gssize inflater_read(struct inflater *inflater, char *buffer, size_t room)
{
    z_stream *zlib = &inflater->zlib;

    zlib->next_out = (Bytef *)buffer;
    zlib->avail_out = (uInt)MIN(room, INT_MAX);
    for (;;) {
        inflater->is_within_member |= zlib->avail_in > 0;

        int status = inflate(zlib, Z_NO_FLUSH);

        if (status == Z_STREAM_END) {
            inflateReset(zlib);
            inflater->is_within_member = false;
        } else if (status != Z_OK && status != Z_BUF_ERROR) {
            return fail_with(EBADMSG);
        }
        if ((char *)zlib->next_out > buffer)
            return (char *)zlib->next_out - buffer;
        if (zlib->avail_in > 0)
            continue;

        gssize length = inflater->supply(inflater->context, inflater->packed, sizeof inflater->packed);

        if (length <= 0)
            return length == 0 && inflater->is_within_member ? fail_with(EPIPE) : length;
        zlib->next_in = (Bytef *)inflater->packed;
        zlib->avail_in = (uInt)length;
    }
}

struct deflater *deflater_new(gzip_sink *sink, void *context)
{
    struct deflater *deflater = g_new0(struct deflater, 1);

    deflater->sink = sink;
    deflater->context = context;
    if (deflateInit2(&deflater->zlib, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        g_error("zlib could not start");
    return deflater;
}

void deflater_free(struct deflater *deflater)
{
    deflateEnd(&deflater->zlib);
    g_free(deflater);
}

bool deflater_write(struct deflater *deflater, struct key bytes, bool is_last, struct error *error)
{
    z_stream *zlib = &deflater->zlib;
    Bytef packed[CHUNK];
    bool ok = true;

    zlib->next_in = (Bytef *)bytes.bytes;
    zlib->avail_in = (uInt)bytes.length;
    do {
        zlib->next_out = packed;
        zlib->avail_out = sizeof packed;
        deflate(zlib, is_last ? Z_FINISH : Z_NO_FLUSH);
        ok = deflater->sink(deflater->context,
                            (struct key){(const char *)packed, sizeof packed - zlib->avail_out}, error);
    } while (ok && zlib->avail_out == 0);
    zlib->next_out = NULL;
    return ok;
}
