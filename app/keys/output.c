#include "app/keys/output.h"

#include "app/keys/input.h"
#include "app/keys/unnamed.h"
#include "views/report/visible.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_BYTES = 1 << 16, MOST_LINKS = 40 };

struct output {
    int descriptor;
    char *name;
    char *target; /* what the unnamed file will be called; NULL for a pipe or a device */
    struct place place;
    size_t used;
    char buffer[BUFFER_BYTES];
};

static bool fail_to_write(const struct output *output, struct error *error)
{
    if (errno == EINTR)
        return FAIL(error, NOWHERE, "interrupted", "Interrupted.\nThe output is not complete.");
    return FAIL(error, output->place, "file",
                "%s cannot be written: %s.\nCheck that the folder exists, may be written to, and has room.",
                SHOW_TEXT(output->name), g_strerror(errno));
}

/* So that a link stays a link, and the file behind it is replaced. */
static char *follow_links(char *path)
{
    char *next = NULL;

    for (int i = 0; i < MOST_LINKS && (next = g_file_read_link(path, NULL)) != NULL; i++) {
        g_autofree char *folder = g_path_get_dirname(path), *link = next;

        g_free(path);
        path = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
    }
    return path;
}

static int open_file(struct output *output)
{
    g_autofree char *path = path_expand(output->name);
    struct stat old;
    bool exists = stat(path, &old) == 0;

    if (exists && !S_ISREG(old.st_mode))
        return open(path, O_WRONLY | O_CLOEXEC);
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT || path[0] == '\0')
        return -1;
    output->target = follow_links(g_steal_pointer(&path));

    g_autofree char *folder = g_path_get_dirname(output->target);
    int descriptor = unnamed_open(folder);

    if (descriptor >= 0 && exists)
        (void)fchmod(descriptor, old.st_mode & ACCESSPERMS);
    return descriptor;
}

struct output *output_open(const char *path, struct place place, struct error *error)
{
    struct output *output = g_new0(struct output, 1);

    output->name = g_strdup(path);
    output->place = place;
    output->descriptor = g_str_equal(path, "-") ? dup(STDOUT_FILENO) : open_file(output);
    if (output->descriptor >= 0)
        return output;
    output_close(output, fail_to_write(output, error), error);
    return NULL;
}

static bool flush(struct output *output, struct error *error)
{
    size_t length = output->used;

    output->used = 0;
    return write_all(output->descriptor, output->buffer, length) || fail_to_write(output, error);
}

bool output_write(struct output *output, const void *bytes, size_t length, struct error *error)
{
    if (output->used + length > BUFFER_BYTES && !flush(output, error))
        return false;
    if (length > BUFFER_BYTES / 2)
        return flush(output, error) &&
               (write_all(output->descriptor, bytes, length) || fail_to_write(output, error));
    if (length > 0)
        memcpy(output->buffer + output->used, bytes, length);
    output->used += length;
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
        else if (value->type == VALUE_INTEGER)
            g_string_append(line, value_show(*value).text);
        else if (value->type != VALUE_NONE)
            g_string_append(line, SHOW_INDEX(value->whole));
    }
    return output_line(output, (struct key){line->str, line->len}, error);
}

bool output_close(struct output *output, bool ok, struct error *error)
{
    if (output == NULL)
        return ok;
    ok = ok && flush(output, error) &&
         (output->target == NULL || unnamed_publish(output->descriptor, output->target) ||
          fail_to_write(output, error));
    if (output->descriptor >= 0)
        close(output->descriptor);
    g_free(output->name);
    g_free(output->target);
    g_free(output);
    return ok;
}
