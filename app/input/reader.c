#include "app/input/reader.h"

#include "app/language/blanks.h"
#include "core/base/utf8.h"
#include "views/report/value.h"

#include <errno.h>

enum { FIRST_CAPACITY = 1 << 16, HEAD_BYTES = 1 << 12 };

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

struct reader {
    const struct input *input;
    const struct reading *reading;
    struct line_limit limit;
    struct task *task;
    struct byte_stream *stream;
    char *buffer;
    size_t capacity, start, end;
    bool at_end;
    bool after_cr;        /* an LF that comes next belongs to the last line */
    bool is_cut, was_cut; /* the last piece returned lacks the end, or the start, of its line */
    uint64_t line, bytes_read;
    bool keeps_line_ends;
    struct key whole_line;
    char head[HEAD_BYTES];
    size_t head_length;
};

struct reader *reader_open(const struct input *input, const struct reading *reading, struct line_limit limit,
                           struct task *task, struct error *error)
{
    g_autoptr(ByteStream) bytes = input_read(input, task, error);

    if (bytes == NULL)
        return NULL;
    if (!reading->leaves_gzip)
        byte_stream_unpack(bytes);
    if (reading->encoding != NULL && !byte_stream_decode(bytes, reading->encoding)) {
        error_set(error, NOWHERE, ERROR_ENCODING,
                  _("There is no encoding \"%s\".\nTry encoding=gb18030, big5, utf-16 or windows-1252; `iconv "
                    "-l` lists all."),
                  SHOW_TEXT(reading->encoding));
        return NULL;
    }

    struct reader *reader = g_new(struct reader, 1);

    *reader = (struct reader){
        .input = input,
        .reading = reading,
        .limit = limit,
        .task = task,
        .stream = g_steal_pointer(&bytes),
        .buffer = g_malloc(FIRST_CAPACITY),
        .capacity = FIRST_CAPACITY,
    };
    return reader;
}

void reader_close(struct reader *reader)
{
    if (reader == NULL)
        return;
    byte_stream_close(reader->stream);
    g_free(reader->buffer);
    g_free(reader);
}

const char *reader_name(const struct reader *reader)
{
    return input_name(reader->input);
}

bool reader_blame(const struct reader *reader, struct error *error)
{
    return error_in_file(error, input_name(reader->input), reader_line_number(reader));
}

static bool fail_as_not_text(const struct reader *reader, struct error *error)
{
    const char *encoding = reader->reading->encoding;

    return FAIL(
        error, NOWHERE, ERROR_ENCODING,
        _("this is not %s text.\nName the file's encoding, as in encoding=gb18030 or encoding=utf-16. If "
          "it is a spreadsheet, or is compressed by anything but gzip, turn it into plain text first."),
        encoding != NULL ? SHOW_TEXT(encoding) : "UTF-8");
}

static bool refill(struct reader *reader, struct error *error)
{
    reader->end -= reader->start;
    memmove(reader->buffer, reader->buffer + reader->start, reader->end);
    reader->start = 0;

    if (reader->end > reader->capacity - FIRST_CAPACITY / 2) {
        size_t larger = MIN(2 * reader->capacity, reader->limit.bytes + FIRST_CAPACITY);

        if (!memory_check_with_hint(reader->limit.hint, (double)larger, NOWHERE, error))
            return false;
        reader->buffer = g_realloc(reader->buffer, larger);
        reader->capacity = larger;
    }

    if (should_stop())
        return fail_as_interrupted(error);
    if (!input_await(reader->input, reader->task, error))
        return false;

    gssize length =
        byte_stream_read(reader->stream, reader->buffer + reader->end, reader->capacity - reader->end);

    if (length < 0 && errno == EINTR) /* the caller asks again */
        return true;
    if (length < 0 && errno == EILSEQ)
        return fail_as_not_text(reader, error);
    if (length < 0 && errno == EPIPE)
        return FAIL(error, NOWHERE, ERROR_FORMAT,
                    _("the gzip data is cut off here.\nCopy or download the file again."));
    if (length < 0 && errno == EBADMSG)
        return FAIL(error, NOWHERE, ERROR_FORMAT,
                    _("the gzip data is damaged.\nCopy or download the file again; `gzip -t` checks it."));
    if (length < 0)
        return FAIL(error, NOWHERE, ERROR_FILE, _("%s.\nCheck the file and its disk."), describe_errno(errno));

    size_t for_head = MIN((size_t)length, HEAD_BYTES - reader->head_length);

    memcpy(reader->head + reader->head_length, reader->buffer + reader->end, for_head);
    reader->head_length += for_head;
    reader->end += (size_t)length;
    reader->at_end = length == 0;
    return true;
}

bool reader_fill(struct reader *reader, size_t bytes, struct error *error)
{
    while (reader->end - reader->start < bytes && !reader->at_end)
        if (!refill(reader, error))
            return false;
    return true;
}

/* The length of the line at `start`, searching from `from`. If its end has not been read yet, this is the
 * length of all that is buffered. */
static size_t find_line_end(const struct reader *reader, size_t from)
{
    enum { WINDOW = 1 << 12 }; /* so that a file with only CRs is not searched to its end for each line */
    const char *line = reader->buffer + reader->start;
    size_t buffered = reader->end - reader->start;

    for (; from < buffered; from += WINDOW) {
        size_t length = MIN(WINDOW, buffered - from);
        const char *feed = memchr(line + from, '\n', length);

        length = feed != NULL ? (size_t)(feed - line) - from : length;

        const char *carriage = reader->reading->raw ? NULL : memchr(line + from, '\r', length);

        if (carriage != NULL || feed != NULL)
            return (size_t)((carriage != NULL ? carriage : feed) - line);
    }
    return buffered;
}

/* Cuts a long line before a separator. A character outside ASCII is either a separator or an error, so a cut
 * before one never splits an integer. */
static bool take_piece(struct reader *reader, struct key *piece, struct error *error)
{
    const char *line = reader->buffer + reader->start,
               *separators = reader->reading->separator >= SEPARATOR_SPACE ? " \t;" : " \t;,";
    size_t length = reader->limit.cuts_between_integers ? reader->limit.bytes : 0;

    while (length > 0 && (unsigned char)line[length] < 0xc0 && strchr(separators, line[length]) == NULL)
        length--;
    if (length == 0)
        return FAIL(error, NOWHERE, ERROR_LIMIT, _("this line is over %s long.\n%s"),
                    SHOW_BYTES(reader->limit.bytes), reader->limit.hint);
    *piece = (struct key){line, length};
    reader_skip(reader, length, 0);
    reader->is_cut = true;
    return true;
}

static bool take_line(struct reader *reader, struct key *line, struct error *error)
{
    size_t length = 0;

    for (;;) {
        reader_peek(reader);
        length = find_line_end(reader, length);
        if (length > reader->limit.bytes)
            return take_piece(reader, line, error);
        if (reader->start + length < reader->end || reader->at_end)
            break;
        if (!refill(reader, error))
            return false;
    }
    if (reader->keeps_line_ends && !reader_fill(reader, length + strlen("\r\n"), error))
        return false;

    size_t first = reader->start;

    *line = (struct key){reader->start < reader->end ? reader->buffer + reader->start : NULL, length};
    reader->start += length;
    reader->bytes_read += length + 1;
    if (reader->start < reader->end)
        reader->after_cr = reader->buffer[reader->start++] == '\r';
    reader_peek(reader);
    reader->whole_line = (struct key){reader->buffer + first, reader->start - first};
    return true;
}

/* GLib validates a byte at a time, so it is not given the long stretches of ASCII. */
static bool is_text(struct key line)
{
    enum { PIECE = 128 };

    if (memchr(line.bytes, '\0', line.length) != NULL)
        return false;
    for (size_t at = 0; (at += utf8_ascii_length(line.bytes + at, line.length - at)) < line.length;) {
        const char *end = NULL;

        g_utf8_validate_len(line.bytes + at, MIN(PIECE, line.length - at), &end);
        if (end == line.bytes + at)
            return false;
        at = (size_t)(end - line.bytes);
    }
    return true;
}

/* Most lines are short ASCII with an LF, and need no other check. Eight bytes are looked at together. */
static bool take_plain_line(struct reader *reader, struct key *line)
{
    enum { SHORT = 256 };
    const char *start = reader->buffer + reader->start;
    size_t most = reader->after_cr ? 0 : MIN(reader->end - reader->start, SHORT);

    for (size_t length = 0; length + 8 <= most; length += 8) {
        uint64_t bytes = 0;

        memcpy(&bytes, start + length, 8);

        uint64_t unusual =
            ((GUINT64_FROM_LE(bytes) - EACH_BYTE(' ')) | GUINT64_FROM_LE(bytes)) & EACH_BYTE(0x80);

        if (unusual == 0)
            continue;
        length += (size_t)__builtin_ctzll(unusual) / 8;
        if (start[length] != '\n' || length > reader->limit.bytes)
            return false;
        *line = (struct key){start, length};
        reader->whole_line = (struct key){start, length + 1};
        reader_skip(reader, length + 1, 1);
        return true;
    }
    return false;
}

struct key reader_peek(struct reader *reader)
{
    if (reader->after_cr && reader->start < reader->end) {
        reader->start += reader->buffer[reader->start] == '\n';
        reader->after_cr = false;
    }
    return (struct key){reader->buffer + reader->start, reader->end - reader->start};
}

void reader_skip(struct reader *reader, size_t bytes, uint64_t lines)
{
    reader->start += bytes;
    reader->bytes_read += bytes;
    reader->line += lines;
}

enum read_result reader_next(struct reader *reader, struct key *line, struct error *error)
{
    reader->was_cut = reader->is_cut;
    reader->is_cut = false;
    if (take_plain_line(reader, line))
        return READ_OK;

    bool ok = take_line(reader, line, error);

    if (ok && line->bytes == NULL)
        return READ_END;
    reader->line += !reader->is_cut;
    if (ok && !reader->reading->raw) {
        *line = skip_byte_order_mark(*line); /* joined files have several */
        if (!is_text(*line))
            ok = fail_as_not_text(reader, error);
    }
    if (!ok && error->code != ERROR_INTERRUPTED)
        reader_blame(reader, error);
    return ok ? READ_OK : READ_FAILED;
}

void reader_keep_line_ends(struct reader *reader)
{
    reader->keeps_line_ends = true;
}

struct key reader_whole_line(const struct reader *reader)
{
    return reader->whole_line;
}

struct key reader_head(const struct reader *reader)
{
    return (struct key){reader->head, reader->head_length};
}

bool reader_gave_piece(const struct reader *reader)
{
    return reader->is_cut || reader->was_cut;
}

uint64_t reader_line_number(const struct reader *reader)
{
    return reader->line + reader->is_cut;
}

double reader_fraction(const struct reader *reader)
{
    if (input_size(reader->input) == 0)
        return -1;
    uint64_t packed = byte_stream_packed_position(reader->stream);

    return MIN((double)(packed > 0 ? packed : reader->bytes_read) / (double)input_size(reader->input), 1);
}
