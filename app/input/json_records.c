/* The records of a JSON file: one after another, as in JSON Lines, or the items of one array. Jansson parses
 * each in the reader's buffer, so neither kind is ever held whole. */
#include "app/input/records_private.h"

#include "app/language/blanks.h"

#include <jansson.h>

/* A fault this near the end of the buffer may be only a token that is not all there yet. */
enum { LOOK_AHEAD = 1 << 12, LONGEST_ESCAPE = 16 };

/* Consumes bytes, and keeps them in `copy` if they are wanted. */
static void consume(struct records *records, size_t length, GString *copy)
{
    const char *bytes = reader_peek(records->reader).bytes, *end = bytes + length;
    uint64_t lines = 0;

    for (const char *at = bytes; (at = memchr(at, '\n', (size_t)(end - at))) != NULL; at++)
        lines++;
    if (records->keeps_bytes)
        g_string_append_len(copy, bytes, (gssize)length);
    reader_skip(records->reader, length, lines);
}

/* Sets `*next` to the byte after the white space, or to EOF. With `is_own`, it stops after one line end, and
 * the bytes belong to the record. */
static bool skip_space(struct records *records, bool is_own, int *next, struct error *error)
{
    for (;;) {
        if (!reader_fill(records->reader, strlen("\xef\xbb\xbf"), error))
            return false;

        struct key rest = reader_peek(records->reader);
        size_t length = rest.length > 0 && g_ascii_isspace(rest.bytes[0])
                            ? 1
                            : rest.length - skip_byte_order_mark(rest).length;

        *next = rest.length > 0 ? (unsigned char)rest.bytes[0] : EOF;
        if (length == 0)
            return true;
        consume(records, length, is_own ? records->bytes : records->gap);
        if (is_own && *next == '\n')
            return true;
    }
}

/* Where the field is a number, ["a", "b"] is a record, and no array of them. */
static bool holds_records(struct records *records)
{
    struct key rest = reader_peek(records->reader);
    size_t at = 1;

    while (at < rest.length && g_ascii_isspace(rest.bytes[at]))
        at++;
    return field_number(records->reading.selection.field) == 0 ||
           (at < rest.length && strchr("[{]", rest.bytes[at]) != NULL);
}

static enum read_result fail_in_array(const char *fault, struct error *error)
{
    error_set(error, NOWHERE, ERROR_FORMAT,
              _("this is not JSON: %s.\nMend the line, or check whether the file was cut off."), fault);
    return READ_FAILED;
}

/* Goes to the start of the next record, past the brackets and commas of an array. */
static enum read_result find_record(struct records *records, struct error *error)
{
    int next = EOF;

    for (bool wants_item = false;; consume(records, 1, records->gap)) {
        records->line = reader_line_number(records->reader) + 1;
        if (!skip_space(records, false, &next, error) || !reader_fill(records->reader, LOOK_AHEAD, error))
            return READ_FAILED;
        records->line = reader_line_number(records->reader) + 1;

        bool is_in_array = records->json == JSON_ARRAY_OPEN || records->json == JSON_IN_ARRAY;

        if (next == EOF)
            return is_in_array ? fail_in_array(_("the array is never closed"), error) : READ_END;
        if (records->json == JSON_ARRAY_CLOSED)
            return fail_in_array(_("more follows the end of the array"), error);
        if (records->json == JSON_UNREAD && next == '[' && holds_records(records)) {
            records->json = JSON_ARRAY_OPEN;
        } else if (is_in_array && next == ']' && !wants_item) {
            records->json = JSON_ARRAY_CLOSED;
        } else if (records->json == JSON_IN_ARRAY && !wants_item) {
            if (next != ',')
                return fail_in_array(_("a comma is missing between two records"), error);
            wants_item = true;
        } else {
            records->json = is_in_array ? JSON_IN_ARRAY : JSON_SERIES;
            return READ_OK;
        }
    }
}

/* If the record runs past the buffer, the buffer is doubled and the record is parsed again. */
static json_t *parse_record(struct records *records, struct error *error)
{
    for (;;) {
        struct key rest = reader_peek(records->reader);
        json_error_t fault;
        json_t *json = json_loadb(rest.bytes, rest.length, JSON_DISABLE_EOF_CHECK, &fault);

        if (json != NULL) {
            consume(records, (size_t)fault.position, records->bytes);
            return json;
        }

        bool is_at_end = (size_t)fault.position + LONGEST_ESCAPE >= rest.length;

        if (is_at_end && rest.length >= records->limit.bytes) {
            fail_as_too_long(records, error);
            return NULL;
        }
        if (is_at_end && !reader_fill(records->reader, MIN(2 * rest.length, records->limit.bytes), error))
            return NULL;
        if (reader_peek(records->reader).length > rest.length)
            continue;

        g_autofree char *cause = g_utf8_make_valid(fault.text, -1);

        error_set(error, NOWHERE, ERROR_FORMAT,
                  _("the record that starts here cannot be read as JSON: %s.\nMend it, or take it out. No "
                    "field may hold NaN, half of a surrogate pair, or an integer beyond 64 bits."),
                  SHOW_TEXT(cause));
        return NULL;
    }
}

/* In a.b.2, each step is a member's name, or an item's number from 1. A name may also have dots of its own. */
static json_t *find_member(json_t *json, const char *path)
{
    json_t *whole =
        json_is_array(json) ? json_array_get(json, field_number(path) - 1) : json_object_get(json, path);
    const char *dot = strchr(path, '.');

    if (json_is_null(json))
        return json;
    if (whole != NULL || dot == NULL)
        return whole;

    g_autofree char *first = g_strndup(path, (size_t)(dot - path));

    return find_member(find_member(json, first), dot + 1);
}

/* Returns false for an object. A list's items are joined by spaces, and null is empty. */
static bool append_as_text(GString *text, const json_t *json)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    bool ok = !json_is_object(json);

    if (json_is_string(json)) {
        g_string_append_len(text, json_string_value(json), (gssize)json_string_length(json));
    } else if (json_is_integer(json)) {
        g_string_append_printf(text, "%" JSON_INTEGER_FORMAT, json_integer_value(json));
    } else if (json_is_real(json)) {
        if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.15g", json_real_value(json)), NULL) !=
            json_real_value(json))
            g_ascii_dtostr(digits, sizeof digits, json_real_value(json));
        g_string_append(text, digits);
    } else if (json_is_boolean(json)) {
        g_string_append(text, json_is_true(json) ? "true" : "false");
    }
    for (size_t i = 0; ok && i < json_array_size(json); i++)
        ok = append_as_text(g_string_append(text, i > 0 ? " " : ""), json_array_get(json, i));
    return ok;
}

static struct shown list_members(json_t *object)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (void *at = json_object_iter(object); at != NULL; at = json_object_iter_next(object, at))
        g_ptr_array_add(names, (void *)json_object_iter_key(at));
    return names->len > 0 ? list_fields(names) : shown_format("%s", _("none with a name"));
}

static bool take_member(json_t *record, const char *path, GString *text, struct error *error)
{
    json_t *member = path != NULL ? find_member(record, path) : json_null();

    if (member == NULL)
        return FAIL(error, NOWHERE, ERROR_MISSING, _("this record has no field \"%s\".\nIts fields are: %s."),
                    SHOW_TEXT(path), list_members(record).text);
    if (append_as_text(text, member))
        return true;
    return FAIL(error, NOWHERE, ERROR_FORMAT,
                _("the field \"%s\" holds an object, and not text or a number.\nName a field within it, after "
                  "a dot. Those there are: %s."),
                SHOW_TEXT(path), list_members(member).text);
}

enum read_result next_json(struct records *records, struct error *error)
{
    const struct field_choice *selection = &records->reading.selection;
    enum read_result result = find_record(records, error);
    int next = EOF;

    if (result != READ_OK)
        return result;

    json_t *record = parse_record(records, error);
    bool ok = record != NULL && take_member(record, selection->field, records->value, error) &&
              take_member(record, selection->id, records->id, error) &&
              (records->json != JSON_SERIES || skip_space(records, true, &next, error));

    json_decref(record);
    records->count++;
    if (ok && records->json == JSON_SERIES && next == EOF) /* The last line has no end, and counts too. */
        reader_skip(records->reader, 0, 1);
    return ok ? READ_OK : READ_FAILED;
}
