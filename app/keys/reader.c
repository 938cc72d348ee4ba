#include "app/keys/reader.h"

#include "views/report/value.h"

enum { FIRST_CAPACITY = 1 << 16, LONGEST_LINE = 1 << 30 };

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

struct reader {
    const struct input *input;
    const struct reading *reading;
    struct machine *machine;
    GInputStream *stream;
    char *buffer;
    size_t capacity, start, end;
    bool at_end;
    bool after_cr; /* an LF that comes next belongs to the last line */
    uint64_t line, bytes_read;
};

struct reader *reader_open(const struct input *input, const struct reading *reading, struct machine *machine,
                           struct error *error)
{
    g_autoptr(GInputStream) bytes = input_read(input, machine, error);
    g_autoptr(GCharsetConverter) converter = NULL;

    if (bytes == NULL)
        return NULL;
    if (reading->encoding != NULL &&
        (converter = g_charset_converter_new("UTF-8", reading->encoding, NULL)) == NULL) {
        error_set(error, NOWHERE, "encoding",
                  "There is no encoding \"%s\".\nTry encoding=gb18030, big5, utf-16 or windows-1252; `iconv "
                  "-l` lists all.",
                  SHOW_TEXT(reading->encoding));
        return NULL;
    }

    struct reader *reader = g_new(struct reader, 1);

    *reader = (struct reader){
        .input = input,
        .reading = reading,
        .machine = machine,
        .stream = converter != NULL ? g_converter_input_stream_new(bytes, G_CONVERTER(converter))
                                    : g_object_ref(bytes),
        .buffer = g_malloc(FIRST_CAPACITY),
        .capacity = FIRST_CAPACITY,
    };
    return reader;
}

void reader_close(struct reader *reader)
{
    if (reader == NULL)
        return;
    g_object_unref(reader->stream);
    g_free(reader->buffer);
    g_free(reader);
}

bool reader_blame(const struct reader *reader, struct error *error)
{
    return error_in_file(error, input_name(reader->input), reader->line);
}

static bool fail_as_not_text(const struct reader *reader, struct error *error)
{
    const char *encoding = reader->reading->encoding;

    return FAIL(error, NOWHERE, "encoding",
                "this is not %s text.\nName the file's encoding, as in encoding=gb18030 or encoding=utf-16.",
                encoding != NULL ? SHOW_TEXT(encoding) : "UTF-8");
}

static bool fail_as_too_long(size_t limit, struct error *error)
{
    return FAIL(error, NOWHERE, "limit", "this line is over %s long.\nPut each key on a line of its own.",
                SHOW_BYTES(limit));
}

static bool refill(struct reader *reader, struct error *error)
{
    g_autoptr(GError) cause = NULL;

    reader->end -= reader->start;
    memmove(reader->buffer, reader->buffer + reader->start, reader->end);
    reader->start = 0;
    if (reader->reading->longest_line > 0 && reader->end > reader->reading->longest_line)
        return fail_as_too_long(reader->reading->longest_line, error);
    if (reader->end > reader->capacity - FIRST_CAPACITY / 2) {
        char *larger =
            reader->capacity < LONGEST_LINE ? g_try_realloc(reader->buffer, 2 * reader->capacity) : NULL;

        if (larger == NULL)
            return fail_as_too_long(reader->end, error);
        reader->buffer = larger;
        reader->capacity *= 2;
    }

    if (!input_await(reader->input, reader->machine, error))
        return false;

    gssize length = g_input_stream_read(reader->stream, reader->buffer + reader->end,
                                        reader->capacity - reader->end, NULL, &cause);

    if (length < 0 && (cause->code == G_IO_ERROR_INVALID_DATA || cause->code == G_IO_ERROR_PARTIAL_INPUT))
        return fail_as_not_text(reader, error);
    if (length < 0)
        return FAIL(error, NOWHERE, "file", "%s.\nCheck the file and its disk.", cause->message);
    reader->end += (size_t)length;
    reader->at_end = length == 0;
    return true;
}

/* The length of the line at `start`, searching from `from`; all that is buffered if its end is not there yet.
 */
static size_t find_line_end(const struct reader *reader, size_t from)
{
    const char *line = reader->buffer + reader->start;
    char other_end = reader->reading->raw ? '\n' : '\r';

    while (from < reader->end - reader->start && line[from] != '\n' && line[from] != other_end)
        from++;
    return from;
}

static bool take_line(struct reader *reader, struct key *line, struct error *error)
{
    size_t length = 0;

    for (;;) {
        reader_peek(reader);
        length = find_line_end(reader, length);
        if (reader->start + length < reader->end || reader->at_end)
            break;
        if (!refill(reader, error))
            return false;
    }
    *line = (struct key){reader->start < reader->end ? reader->buffer + reader->start : NULL, length};
    reader->start += length;
    reader->bytes_read += length + 1;
    if (reader->start < reader->end)
        reader->after_cr = reader->buffer[reader->start++] == '\r';
    return true;
}

/* Most lines are short ASCII with an LF, and need no other check. Eight bytes are looked at together. */
static bool take_plain_line(struct reader *reader, struct key *line)
{
    const char *start = reader->buffer + reader->start;

    for (size_t length = 0; reader->start + length + 8 <= reader->end && !reader->after_cr; length += 8) {
        uint64_t bytes = 0;

        memcpy(&bytes, start + length, 8);

        uint64_t unusual =
            ((GUINT64_FROM_LE(bytes) - EACH_BYTE(' ')) | GUINT64_FROM_LE(bytes)) & EACH_BYTE(0x80);

        if (unusual == 0)
            continue;
        length += (size_t)__builtin_ctzll(unusual) / 8;
        if (start[length] != '\n' || length > FIRST_CAPACITY)
            return false;
        *line = (struct key){start, length};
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
    if (take_plain_line(reader, line))
        return READ_OK;

    bool ok = take_line(reader, line, error);

    if (ok && line->bytes == NULL)
        return READ_END;
    reader->line++;
    if (ok && reader->reading->longest_line > 0 && line->length > reader->reading->longest_line)
        ok = fail_as_too_long(reader->reading->longest_line, error);
    if (ok && !reader->reading->raw) {
        if (line->length >= 3 && memcmp(line->bytes, "\xef\xbb\xbf", 3) == 0) /* joined files have several */
            *line = (struct key){line->bytes + 3, line->length - 3};
        ok = g_utf8_validate_len(line->bytes, line->length, NULL) || fail_as_not_text(reader, error);
    }
    return ok || (!error_is(error, "interrupted") && reader_blame(reader, error)) ? READ_OK : READ_FAILED;
}

uint64_t reader_line_number(const struct reader *reader)
{
    return reader->line;
}

double reader_fraction(const struct reader *reader)
{
    return input_size(reader->input) > 0
               ? MIN((double)reader->bytes_read / (double)input_size(reader->input), 1)
               : -1;
}

static bool is_space(const char *at)
{
    return (unsigned char)*at < 0x80 ? *at == ' ' || (*at >= '\t' && *at <= '\r')
                                     : g_unichar_isspace(g_utf8_get_char(at));
}

struct key trim(struct key text)
{
    const char *start = text.bytes, *end = start + text.length;

    while (start < end && is_space(start))
        start = g_utf8_next_char(start);
    while (start < end && is_space(g_utf8_prev_char(end)))
        end = g_utf8_prev_char(end);
    return (struct key){start, (size_t)(end - start)};
}
