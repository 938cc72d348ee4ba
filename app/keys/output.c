#include "app/keys/output.h"

#include "app/keys/input.h"
#include "views/report/value.h"
#include "views/report/visible.h"

#include <gio/gunixoutputstream.h>
#include <unistd.h>

enum { BUFFER_BYTES = 1 << 16 };

struct output {
    GOutputStream *stream;
    GFile *created; /* a file that was not there before, and must go if we fail */
    GByteArray *pending;
    struct place place;
};

static bool fail_to_write(struct place place, const GError *cause, struct error *error)
{
    return FAIL(error, place, "file", "%s.\nCheck that the folder exists, may be written to, and has room.",
                SHOW_TEXT(cause->message));
}

struct output *output_open(const char *path, struct place place, struct error *error)
{
    g_autofree char *expanded = path_expand(path);
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), expanded);
    g_autoptr(GError) cause = NULL;
    bool is_stdout = g_str_equal(path, "-"), is_new = !is_stdout && !g_file_query_exists(file, NULL);
    bool is_device = !is_new && !g_file_test(expanded, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR);
    void *stream = is_stdout   ? (void *)g_unix_output_stream_new(STDOUT_FILENO, FALSE)
                   : is_device ? g_file_append_to(file, G_FILE_CREATE_NONE, NULL, &cause)
                               : g_file_replace(file, NULL, FALSE, G_FILE_CREATE_NONE, NULL, &cause);

    if (cause != NULL) {
        fail_to_write(place, cause, error);
        return NULL;
    }

    struct output *output = g_new(struct output, 1);

    *output = (struct output){stream, is_new ? g_steal_pointer(&file) : NULL, g_byte_array_new(), place};
    return output;
}

static bool write_through(struct output *output, const void *bytes, size_t length, struct error *error)
{
    g_autoptr(GError) cause = NULL;

    return length == 0 || g_output_stream_write_all(output->stream, bytes, length, NULL, NULL, &cause) ||
           fail_to_write(output->place, cause, error);
}

static bool flush(struct output *output, struct error *error)
{
    bool ok = write_through(output, output->pending->data, output->pending->len, error);

    g_byte_array_set_size(output->pending, 0);
    return ok;
}

bool output_write(struct output *output, const void *bytes, size_t length, struct error *error)
{
    if (output->pending->len + length > BUFFER_BYTES)
        return flush(output, error) && write_through(output, bytes, length, error);
    g_byte_array_append(output->pending, bytes, (guint)length);
    return true;
}

bool output_line(struct output *output, struct key line, struct error *error)
{
    return output_write(output, line.bytes, line.length, error) && output_write(output, "\n", 1, error);
}

static void append_text_cell(GString *line, struct key text)
{
    size_t start = 0;

    while (start < text.length && text.bytes[start] == ' ')
        start++;
    if (start < text.length && text.bytes[start] != '\0' && strchr("=+-@\"'", text.bytes[start]) != NULL)
        g_string_append_c(line, '\'');
    visible_append(line, text);
}

bool output_row(struct output *output, const struct value *values, size_t count, struct error *error)
{
    g_autoptr(GString) line = g_string_sized_new(64);

    for (const struct value *value = values; value < values + count; value++) {
        if (value > values)
            g_string_append_c(line, '\t');
        if (value->type == VALUE_TEXT)
            append_text_cell(line, value->text);
        else if (value->type == VALUE_LIST || value->type == VALUE_FLAG)
            append_text_cell(line, key_of(value_show(*value).text));
        else if (value->type >= VALUE_REAL)
            g_string_append_printf(line, "%.9g", value->real);
        else if (value->type != VALUE_NONE)
            g_string_append(line, SHOW_INDEX(value->whole));
    }
    return output_line(output, (struct key){line->str, line->len}, error);
}

bool output_close(struct output *output, bool ok, struct error *error)
{
    if (output == NULL)
        return ok;

    g_autoptr(GCancellable) abandon = g_cancellable_new();
    g_autoptr(GError) cause = NULL;

    ok = ok && flush(output, error);
    if (!ok) /* closing a cancelled stream discards what was written */
        g_cancellable_cancel(abandon);
    if (!g_output_stream_close(output->stream, abandon, &cause) && ok)
        ok = fail_to_write(output->place, cause, error);
    if (!ok && output->created != NULL)
        g_file_delete(output->created, NULL, NULL);
    g_clear_object(&output->created);
    g_object_unref(output->stream);
    g_byte_array_unref(output->pending);
    g_free(output);
    return ok;
}
