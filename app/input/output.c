#include "app/input/output.h"

#include "app/input/backups.h"
#include "app/input/input.h"
#include "app/platform/files.h"
#include "views/report/report.h"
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
    enum backup_rule rule;
    struct task *task;
    struct report *report;
    size_t used;
    char buffer[BUFFER_BYTES];
};

static bool fail_to_write(const struct output *output, struct error *error)
{
    if (errno == EINTR)
        return FAIL(error, NOWHERE, ERROR_INTERRUPTED, _("Interrupted.\nThe output is not complete."));
    return FAIL(error, output->place, ERROR_FILE,
                _("%s cannot be written: %s.\nCheck that the folder exists, may be written to, and has room."),
                SHOW_TEXT(output->name), describe_errno(errno));
}

static bool is_open_as(int descriptor, const struct stat *file)
{
    struct stat status;

    return fstat(descriptor, &status) == 0 && is_same_file(&status, file);
}

/* Follows symbolic links, so that the file is replaced and the link is not. If the name of a link is a number,
 * as in /dev/fd/3, it is stored in `*number`. */
static char *follow_links(char *path, gint64 *number)
{
    char *next = NULL;

    for (int i = 0; i < MOST_LINKS && (next = g_file_read_link(path, NULL)) != NULL; i++) {
        g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path), *link = next;

        g_ascii_string_to_signed(name, 10, STDOUT_FILENO, G_MAXINT, number, NULL);
        g_free(path);
        path = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
    }
    return path;
}

/* The descriptor that the shell has redirected to this file, or -1. Writing to it appends if the user wrote >>.
 */
static int redirection_to(const struct stat *file, gint64 number)
{
    const int descriptors[] = {(int)number, STDOUT_FILENO, STDERR_FILENO};

    for (size_t i = 0; i < G_N_ELEMENTS(descriptors); i++)
        if (is_open_as(descriptors[i], file) && (fcntl(descriptors[i], F_GETFL) & O_ACCMODE) != O_RDONLY)
            return descriptors[i];
    return -1;
}

static int open_file(struct output *output)
{
    g_autofree char *path = path_expand(output->name);
    struct stat old;
    bool exists = stat(path, &old) == 0;

    if (exists && !S_ISREG(old.st_mode))
        return open(path, O_WRONLY | O_CLOEXEC);
    if (!exists && (errno != ENOENT || path[0] == '\0'))
        return -1;

    gint64 number = -1;
    g_autofree char *target = follow_links(g_strdup(path), &number);
    int redirection = exists ? redirection_to(&old, number) : -1;

    if (redirection >= 0)
        return dup(redirection);
    if (exists && access(path, W_OK) != 0)
        return -1;
    output->target = g_steal_pointer(&target);

    g_autofree char *folder = g_path_get_dirname(output->target);
    int descriptor = unnamed_open(folder);

    if (descriptor >= 0 && exists)
        (void)fchmod(descriptor, old.st_mode & PERMISSION_BITS);
    return descriptor;
}

struct output *output_open(const char *path, struct place place, struct task *task, struct report *report,
                           struct error *error)
{
    struct output *output = g_new0(struct output, 1);

    output->name = g_strdup(path);
    output->place = place;
    output->task = task;
    output->report = report;
    output->descriptor = g_str_equal(path, "-") ? dup(STDOUT_FILENO) : open_file(output);
    if (output->descriptor >= 0)
        return output;
    fail_to_write(output, error);
    output_close(output, false, error);
    return NULL;
}

void output_set_backup(struct output *output, enum backup_rule rule)
{
    output->rule = rule;
}

static bool write_unbuffered(struct output *output, const void *bytes, size_t length, struct error *error)
{
    if (!write_all(output->descriptor, bytes, length))
        return fail_to_write(output, error);
    return true;
}

static bool flush(struct output *output, struct error *error)
{
    size_t length = output->used;

    output->used = 0;
    return write_unbuffered(output, output->buffer, length, error);
}

bool output_write(struct output *output, const void *bytes, size_t length, struct error *error)
{
    if (output->used + length > BUFFER_BYTES && !flush(output, error))
        return false;
    if (length > BUFFER_BYTES / 2) {
        if (!flush(output, error))
            return false;
        return write_unbuffered(output, bytes, length, error);
    }
    if (length > 0)
        memcpy(output->buffer + output->used, bytes, length);
    output->used += length;
    return true;
}

bool output_line(struct output *output, struct key line, struct error *error)
{
    if (!output_write(output, line.bytes, line.length, error))
        return false;
    return output_write(output, "\n", 1, error);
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

static void append_cell(GString *line, const struct value *value)
{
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

bool output_row(struct output *output, const struct value *values, size_t count, struct error *error)
{
    g_autoptr(GString) line = g_string_sized_new(64);

    for (size_t i = 0; i < count; i++)
        append_cell(g_string_append(line, i > 0 ? "\t" : ""), &values[i]);
    return output_line(output, (struct key){line->str, line->len}, error);
}

/* Text is always quoted, because some spreadsheets split at semicolons too. */
bool output_csv_row(struct output *output, const struct value *values, size_t count, struct error *error)
{
    g_autoptr(GString) line = g_string_new(NULL), cell = g_string_new(NULL);

    for (size_t i = 0; i < count; i++) {
        append_cell(g_string_truncate(cell, 0), &values[i]);
        g_string_replace(cell, "\"", "\"\"", 0);
        g_string_append_printf(line, values[i].type == VALUE_TEXT ? "%s\"%s\"" : "%s%s", i > 0 ? "," : "",
                               cell->str);
    }
    return output_line(output, (struct key){line->str, line->len}, error);
}

static bool wants_backup(const struct output *output)
{
    if (!g_file_test(output->target, G_FILE_TEST_IS_REGULAR))
        return false;
    if (output->rule == BACKUP_UNLESS_SAVED_WORK && file_is_only_saved_work(output->target))
        return false;
    return output->rule == BACKUP_ALWAYS || file_is_precious(output->task, output->target);
}

/* A file that cannot be read counts as different. */
static bool compare_with_old(struct output *output, bool *is_same, struct error *error)
{
    int old = open(output->target, O_RDONLY | O_CLOEXEC);
    off_t size = lseek(output->descriptor, 0, SEEK_END);
    char chunk[BUFFER_BYTES];
    bool ok = true;

    *is_same = old >= 0 && lseek(old, 0, SEEK_END) == size;
    for (off_t at = 0; ok && *is_same && at < size; at += BUFFER_BYTES) {
        ssize_t length = (ssize_t)MIN(size - at, BUFFER_BYTES);

        *is_same = pread(old, chunk, (size_t)length, at) == length &&
                   pread(output->descriptor, output->buffer, (size_t)length, at) == length &&
                   memcmp(chunk, output->buffer, (size_t)length) == 0;
        ok = task_continue(output->task, _("Comparing"), (double)at, (double)size, error);
    }
    if (old >= 0)
        close(old);
    return ok;
}

static bool replace_and_keep_old(struct output *output, struct error *error)
{
    g_autofree char *backup = backup_make(output->target);

    if (backup == NULL)
        return FAIL(error, output->place, ERROR_FILE,
                    _("%s was not replaced, because no copy of it could be kept: %s.\nChoose another name."),
                    SHOW_TEXT(output->name), describe_errno(errno));
    if (!unnamed_publish(output->descriptor, output->target)) {
        fail_to_write(output, error);
        unlink(backup);
        return false;
    }
    backups_note_replaced(output->task, output->target);
    if (output->report != NULL) {
        g_autofree char *whole_name = visible_copy(backup);

        report_field(output->report, "backup", value_text(backup));
        report_note(output->report, _("What %s held before is kept in %s."), SHOW_TEXT(output->name),
                    whole_name);
    }
    return true;
}

static bool publish(struct output *output, struct error *error)
{
    bool is_same = false;
    bool is_protected = output->task->is_guest && g_file_test(output->target, G_FILE_TEST_EXISTS);

    if (!is_protected && !wants_backup(output)) {
        if (!unnamed_publish(output->descriptor, output->target))
            return fail_to_write(output, error);
        return true;
    }
    if (!compare_with_old(output, &is_same, error))
        return false;
    if (!is_same && is_protected)
        return FAIL(
            error, output->place, ERROR_REFUSED,
            _("There is a file %s here already, and a link may not replace it.\nRemove your file, or type "
              "the command yourself."),
            SHOW_TEXT(output->name));
    if (!is_same)
        return replace_and_keep_old(output, error);
    (void)utimensat(AT_FDCWD, output->target, NULL, 0); /* so that make sees a new file */
    return true;
}

static bool finish(struct output *output, struct error *error)
{
    if (work_was_stopped())
        return fail_as_interrupted(error);
    if (!flush(output, error))
        return false;
    if (output->target == NULL)
        return true;
    if (!publish(output, error))
        return false;
    backups_note_written(output->task, output->target);
    return true;
}

bool output_close(struct output *output, bool ok, struct error *error)
{
    if (output == NULL)
        return ok;
    if (ok)
        ok = finish(output, error);
    if (output->descriptor >= 0)
        close(output->descriptor);
    g_free(output->name);
    g_free(output->target);
    g_free(output);
    return ok;
}
